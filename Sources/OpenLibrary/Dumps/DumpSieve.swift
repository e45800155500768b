import Books

/// What the catalog wants from the dumps. It grows as an edition leads to its work, and a work to its authors.
///
/// A dump names authors only by id, so a title is looked for among the records of those who have the right name.
package struct DumpSieve {
  /// Counts additions, so that a reader can tell what it has not yet looked for.
  private(set) var clock: Int = 0
  /// The ids that have not turned up yet, each with the time when it was first wanted.
  private var open: [OpenLibraryID.Kind: [OpenLibraryID: Int]] = [:]
  private var seen: Set<OpenLibraryID> = []
  private var isbns: Set<ISBN> = []
  private var goodreadsIDs: Set<Int> = []
  /// By `RoughKey`.
  private var titles: [Int: [Question]] = [:]
  private var unseenTitles: Set<Int> = []
  private var names: Set<Int> = []
  private var namesakes: [OpenLibraryID: String] = [:]
  private var lastNamesake: Int = 0

  private static let mostNamesakes: Int = 300_000

  package init() {}

  package mutating func want(_ book: Book) {
    for question in Question.about(book) {
      switch question {
      case .record(let id): want(id)
      case .isbn(let isbn): isbns.insert(isbn)
      case .goodreads(let id): goodreadsIDs.insert(id)
      case .titled(let title, _):
        let key = RoughKey.ofTitle(title)
        if titles[key]?.contains(question) != true { titles[key, default: []].append(question) }
        unseenTitles.insert(key)
        for name in book.authors.prefix(3) { names.formUnion([RoughKey.ofName(name), Name(name).roughKey]) }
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
      if !names.isEmpty { noteNamesake(line, id: id) }
      return false
    }
    if id.kind == .edition {
      if !isbns.isEmpty, line.hasISBN(where: { isbns.contains($0) }) { return true }
      if !goodreadsIDs.isEmpty, line.hasGoodreadsID(where: { goodreadsIDs.contains($0) }) { return true }
    }
    return !namesakes.isEmpty && line.hasAuthor { namesakes[$0] != nil }
      && line.hasTitle { titles[RoughKey.ofTitle($0)] != nil }
  }

  /// The questions that a parsed line answers. What it points to is wanted from now on.
  mutating func take(_ record: Record?, _ reference: Reference?, id: OpenLibraryID) -> (Candidate, [Question])? {
    let wasWanted = open[id.kind]?.removeValue(forKey: id) != nil
    if wasWanted { seen.insert(id) }
    guard var record else {
      guard wasWanted, let candidate = reference.map(Candidate.init) else { return nil }
      if let target = candidate.movedTo.flatMap(OpenLibraryID.init) { want(target) }
      return (candidate, [.record(id)])
    }
    record.contributors.removeAll { $0.role != nil }
    let authors = record.contributors.map { $0.openLibraryID.flatMap(OpenLibraryID.init) }
    // Names are filled in only if all are known, since one name would hide the lack of the others.
    let known = authors.map { $0.flatMap { namesakes[$0] } }
    var named = record
    for (index, name) in known.enumerated() { named.contributors[index].name = name ?? record.contributors[index].name }
    let questions = questions(answeredBy: named)
    guard wasWanted || !questions.isEmpty else { return nil }
    if named.contributors.allSatisfy({ !$0.name.isEmpty }) {
      record = named
    } else {
      for author in authors.compactMap(\.self) { want(author) }
    }
    let candidate = Candidate(record)
    if let work = candidate.work.flatMap(OpenLibraryID.init) { want(work) }
    if let title = record.title { unseenTitles.remove(RoughKey.ofTitle(title)) }
    seen.insert(id)
    return (candidate, [.record(id)] + questions)
  }

  private func questions(answeredBy record: Record) -> [Question] {
    func ids(_ scheme: Identifier.Scheme) -> [String] { record.identifiers.filter { $0.scheme == scheme }.map(\.value) }
    let own = ([record.edition] + record.otherEditions).compactMap(\.isbn) + ids(.isbn).compactMap(ISBN.init)
    let hasName = record.contributors.contains { !$0.name.isEmpty }
    return own.filter(isbns.contains).map { .isbn($0) }
      + ids(.goodreads).compactMap { Int($0) }.filter(goodreadsIDs.contains).map { .goodreads($0) }
      + (hasName ? titles[RoughKey.ofTitle(record.title ?? "")] ?? [] : []).filter { $0.isAnswered(by: record) }
  }

  private mutating func want(_ id: OpenLibraryID) {
    guard !seen.contains(id), open[id.kind]?[id] == nil else { return }
    clock += 1
    open[id.kind, default: [:]][id] = clock
  }

  private mutating func noteNamesake(_ line: DumpLine, id: OpenLibraryID) {
    _ = line.hasName { name in
      let key = name.utf8.contains(UInt8(ascii: ",")) ? Name(name).roughKey : RoughKey.ofName(name)
      guard names.contains(key), namesakes.count < Self.mostNamesakes, namesakes[id] == nil else { return false }
      namesakes[id] = name.composed
      clock += 1
      lastNamesake = clock
      return true
    }
  }
}
