import Books
import JSON

/// Finds the entries in JSON and JSON Lines, and passes each to the reader for its shape.
final class JSONReader {
  private enum Streamed { case list, keyed }

  private let family: JSONShape.Family?
  private let collector: Collector
  private let shelf: Status?
  private let isReply: Bool
  private let plain: PlainJSON
  private let finder: JSONEntryFinder
  private var entryCount: Int = 0
  /// The line being read, in JSON Lines.
  private var line: Int?
  /// The kinds of entries that have been taken out of the document that is being read.
  private var streamed: Set<Streamed> = []
  /// Until an entry could be a book, the file may be a list of something else.
  private var hasBookKeys: Bool = false
  private var emptyShape: JSONShape = .plain

  init(family: JSONShape.Family?, shelf: Status?, isReply: Bool, collector: Collector) {
    self.family = family
    self.collector = collector
    self.shelf = shelf
    self.isReply = isReply
    plain = PlainJSON(mapped: collector.mappedColumns)
    finder = JSONEntryFinder(plain: plain)
  }

  static func starts(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    let start = head[...].stripped
    if start.starts(with: "//".utf8) || start.starts(with: "/*".utf8) {
      return start.prefix(4096).contains(UInt8(ascii: "{"))
    }
    guard start.first == UInt8(ascii: "[") else { return start.first == UInt8(ascii: "{") }
    // LibraryThing puts brackets around an ISBN, and a sheet's title may have them too.
    return start.dropFirst().stripped.first.map { "{[]\"/".utf8.contains($0) } ?? true
  }

  func read(_ text: TextStream) throws {
    do {
      if Self.isLines(text.head) { try readLines(text) } else { try readDocuments(text) }
    } catch let error as JSONError {
      throw Refusal(error.reason, at: .column(error.column, line: line ?? error.line))
    }
    guard hasBookKeys || entryCount == 0 else {
      throw Refusal("no entry in this JSON has a title or an ISBN; name the key that holds it with --map KEY=title")
    }
    if !collector.hasDetected {
      try collector.detect(emptyShape.detection)
      try collector.warn("this JSON holds no books")
    }
    collector.headings.formUnion(plain.keys)
    if plain.hasYearGroups {
      try collector.warn(
        "a group that is named after a year gives that as the year read; if that is wrong, use --map group=extra")
    }
    if !finder.ratedGroups.isEmpty {
      try collector.warn(
        "the ratings, reviews and notes of these groups belong to no book, and were left out: "
          + finder.ratedGroups.map(\.cited).joined(separator: ", "))
    }
    if !finder.strayKeys.isEmpty, !plain.keys.isEmpty {
      try collector.warn(
        "these keys hold no book, and were left out: " + finder.strayKeys.map(\.cited).joined(separator: ", "))
    }
    let late = plain.takeUnknownKeys()
    if !late.isEmpty { try collector.warn("more keys of your own, kept as extras: " + late.joined(separator: ", ")) }
  }

  /// One of the first lines is a whole object, and none before it is the opening of a longer document.
  private static func isLines(_ head: [UInt8]) -> Bool {
    head.withUnsafeBufferPointer { bytes in
      let lines = bytes.split(separator: 10, maxSplits: 8).filter { !$0.stripped.isEmpty }.prefix(3)
      let objects = lines.filter { $0.first == UInt8(ascii: "{") && $0.stripped.count > 1 }
      guard lines.count > 1, objects.first?.startIndex == lines.first?.startIndex else { return false }
      guard let last = objects.first?.stripped.last, !",[{".utf8.contains(last) else { return false }
      return objects.contains {
        (try? JSONParser.value(of: UnsafeBufferPointer(rebasing: $0), limits: Limits.json)) != nil
      }
    }
  }

  private func readDocuments(_ text: TextStream) throws {
    let parser = JSONParser(limits: Limits.json, claim: claim)
    var chunk: [UInt8] = []
    while try text.read(into: &chunk) {
      try chunk.withUnsafeBufferPointer { try parser.feed($0) }
      chunk.removeAll(keepingCapacity: true)
    }
    try parser.finish()
  }

  private func readLines(_ text: TextStream) throws {
    var waiting: [(reason: String, line: Int, text: String)] = []
    try text.forEachLine { bytes, number, isClosed in
      guard !bytes[...].stripped.isEmpty else { return }
      line = number
      do {
        try take(document: JSONParser.value(of: bytes, limits: Limits.json))
      } catch let error as JSONError where isClosed || error.cause != .truncated {
        waiting.append((error.reason, number, String(utf8: bytes[...])))
      }
      // A bad first line cannot be reported before a good one has told the format.
      if waiting.count > 2 { try collector.detect(emptyShape.detection) }
      guard collector.hasDetected else { return }
      for bad in waiting { try collector.reject(bad.reason, at: .line(bad.line), text: bad.text) }
      waiting = []
    }
    if let bad = waiting.first { throw Refusal(bad.reason, at: .line(bad.line)) }
  }

  private func claim(_ value: JSONValue, at place: JSONParser.Place) throws -> Bool {
    switch place {
    case .document:
      try streamed.isEmpty ? take(document: value) : take(restOf: value)
      streamed = []
      return true
    case .element:
      try finder.entries(inElement: value, at: JSONEntry.Spot(), take)
      streamed.insert(.list)
    case .elementOfMember(let key) where JSONEntryFinder.listKeys.contains(key) && value.isObject:
      try finder.entries(inElement: value, at: JSONEntry.Spot(list: key), take)
      streamed.insert(.list)
    case .member(let key)
    where value.isObject
      && (JSONEntryFinder.isID(key) && (key.utf8.count > 4 || finder.isBook(value))
        || streamed == [.keyed] && finder.isBook(value)):
      _ = try finder.entries(in: .object([JSONValue.Member(key: key, value: value)]), take)
      streamed.insert(.keyed)
    default: return false
    }
    return true
  }

  /// What is left of a document once the entries that could be told at once have been taken.
  private func take(restOf document: JSONValue) throws {
    if document["format"].text == "shelfie", let version = document["version"].text.flatMap(LooseNumber.count),
      version > 1
    {
      throw Refusal("this export is of version \(version), from a newer shelfie; upgrade to import it")
    }
    _ = try finder.entries(in: document, hasKeyedBooks: streamed.contains(.keyed), hasTaken: !plain.keys.isEmpty, take)
  }

  private func take(document: JSONValue) throws {
    if isServerError(document) { throw ServerError.refusal(quoting: ServerError.message(of: document)) }
    if document.has("numFound") || document.has("num_found") { emptyShape = .openLibrary(.search) }
    if document.has("reading_log_entries") { emptyShape = .openLibrary(.log) }
    if document["format"].text == "shelfie" { emptyShape = .shelfie }
    if document.isArray {
      return try document.elements.forEach { try finder.entries(inElement: $0, at: JSONEntry.Spot(), take) }
    }
    let lists = finder.lists(in: document)
    let isWrapper = lists.contains {
      JSONEntryFinder.listKeys.contains($0.key) && $0.value.elements.allSatisfy(\.isObject)
    }
    if !isWrapper, finder.isBook(document) || (line != nil && lists.isEmpty) {
      return try finder.entries(inElement: document, at: JSONEntry.Spot(), take)
    }
    if line != nil, finder.isGroup(document) {
      return try finder.entries(inElement: document, at: JSONEntry.Spot(), take)
    }
    guard try finder.entries(in: document, take) || (isReply && document == .object([])) else {
      let keys = document.members.prefix(8).map(\.key.cited).joined(separator: ", ")
      throw Refusal("this JSON holds no list of books" + (keys.isEmpty ? "" : "; its keys are \(keys)"))
    }
  }

  /// An error may have a title, and may wrap other errors that have one, but it says nothing else about books.
  private func isServerError(_ document: JSONValue) -> Bool {
    guard line == nil, !isReply else { return document["error"].text != nil && document["title"] == .null }
    guard ServerError.isError(document), !plain.describesBook(document) else { return false }
    let rest = JSONValue.object(document.members.filter { !ServerError.isErrorKey($0.key) })
    return ServerError.hasErrorStatus(document) || !finder.wrapsBooks(rest)
  }

  private func take(_ found: JSONEntry) throws {
    let (entry, container) = (found.value, found.container)
    entryCount += 1
    let place = line.map(Place.line) ?? .entry(entryCount)
    let shape = JSONShape(of: entry, in: container, as: family)
    var builder = RecordBuilder()
    switch shape {
    case .plain: return try take(plain: found, at: place)
    case .libraryThing: builder.add(libraryThing: entry)
    case .shelfie: builder = RecordBuilder(shelfie: entry)
    case .openLibrary(let kind): builder = OpenLibraryEntry.build(entry, as: kind, bibkey: container, shelf: shelf)
    }
    hasBookKeys = true
    try collector.detect(shape.detection)
    try collector.add(&builder, at: place, text: entry.serialized)
  }

  private func take(plain found: JSONEntry, at place: Place) throws {
    let entry = found.value
    if ServerError.hasErrorStatus(entry), !plain.describesBook(entry) {
      let refusal = ServerError.refusal(quoting: ServerError.message(of: entry))
      guard hasBookKeys else { throw refusal }
      return try collector.reject(refusal.cause, at: place, text: entry.serialized)
    }
    let (cells, style) = plain.cells(of: found)
    if !collector.hasDetected {
      var detection = JSONShape.plain.detection
      detection.unknownColumns = plain.takeUnknownKeys()
      try collector.detect(detection)
    }
    hasBookKeys =
      hasBookKeys || plain.namesBook(entry)
      || cells.contains {
        $0.column == .title || ($0.column == .isbn || $0.column == .isbnAsKey) && ISBN($0.text) != nil
      }
    try collector.add(cells, style: style, at: place, text: entry.serialized)
  }
}
