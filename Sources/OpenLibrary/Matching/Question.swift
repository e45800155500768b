import Books

/// One thing that Open Library can be asked.
package enum Question: Hashable, Sendable {
  /// An edition, a work or an author, by an id such as `OL7353617M`.
  case record(OpenLibraryID)
  case isbn(ISBN)
  case goodreads(Int)
  /// A main title and a last name.
  case titled(String, author: String)

  /// Questions of one kind can share a request.
  package enum Kind: CaseIterable, Sendable {
    case edition, isbn, goodreads, titled, work, author
  }

  /// What to ask about a book, surest first.
  package static func about(_ book: Book) -> [Question] {
    func ids(_ scheme: Identifier.Scheme) -> [String] { book.identifiers.filter { $0.scheme == scheme }.map(\.value) }
    let isbns = book.editions.compactMap(\.isbn) + ids(.isbn).compactMap(ISBN.init)
    let groups: [[Question]] = [
      ids(.openLibrary).compactMap(record(named:)), ids(.openLibraryWork).compactMap(record(named:)),
      isbns.map { .isbn($0) },
      ids(.goodreads).compactMap { Int($0) }.filter { $0 > 0 }.map { .goodreads($0) },
      [titled(book.title, by: book.contributors)].compactMap(\.self),
    ]
    // A work can list hundreds of editions, and if three are unknown the rest are unlikely to help.
    var seen: Set<Question> = []
    return groups.flatMap { $0.filter { seen.insert($0).inserted }.prefix(3) }
  }

  package static func record(named id: String) -> Question? { OpenLibraryID(id).map { .record($0) } }

  package static func titled(_ title: String?, by contributors: [Contributor]) -> Question? {
    let named = contributors.filter { !Name($0.name).isBlank }
    guard let main = title.flatMap(Title.main), let author = named.first(where: { $0.role == nil }) ?? named.first,
      let surname = Name.surname(of: author.name)
    else { return nil }
    return .titled(String(main.prefix(150)), author: String(surname.prefix(50)))
  }

  package var kind: Kind {
    switch self {
    case .record(let id): id.kind == .edition ? .edition : id.kind == .work ? .work : .author
    case .isbn: .isbn
    case .goodreads: .goodreads
    case .titled: .titled
    }
  }

  /// The name under which its answer is remembered.
  package var key: String {
    switch self {
    case .record(let id): id.description
    case .isbn(let isbn): "isbn:\(isbn)"
    case .goodreads(let id): "goodreads:\(id)"
    case .titled(let title, let author): "title:\(title.caseFolded)\t\(author.caseFolded)"
    }
  }

  /// Whether a record in a reply to several questions belongs to this one.
  package func isAnswered(by record: Record) -> Bool {
    switch self {
    case .record(let id):
      Candidate(record).id == id.description
    case .isbn(let isbn):
      record.edition.isbn == isbn || record.otherEditions.contains { $0.isbn == isbn }
        || record.identifiers.contains(Identifier(.isbn, isbn.description))
    case .goodreads(let id):
      record.identifiers.contains(Identifier(.goodreads, String(id)))
    case .titled(let title, let author):
      Agreement(title: title, names: [author])
        .verdict(titles: [record.title ?? ""], names: record.contributors.map(\.name), sharingID: true) >= .agrees
    }
  }

  /// A question of this kind that the record is known to answer.
  package static func control(_ kind: Kind, from record: Record) -> Question? {
    switch kind {
    case .isbn: record.edition.isbn.map { .isbn($0) }
    case .goodreads:
      record.identifiers.first { $0.scheme == .goodreads }.flatMap { Int($0.value) }.map { .goodreads($0) }
    case .titled: titled(record.title, by: record.contributors)
    case .edition, .work, .author: nil
    }
  }
}
