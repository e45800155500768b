import Books
import Matching

/// What the catalog wants from the dumps. It grows as an edition leads to its work, and a work to its authors.
///
/// A dump names authors only by id, so a title is looked for among the records of those who have the right name. For
/// "Emma" by Jane Austen, the sieve notes the id of each author called Jane Austen, her namesakes. It then reads the
/// titles only of lines that have one of those ids.
package struct DumpSieve {
  /// A line that was wanted.
  struct Hit {
    let listing: Listing
    /// The questions that it answers, starting with the one for its own id.
    let questions: [Question]
  }

  /// Goes up whenever more is wanted, so that `DumpReader` can tell whether a file must be read again.
  private(set) var clock: Int = 0

  /// The ids that have not turned up yet, each with the `clock` when it was first wanted.
  private var missingIDs: [OpenLibraryID.Kind: [OpenLibraryID: Int]] = [:]
  private var foundIDs: Set<OpenLibraryID> = []
  /// The wanted ISBNs and Goodreads ids.
  private var otherIDs: [Question.Kind: Set<String>] = [:]

  /// The wanted titles, under each of their `Title.keys`.
  private var titles: [UInt64: [Question]] = [:]
  private var missingTitles: Set<Question> = []
  /// The authors of the wanted titles.
  private var authors: AuthorIndex = AuthorIndex()
  /// The authors met so far whose names fit a wanted book's.
  private var namesakes: [OpenLibraryID: String] = [:]
  /// The `clock` when the latest of them was met.
  private var lastNamesakeTime: Int = 0

  private static let mostNamesakes: Int = 300_000
  private static let mostAuthorsOfBook: Int = 3

  package init() {}

  // MARK: What is wanted

  package mutating func want(_ book: Book) {
    for question in Question.about(book, for: OpenLibrary.self) {
      switch question {
      case .id(.isbn, let id), .id(.goodreads, let id):
        otherIDs[question.kind, default: []].insert(id)
      case .id(_, let id):
        want(id: id)
      case .titled(let terms):
        want(terms, of: book)
      }
    }
  }

  /// Whether anything of this kind has come to be wanted since then, and is still missing.
  func wants(_ kind: OpenLibraryID.Kind, since time: Int) -> Bool {
    // Any edition or work may be by a new namesake.
    if kind != .author, lastNamesakeTime > time, !missingTitles.isEmpty { return true }

    guard let missing = missingIDs[kind] else { return false }
    return missing.values.contains { wantedAt in wantedAt > time }
  }

  private mutating func want(_ terms: SearchTerms, of book: Book) {
    for name in book.authors.prefix(Self.mostAuthorsOfBook) {
      authors.insert(name)
    }

    let question = Question.titled(terms)
    guard missingTitles.insert(question).inserted else { return }
    for key in Self.keys(ofTitle: terms.title, by: book.contributors) {
      titles[key, default: []].append(question)
    }
  }

  /// Does nothing for text that is not an id.
  private mutating func want(id text: String?) {
    guard let text, let id = OpenLibraryID(text) else { return }
    guard !foundIDs.contains(id), !isMissing(id) else { return }

    clock += 1
    missingIDs[id.kind, default: [:]][id] = clock
  }

  private func isMissing(_ id: OpenLibraryID) -> Bool { missingIDs[id.kind]?[id] != nil }

  // MARK: Lines before they are parsed

  /// Whether the line is worth parsing. Authors with a wanted name are noted on the way.
  mutating func admits(_ line: DumpLine, id: OpenLibraryID) -> Bool {
    if isMissing(id) { return true }
    guard !line.isRedirect else { return false }

    switch id.kind {
    case .author:
      if !titles.isEmpty { noteNamesake(line, id: id) }
      return false
    case .edition:
      return hasWantedID(line) || hasWantedTitle(line)
    case .work:
      return hasWantedTitle(line)
    }
  }

  private func hasWantedID(_ line: DumpLine) -> Bool {
    otherIDs.contains { kind, ids in line.hasID(kind, among: ids) }
  }

  private func hasWantedTitle(_ line: DumpLine) -> Bool {
    guard !namesakes.isEmpty else { return false }

    return line.hasAuthor { authorID in
      guard let name = namesakes[authorID] else { return false }
      return line.hasTitle { title in !titleQuestions(like: title, by: [Contributor(name: name)]).isEmpty }
    }
  }

  /// Notes the first of the author's names that fits a wanted book's.
  private mutating func noteNamesake(_ line: DumpLine, id: OpenLibraryID) {
    guard namesakes.count < Self.mostNamesakes, namesakes[id] == nil else { return }

    _ = line.hasName { name in
      guard authors.contains(like: name) else { return false }

      namesakes[id] = name.composed
      clock += 1
      lastNamesakeTime = clock
      return true
    }
  }

  // MARK: Parsed lines

  /// Nil if the parsed line answers no question. Otherwise, what it points to is wanted from then on.
  ///
  /// An edition or a work is parsed as a record, and an author or a redirect as a reference.
  mutating func take(_ record: Record?, _ reference: Reference?, id: OpenLibraryID) -> Hit? {
    let wasMissing = missingIDs[id.kind]?.removeValue(forKey: id) != nil
    if wasMissing { foundIDs.insert(id) }

    if let record { return take(record, id: id, wasMissing: wasMissing) }
    guard wasMissing, let reference else { return nil }

    let listing = Listing(reference)
    want(id: listing.movedTo)
    return Hit(listing: listing, questions: [id.question])
  }

  private mutating func take(_ parsed: Record, id: OpenLibraryID, wasMissing: Bool) -> Hit? {
    var record = parsed
    record.contributors.removeAll { $0.role != nil }
    let named = withNamesakesNames(record)

    let byID = record.allIdentifiers.compactMap(OpenLibrary.question).filter(isWantedOtherID)
    let similarTitles = titleQuestions(like: record.title, by: named.contributors)
    let byTitle = similarTitles.filter { $0.isAnswered(by: named) }
    guard wasMissing || !byID.isEmpty || !byTitle.isEmpty else { return nil }

    // Names are filled in only if all are known, since one name would hide the lack of the others.
    if named.contributors.allSatisfy({ !$0.name.isEmpty }) {
      record = named
    } else {
      for author in record.contributors {
        want(id: author.openLibraryID)
      }
    }

    let listing = Listing(record)
    want(id: listing.work)
    missingTitles.subtract(similarTitles)
    foundIDs.insert(id)
    return Hit(listing: listing, questions: [id.question] + byID + Array(byTitle))
  }

  /// The record with the names of those of its authors who are among the namesakes.
  private func withNamesakesNames(_ record: Record) -> Record {
    var named = record
    for (index, author) in record.contributors.enumerated() {
      guard let text = author.openLibraryID, let id = OpenLibraryID(text), let name = namesakes[id] else { continue }
      named.contributors[index].name = name
    }
    return named
  }

  private func isWantedOtherID(_ question: Question) -> Bool {
    guard case .id(let kind, let id) = question, let wanted = otherIDs[kind] else { return false }
    return wanted.contains(id)
  }

  /// The wanted titles that this one may be.
  private func titleQuestions(like title: String?, by authors: [Contributor]) -> Set<Question> {
    let keys = Self.keys(ofTitle: title, by: authors)
    return Set(keys.flatMap { titles[$0] ?? [] })
  }

  private static func keys(ofTitle title: String?, by authors: [Contributor]) -> [UInt64] {
    BookProfile(title: title, by: authors).title?.keys ?? []
  }
}
