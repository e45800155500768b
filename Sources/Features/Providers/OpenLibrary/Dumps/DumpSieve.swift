import Books
import Matching

/// What the catalog wants from the dumps. It grows as an edition leads to its work, and a work to its authors.
///
/// A dump names authors only by id, so a title is looked for among the records of those who have the right name.
package struct DumpSieve {
  /// Goes up whenever more is wanted, so that `DumpReader` can tell whether a file must be read again.
  private(set) var clock: Int = 0
  /// The ids that have not turned up yet, each with the time when it was first wanted.
  private var open: [OpenLibraryID.Kind: [OpenLibraryID: Int]] = [:]
  private var seen: Set<OpenLibraryID> = []
  /// The ISBNs and Goodreads ids.
  private var otherIDs: [Question.Kind: Set<String>] = [:]
  /// Under each of their `Title.keys`.
  private var titles: [UInt64: [Question]] = [:]
  private var unseenTitles: Set<Question> = []
  private var authors: AuthorIndex = AuthorIndex()
  /// The authors met so far whose names fit a wanted book's.
  private var namesakes: [OpenLibraryID: String] = [:]
  /// The `clock` when the latest of them was met.
  private var lastNamesake: Int = 0

  private static let mostNamesakes: Int = 300_000

  package init() {}

  package mutating func want(_ book: Book) {
    for question in Question.about(book, for: OpenLibrary.self) {
      switch question {
      case .id(.isbn, let id), .id(.goodreads, let id): otherIDs[question.kind, default: []].insert(id)
      case .id(_, let text): if let id = OpenLibraryID(text) { want(id) }
      case .titled(let terms):
        for name in book.authors.prefix(3) { authors.insert(name) }
        guard unseenTitles.insert(question).inserted else { continue }
        for key in BookProfile(title: terms.title, by: book.contributors).title?.keys ?? [] {
          titles[key, default: []].append(question)
        }
      }
    }
  }

  /// Whether anything of this kind has come to be wanted since then, and is still missing.
  func wants(_ kind: OpenLibraryID.Kind, since time: Int) -> Bool {
    kind != .author && lastNamesake > time && !unseenTitles.isEmpty
      || open[kind]?.values.contains { $0 > time } == true
  }

  /// Whether the line is worth parsing. Authors with a wanted name are noted on the way.
  mutating func admits(_ line: DumpLine, id: OpenLibraryID) -> Bool {
    if open[id.kind]?[id] != nil { return true }
    guard !line.isRedirect else { return false }
    if id.kind == .author {
      if !titles.isEmpty { noteNamesake(line, id: id) }
      return false
    }
    if id.kind == .edition, otherIDs.contains(where: { line.hasID($0, among: $1) }) { return true }
    return !namesakes.isEmpty
      && line.hasAuthor { id in
        guard let name = namesakes[id] else { return false }
        return line.hasTitle { !titleQuestions(like: $0, by: [Contributor(name: name)]).isEmpty }
      }
  }

  /// The questions that a parsed line answers. What it points to is wanted from now on.
  mutating func take(_ record: Record?, _ reference: Reference?, id: OpenLibraryID) -> (Listing, [Question])? {
    let wasWanted = open[id.kind]?.removeValue(forKey: id) != nil
    if wasWanted { seen.insert(id) }
    guard var record else {
      guard wasWanted, let listing = reference.map(Listing.init) else { return nil }
      if let target = listing.movedTo.flatMap(OpenLibraryID.init) { want(target) }
      return (listing, [id.question])
    }
    record.contributors.removeAll { $0.role != nil }
    let authorIDs = record.contributors.map { $0.openLibraryID.flatMap(OpenLibraryID.init) }
    // Names are filled in only if all are known, since one name would hide the lack of the others.
    let known = authorIDs.map { $0.flatMap { namesakes[$0] } }
    var named = record
    for (index, name) in known.enumerated() { named.contributors[index].name = name ?? record.contributors[index].name }
    let titled = titleQuestions(like: record.title, by: named.contributors)
    let byID = record.allIdentifiers.compactMap(OpenLibrary.question).filter {
      if case .id(let kind, let id) = $0 { otherIDs[kind]?.contains(id) == true } else { false }
    }
    let questions = byID + titled.filter { $0.isAnswered(by: named) }
    guard wasWanted || !questions.isEmpty else { return nil }
    if named.contributors.allSatisfy({ !$0.name.isEmpty }) {
      record = named
    } else {
      for author in authorIDs.compactMap(\.self) { want(author) }
    }
    let listing = Listing(record)
    if let work = listing.work.flatMap(OpenLibraryID.init) { want(work) }
    unseenTitles.subtract(titled)
    seen.insert(id)
    return (listing, [id.question] + questions)
  }

  /// The wanted titles that this one may be.
  private func titleQuestions(like title: String?, by authors: [Contributor]) -> Set<Question> {
    Set(BookProfile(title: title, by: authors).title?.keys.flatMap { titles[$0] ?? [] } ?? [])
  }

  private mutating func want(_ id: OpenLibraryID) {
    guard !seen.contains(id), open[id.kind]?[id] == nil else { return }
    clock += 1
    open[id.kind, default: [:]][id] = clock
  }

  private mutating func noteNamesake(_ line: DumpLine, id: OpenLibraryID) {
    _ = line.hasName { name in
      guard namesakes.count < Self.mostNamesakes, namesakes[id] == nil, authors.contains(like: name) else {
        return false
      }
      namesakes[id] = name.composed
      clock += 1
      lastNamesake = clock
      return true
    }
  }
}
