import Books
import JSON
import Platform

/// Reads a file of JSON or JSON Lines, and passes each entry to the reader for its shape.
///
/// A file may be too large to hold, so entries are streamed: the parser offers each value as soon as it is complete,
/// and the reader claims those that are certainly entries. Of `{"books": [A, B], "to_read": ["Emma"]}` it claims A and
/// B. `JSONEntryFinder` then searches what is left of the document, and finds "Emma".
final class JSONReader {
  /// Where a streamed entry stood in its document.
  private enum Streamed {
    case inList, underKey
  }

  /// A line of JSON Lines that could not be parsed.
  private struct BadLine {
    let number: Int
    let text: String
    let reason: String
  }

  /// The most bad lines that wait for a good one to show the format.
  private static let maxWaitingLines: Int = 2
  /// A numeric key of up to this many digits may be a year, and not a book's id.
  private static let yearLength: Int = 4
  /// A file that starts with a comment is JSON if it has a brace within this many bytes.
  private static let bytesSearchedForBrace: Int = 4096
  /// The most keys that a message names.
  private static let maxNamedKeys: Int = 8

  /// The format that `--format` names, or nil if the entries decide.
  private let family: JSONShape.Family?
  private let collector: Collector
  /// The status of the books in an Open Library reading log.
  private let shelf: Status?
  /// Whether the JSON is a service's reply to shelfie, and not a file of the reader's.
  private let isReply: Bool
  private let plain: PlainJSON
  private let finder: JSONEntryFinder
  /// Nil if the file is JSON.
  private var otherParser: (any DocumentParser)?
  private var entryCount: Int = 0
  /// The line that is being read. Nil unless the file is JSON Lines.
  private var line: Int?
  /// The kinds of entries that have been claimed from the document that is being parsed.
  private var streamed: Set<Streamed> = []
  /// Whether any entry could be a book. Until then, the file may be a list of something else.
  private var hasSeenBook: Bool = false
  /// The first key with words that no field takes. It is looked for only until a book has been seen.
  private var keyOfPossibleTitles: String?
  /// The shape that is reported if the file has no entries.
  private var shapeIfEmpty: JSONShape = .plain

  init(family: JSONShape.Family?, shelf: Status?, isReply: Bool, collector: Collector) {
    self.family = family
    self.collector = collector
    self.shelf = shelf
    self.isReply = isReply
    plain = PlainJSON(mapped: collector.mappedColumns)
    finder = JSONEntryFinder(plain: plain)
  }

  /// Whether a file with these first bytes is JSON.
  static func starts(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    let start = head[...].stripped
    let startsWithComment = start.starts(with: "//".utf8) || start.starts(with: "/*".utf8)
    if startsWithComment {
      return start.prefix(bytesSearchedForBrace).contains(UInt8(ascii: "{"))
    }
    guard start.first == UInt8(ascii: "[") else { return start.first == UInt8(ascii: "{") }

    // A bracket is not enough. LibraryThing puts brackets around an ISBN, and a sheet's title may have them too.
    guard let next = start.dropFirst().stripped.first else { return true }
    return "{[]\"/".utf8.contains(next)
  }

  func read(_ text: TextStream) throws {
    do {
      if text.head.withUnsafeBufferPointer(Self.isJSONLines) {
        try readLines(text)
      } else {
        try readDocuments(text)
      }
    } catch let error as JSONError {
      throw Refusal(error.reason, at: .column(error.column, line: line ?? error.line))
    }
    try finish()
  }

  /// Reads a file of another syntax, such as YAML, as if it were JSON.
  func read(with parser: any DocumentParser) throws {
    otherParser = parser
    try parser.parse(claim)
    try finish()
  }

  /// What messages call the file's syntax.
  private var syntax: String { otherParser?.syntax ?? "JSON" }

  /// A file of no known service has the format that is named after its syntax.
  private func detection(of shape: JSONShape) -> Detection {
    guard shape == .plain else { return shape.detection }
    guard let service = plain.service?.dialect.source else {
      return Detection(format: syntax.lowercased(), source: nil)
    }
    return Detection(format: service + "-" + syntax.lowercased(), source: service)
  }

  private func finish() throws {
    guard hasSeenBook || entryCount == 0 else {
      var cause = "no entry in this \(syntax) has a title or an ISBN"
      if let key = keyOfPossibleTitles {
        cause += "; if \(key.quotedForMessage) has the titles, use \(ListColumn.option(toRead: key, as: "title"))"
      }
      throw Refusal(cause)
    }
    if !collector.hasDetected {
      try collector.detect(detection(of: shapeIfEmpty))
      try collector.warn("this \(syntax) holds no books")
    }
    collector.headings.formUnion(plain.keys)
    try giveClosingWarnings()
  }

  private func giveClosingWarnings() throws {
    if plain.hasYearGroups {
      try collector.warn(
        "a group that is named after a year gives that as the year read; if that is wrong, use --map group=extra")
    }
    if !finder.ratedGroups.isEmpty {
      let groups = finder.ratedGroups.map(\.quotedForMessage).joined(separator: ", ")
      try collector.warn(
        "the ratings, reviews and notes of these groups belong to no book, and were left out: \(groups)")
    }
    if !finder.strayKeys.isEmpty, plain.hasReadEntries {
      let keys = finder.strayKeys.map(\.quotedForMessage).joined(separator: ", ")
      try collector.warn("these keys hold no book, and were left out: \(keys)")
    }
  }

  // MARK: JSON Lines

  /// Whether one of the first three lines is a whole object, and the first is not the opening of a longer document.
  private static func isJSONLines(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    func opensObject(_ line: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
      line.first == UInt8(ascii: "{") && line.stripped.count > 1
    }

    let lines = head.split(separator: UInt8(ascii: "\n"), maxSplits: 8).filter { !$0.stripped.isEmpty }.prefix(3)
    guard lines.count > 1, let first = lines.first, opensObject(first) else { return false }
    guard let lastByte = first.stripped.last, !",[{".utf8.contains(lastByte) else { return false }

    return lines.filter(opensObject).contains { line in
      let value = try? JSONParser.value(of: UnsafeBufferPointer(rebasing: line), limits: Limits.json)
      return value != nil
    }
  }

  private func readLines(_ text: TextStream) throws {
    // A bad line cannot be rejected before the format has been detected, which takes a good line.
    var waiting: [BadLine] = []

    try text.forEachLine { bytes, number, isClosed in
      guard !bytes[...].stripped.isEmpty else { return }
      line = number

      do {
        try read(document: JSONParser.value(of: bytes, limits: Limits.json))
      } catch let error as JSONError {
        let fileIsCutOff = !isClosed && error.cause == .truncated
        if fileIsCutOff { throw error }
        waiting.append(BadLine(number: number, text: String(utf8: bytes[...]), reason: error.reason))
      }

      if waiting.count > Self.maxWaitingLines {
        try collector.detect(detection(of: shapeIfEmpty))
      }
      guard collector.hasDetected else { return }

      for bad in waiting {
        try collector.reject(bad.reason, at: .line(bad.number), text: bad.text)
      }
      waiting = []
    }

    if let bad = waiting.first { throw Refusal(bad.reason, at: .line(bad.number)) }
  }

  // MARK: Documents

  private func readDocuments(_ text: TextStream) throws {
    let parser = JSONParser(limits: Limits.json, claim: claim)
    var chunk: [UInt8] = []
    while try text.read(into: &chunk) {
      try chunk.withUnsafeBufferPointer { try parser.feed($0) }
      chunk.removeAll(keepingCapacity: true)
    }
    try parser.finish()
  }

  /// Reads a value that the parser has just completed. Returns false to leave it in its container for later.
  private func claim(_ value: JSONValue, at place: JSONParser.Place) throws -> Bool {
    switch place {
    case .document:
      if streamed.isEmpty {
        try read(document: value)
      } else {
        try read(restOf: value)
      }
      streamed = []

    case .element:
      try finder.findEntries(inElement: value, add)
      streamed.insert(.inList)

    case .elementOfMember(let key):
      guard JSONEntryFinder.listKeys.contains(key), value.isObject else { return false }
      try finder.findEntries(inElement: value, context: JSONEntry.Context(list: key), add)
      streamed.insert(.inList)

    case .member(let key):
      guard isCertainlyKeyedBook(value, key: key) else { return false }
      try finder.findEntries(inObject: .object([JSONValue.Member(key: key, value: value)]), add)
      streamed.insert(.underKey)
    }
    return true
  }

  /// Whether a member of the document can be taken for a book before the other members have been seen.
  private func isCertainlyKeyedBook(_ value: JSONValue, key: String) -> Bool {
    guard value.isObject else { return false }

    if JSONEntryFinder.isID(key) {
      return key.utf8.count > Self.yearLength || finder.isBook(value)
    }
    // Any other key counts only once the document has shown keyed books, and no list.
    return streamed == [.underKey] && finder.isBook(value)
  }

  /// Reads what is left of a document whose streamed entries have been taken out.
  private func read(restOf document: JSONValue) throws {
    let isOwnExport = document["format"].text == "shelfie"
    if isOwnExport, let version = document["version"].text.flatMap(LooseNumber.count), version > 1 {
      throw Refusal("this export is of version \(version), from a newer shelfie; upgrade to import it")
    }
    try finder.findEntries(
      inObject: document, hadKeyedBooks: streamed.contains(.underKey), hadEntries: plain.hasReadEntries, add)
  }

  /// Reads a whole document, or one line of JSON Lines.
  private func read(document: JSONValue) throws {
    if isServerError(document) {
      throw ServerError.refusal(quoting: ServerError.message(of: document))
    }
    if let shape = Self.shape(ofWrapper: document) {
      shapeIfEmpty = shape
    }

    if document.isArray {
      for element in document.elements {
        try finder.findEntries(inElement: element, add)
      }
      return
    }
    if isOneElement(document) {
      try finder.findEntries(inElement: document, add)
      return
    }

    let hasBooks = try finder.findEntries(inObject: document, add)
    if hasBooks {
      guard entryCount == 0 else { return }
      let isOfKnownService = shapeIfEmpty != .plain || isReply
      if isOfKnownService { return }

      // The list of books is empty. If another list is filled, the books may be there, so the reader is told.
      guard let key = finder.keyOfFilledList(in: document) else { return }
      throw Refusal("this \(syntax) holds no list of books; it lists something else under \(key.quotedForMessage)")
    }
    // A service may answer with an empty object if it has found nothing.
    if isReply, document == .object([]) { return }

    let keys = document.members.prefix(Self.maxNamedKeys).map(\.key.quotedForMessage).joined(separator: ", ")
    let hint = keys.isEmpty ? "" : "; its keys are \(keys)"
    throw Refusal("this \(syntax) holds no list of books" + hint)
  }

  /// The shape of a document's entries, where the members around them show it.
  private static func shape(ofWrapper document: JSONValue) -> JSONShape? {
    if document["format"].text == "shelfie" { return .shelfie }
    if document.has("reading_log_entries") { return .openLibrary(.log) }
    if document.has("numFound") || document.has("num_found") { return .openLibrary(.search) }
    return nil
  }

  /// Whether a document is read as if it were an element of a list: it is one book, or a line that is a group or has
  /// no lists.
  private func isOneElement(_ document: JSONValue) -> Bool {
    let isLine = line != nil
    let lists = finder.lists(in: document)
    let isWrapper = lists.contains { list in
      JSONEntryFinder.listKeys.contains(list.key) && list.value.elements.allSatisfy(\.isObject)
    }

    if !isWrapper, finder.isBook(document) { return true }
    return isLine && (lists.isEmpty || finder.isGroup(document))
  }

  /// An error may have a title, and may wrap other errors that have one, but it says nothing else about books.
  private func isServerError(_ document: JSONValue) -> Bool {
    if line != nil || isReply {
      return document["error"].text != nil && document["title"] == .null
    }
    guard ServerError.isError(document), !plain.describesBook(document) else { return false }
    if ServerError.hasErrorStatus(document) { return true }

    let otherMembers = document.members.filter { !ServerError.isErrorKey($0.key) }
    return !finder.wrapsBooks(.object(otherMembers))
  }

  // MARK: Entries

  private func add(_ entry: JSONEntry) throws {
    entryCount += 1
    let entryLine = line ?? otherParser?.line(of: entry.value)
    let place = entryLine.map(Place.line) ?? .entry(entryCount)
    let container = entry.container
    let shape = JSONShape(of: entry.value, in: container, as: family)

    var builder: RecordBuilder
    switch shape {
    case .plain:
      try add(plain: entry, at: place)
      return
    case .libraryThing:
      builder = RecordBuilder()
      builder.add(libraryThing: entry.value)
    case .shelfie:
      builder = RecordBuilder(shelfie: entry.value)
    case .openLibrary(let kind):
      builder = OpenLibraryEntry.build(entry.value, as: kind, bibkey: container, shelf: shelf)
    }

    hasSeenBook = true
    try collector.detect(shape.detection)
    try collector.add(&builder, at: place, text: entry.value.serialized)
  }

  private func add(plain entry: JSONEntry, at place: Place) throws {
    let value = entry.value
    if ServerError.hasErrorStatus(value), !plain.describesBook(value) {
      // An error after books is one bad entry. Before any, it is taken for the whole file.
      let refusal = ServerError.refusal(quoting: ServerError.message(of: value))
      guard hasSeenBook else { throw refusal }
      try collector.reject(refusal.cause, at: place, text: value.serialized)
      return
    }

    let (cells, style) = plain.cells(of: entry)
    try collector.detect(detection(of: .plain))
    if !hasSeenBook, !plain.isOtherThing(value, in: Path.stem(of: collector.listName)) {
      hasSeenBook = plain.namesBook(value) || cells.contains(where: Self.isTitleOrISBN)
      keyOfPossibleTitles = keyOfPossibleTitles ?? value.members.first(where: mayHoldTitle)?.key
    }
    try collector.add(cells, style: style, at: place, text: value.serialized)
  }

  private func mayHoldTitle(_ member: JSONValue.Member) -> Bool {
    guard let text = member.value.text, plain.meaning(of: member.key) == .unknown else { return false }
    return CellKind(of: [text]).isText && !text.includes("://")
  }

  private static func isTitleOrISBN(_ cell: Cell) -> Bool {
    switch cell.column {
    case .title: true
    case .isbn, .isbnAsKey: ISBN(cell.text) != nil
    default: false
    }
  }
}
