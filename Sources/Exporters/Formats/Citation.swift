import Books

/// What a reference manager is told about a book. It has no place for a status, a rating or a date read.
struct Citation {
  enum Name {
    case person(family: String, given: String)
    /// An organisation, or a name of one word.
    case whole(String)

    init(_ name: String) {
      let (words, turned) = (name.folded.split(separator: " "), PersonName.surnameFirst(name))
      guard words.count <= 5, !words.contains(where: Self.organisationWords.contains), !name.contains("&"),
        let comma = turned.lastIndex(of: ",")
      else {
        self = .whole(name)
        return
      }
      self = .person(family: String(turned[..<comma]), given: String(turned[comma...].dropFirst()).stripped)
    }

    private static let organisationWords: Set<Substring> = [
      "and", "press", "inc", "ltd", "society", "institute", "association", "university", "museum", "editors", "company",
      "publishing", "books", "collective", "committee", "council", "staff", "team",
    ]
  }

  let book: Book
  let edition: Edition

  init(_ book: Book) { (self.book, edition) = (book, book.editions.first ?? Edition()) }

  /// With no role, the authors.
  func people(_ role: String?) -> [Name] { book.contributors.filter { $0.role == role }.map { Name($0.name) } }

  /// That of the edition, which is what is cited.
  var year: Int? { edition.year ?? book.year }
  var originalYear: Int? { book.year == year ? nil : book.year }
  var isbn: String? { (edition.isbn ?? book.editions.lazy.compactMap(\.isbn).first)?.description }
  var abstract: String? { book.description.flatMap { Review(marked: $0).beforeSpoilers } }
}
