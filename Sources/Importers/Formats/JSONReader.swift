import Books
import JSON

/// Finds the entries in JSON and JSON Lines, and passes each to the reader for its shape.
final class JSONReader {
  /// Members whose arrays may be long, so their elements are taken as they arrive.
  private static let listKeys: Set<String> = ["books", "docs", "entries", "reading_log_entries", "items"]

  private let family: JSONShape.Family?
  private let collector: Collector
  private let shelf: Status?
  private let isReply: Bool
  private var plain: PlainJSON
  private var entryCount: Int = 0
  /// The line being read, in JSON Lines.
  private var line: Int?
  /// Entries have been taken out of the document that is being read.
  private var hasStreamed: Bool = false
  /// Until an entry could be a book, the file may be a list of something else.
  private var hasBookKeys: Bool = false
  private var emptyShape: JSONShape = .plain

  init(family: JSONShape.Family?, shelf: Status?, isReply: Bool, collector: Collector) {
    self.family = family
    self.collector = collector
    self.shelf = shelf
    self.isReply = isReply
    plain = PlainJSON(mapped: collector.mappedColumns)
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
    let late = plain.takeUnknownKeys()
    if !late.isEmpty { try collector.warn("keys that were kept but not understood: " + late.joined(separator: ", ")) }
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
        waiting.append((error.reason, number, String(validated: bytes[...])))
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
      try hasStreamed ? take(restOf: value) : take(document: value)
      hasStreamed = false
      return true
    case .element: try take(value, in: nil)
    case .elementOfMember(let key) where Self.listKeys.contains(key) && value.isObject: try take(value, in: key)
    case .member(let key) where Self.namesEntry(key) && value.isObject: try take(value, in: key)
    default: return false
    }
    hasStreamed = true
    return true
  }

  /// What is left of a document once its objects have been taken. A stray value among them still counts as an entry.
  private func take(restOf document: JSONValue) throws {
    if document["format"].text == "shelfie", let version = document["version"].text.flatMap(LooseNumber.count),
      version > 1
    {
      throw Refusal("this export is of version \(version), from a newer shelfie; upgrade to import it")
    }
    try take(lists: lists(in: document))
  }

  private func take(lists: [JSONValue.Member]) throws {
    for list in lists {
      for entry in list.value.elements { try take(entry, in: list.key) }
    }
  }

  /// LibraryThing keys its books by id, and the Books API by "ISBN:…" and the like.
  private static func namesEntry(_ key: String) -> Bool { key.isDigits || OpenLibraryEntry.isBibkey(key) }

  private func take(document: JSONValue) throws {
    if isServerError(document) { throw ServerError.refusal(quoting: ServerError.message(of: document)) }
    if document.has("numFound") || document.has("num_found") { emptyShape = .openLibrary(.search) }
    if document.has("reading_log_entries") { emptyShape = .openLibrary(.log) }
    if document["format"].text == "shelfie" { emptyShape = .shelfie }
    if document.isArray { return try take(lists: [JSONValue.Member(key: "", value: document)]) }
    let lists = lists(in: document)
    let isWrapper = lists.contains { Self.listKeys.contains($0.key) && $0.value.elements.allSatisfy(\.isObject) }
    if !isWrapper, isBook(document) || (line != nil && lists.isEmpty) { return try take(document, in: nil) }
    guard lists.isEmpty else { return try take(lists: lists) }
    let inner = document.members.map(\.value).filter { $0.isObject && (isBook($0) || !self.lists(in: $0).isEmpty) }
    guard !inner.isEmpty || (isReply && document == .object([])) else {
      let keys = document.members.prefix(8).map(\.key.cited).joined(separator: ", ")
      throw Refusal("this JSON holds no list of books" + (keys.isEmpty ? "" : "; its keys are \(keys)"))
    }
    for value in inner { try take(document: value) }
  }

  /// An error may have a title, and may wrap other errors that have one, but it says nothing else about books.
  private func isServerError(_ document: JSONValue) -> Bool {
    guard line == nil, !isReply else { return document["error"].text != nil && document["title"] == .null }
    guard ServerError.isError(document), !plain.describesBook(document) else { return false }
    let rest = JSONValue.object(document.members.filter { !ServerError.isErrorKey($0.key) })
    return ServerError.hasErrorStatus(document) || !wrapsBooks(rest)
  }

  private func wrapsBooks(_ value: JSONValue) -> Bool {
    lists(in: value).contains { !$0.value.elements.isEmpty }
      || value.members.contains { $0.value.isObject && (isBook($0.value) || wrapsBooks($0.value)) }
  }

  private func lists(in document: JSONValue) -> [JSONValue.Member] {
    document.members.filter { member in
      let isNamed = Self.listKeys.contains(member.key) || (member.key == "works" && document.has("work_count"))
      return member.value.isArray && (isNamed || member.value.elements.prefix(8).contains(where: isBook))
    }
  }

  private func isBook(_ value: JSONValue) -> Bool {
    guard case .plain = JSONShape(of: value, in: nil, as: nil) else { return true }
    return plain.namesBook(value)
  }

  private func take(_ entry: JSONValue, in container: String?) throws {
    entryCount += 1
    let place = line.map(Place.line) ?? .entry(entryCount)
    let shape = JSONShape(of: entry, in: container, as: family)
    var builder = RecordBuilder()
    switch shape {
    case .plain: return try take(plain: entry, in: container, at: place)
    case .libraryThing: builder.add(libraryThing: entry)
    case .shelfie: builder = RecordBuilder(shelfie: entry)
    case .openLibrary(let kind): builder = OpenLibraryEntry.build(entry, as: kind, bibkey: container, shelf: shelf)
    }
    hasBookKeys = true
    try collector.detect(shape.detection)
    try collector.add(&builder, at: place, text: entry.serialized)
  }

  private func take(plain entry: JSONValue, in container: String?, at place: Place) throws {
    if ServerError.hasErrorStatus(entry), !plain.describesBook(entry) {
      let refusal = ServerError.refusal(quoting: ServerError.message(of: entry))
      guard hasBookKeys else { throw refusal }
      return try collector.reject(refusal.cause, at: place, text: entry.serialized)
    }
    let (cells, style) = plain.cells(of: entry, in: container)
    if !collector.hasDetected {
      var detection = JSONShape.plain.detection
      detection.unknownColumns = plain.takeUnknownKeys()
      try collector.detect(detection)
    }
    hasBookKeys = hasBookKeys || plain.namesBook(entry) || cells.contains { $0.column == .isbn && ISBN($0.text) != nil }
    try collector.add(cells, style: style, at: place, text: entry.serialized)
  }
}
