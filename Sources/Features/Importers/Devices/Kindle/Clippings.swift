import Books

/// Reads a Kindle's `My Clippings.txt`, whose entries look like this:
///
///     Salt Road (Quill, Mara)
///     - Your Highlight on Location 55-56 | Added on Sunday, February 23, 2020 2:58:27 PM
///
///     The road was white.
///     ==========
package struct Clippings {
  private static let separator: [UInt8] = Array("==========".utf8)
  /// So many bytes at the start of a file show whether it holds clippings.
  package static let bytesSearched: Int = 64 << 10
  private static let linesSearched: Int = 200
  /// What the file is called in each language. It can be opened and marked like a book.
  private static let ownNames: Set<String> = [
    "my clippings", "meine clippings", "mis recortes", "mes extraits", "meus recortes", "i miei ritagli", "我的剪贴",
  ]

  private let collector: Collector
  private var shelf: DeviceShelf<String> = DeviceShelf()
  /// A note may come before its highlight, so all are added last.
  private var notes: [(book: Int, note: Highlight)] = []
  private var clippingsFiles: Set<Int> = []

  /// Whether the text starts with a title, a line of facts and, further on, a separator.
  package static func starts(_ head: [UInt8]) -> Bool {
    let lines = head.prefix(bytesSearched).split(separator: .lineFeed, maxSplits: linesSearched).lazy.map(cleaned)
    let filled = Array(lines.filter { !$0.isEmpty }.drop(while: isSeparator))
    guard filled.count > 2, filled[1].starts(with: "- ".utf8) else { return false }
    return filled.contains(where: isSeparator)
  }

  static func read(_ text: TextStream, into collector: Collector) throws {
    try collector.detect(Detection(format: Format.clippings.name, source: SourceKind.kindle.name))
    var reader = Clippings(collector: collector)

    var lines: [String] = []
    var byteCount = 0
    var firstLine = 1
    try text.forEachLine { bytes, number, _ in
      let line = cleaned(bytes[...])
      if isSeparator(line) {
        try reader.addEntry(lines, at: .line(firstLine))
        lines.removeAll(keepingCapacity: true)
        byteCount = 0
      } else if !lines.isEmpty || !line.isEmpty {
        if lines.isEmpty { firstLine = number }
        lines.append(String(decoding: line, as: UTF8.self))
        byteCount += line.count + 1
      }
      guard byteCount <= Limits.cellBytes else {
        throw Refusal("an entry is larger than the limit of \(Limits.spelled(Limits.cellBytes))", at: .line(firstLine))
      }
    }
    try reader.addEntry(lines, at: .line(firstLine))
    try reader.finish()
  }

  /// Without blanks around it, and without the byte order mark that may come before any entry.
  private static func cleaned<Line: BidirectionalCollection<UInt8>>(_ line: Line) -> Line.SubSequence {
    var rest = line[...]
    if rest.starts(with: TextStream.byteOrderMark) {
      rest = rest.dropFirst(TextStream.byteOrderMark.count)
    }
    rest = rest.drop(while: \.isBlank)
    while rest.last?.isBlank == true {
      rest = rest.dropLast()
    }
    return rest
  }

  private static func isSeparator(_ line: some Collection<UInt8>) -> Bool { line.elementsEqual(separator) }

  // MARK: Entries

  private mutating func addEntry(_ lines: [String], at place: Place) throws {
    guard !lines.isEmpty else { return }
    guard lines.count > 1, lines[1].hasPrefix("-") else {
      let reason = "the entry's second line does not say what it is, as \"- Your Highlight …\" does"
      try collector.reject(reason, at: place, text: lines.joined(separator: "\n"))
      return
    }

    let facts = ClippingFacts(lines[1])
    let text = lines.dropFirst(2).joined(separator: "\n").stripped.composed
    if let kind = Self.kindPassedOver(facts, text: text) {
      shelf.passOver(kind)
      return
    }

    let index = try indexOfBook(named: lines[0], at: place)
    if facts.kind == .note {
      notes.append((index, Highlight(text: "", note: text, location: facts.location, date: facts.date)))
    } else {
      try shelf.add(Highlight(text: text, location: facts.location, date: facts.date), toBookAt: index)
    }
  }

  /// Nil for an entry that is kept.
  private static func kindPassedOver(_ facts: ClippingFacts, text: String) -> String? {
    if facts.kind == .article { return "article" }
    if facts.kind == .bookmark { return "bookmark" }
    if text.isEmpty { return "highlight with no text" }

    let longestNotice = 200
    let isNotice = text.hasPrefix("<") && text.hasSuffix(">") && text.utf8.count <= longestNotice
    return isNotice && facts.kind == .highlight ? "highlight past a publisher's limit" : nil
  }

  private mutating func indexOfBook(named line: String, at place: Place) throws -> Int {
    let index = try shelf.index(of: line) { Self.book(named: line, at: place) }
    if line.utf8.count < 32, Self.ownNames.contains(line.lowercased()) {
      clippingsFiles.insert(index)
    }
    return index
  }

  /// The author is in the last bracket, if there is one.
  private static func book(named line: String, at place: Place) -> DeviceBook {
    guard let (title, authors) = DeviceBook.lastBracket(of: line), DeviceBook.language(ofEdition: authors) == nil,
      authors.contains(where: \.isLetter), !isPlaceInSeries(authors)
    else { return DeviceBook(title: line, at: place) }

    var book = DeviceBook(title: title, at: place)
    if !CalibreLibrary.unknownAuthors.contains(authors) {
      book.builder.add(.authors, authors, from: "author")
    }
    return book
  }

  /// "Ember Saga Book 1" is, but "Quill, Mara, 1901-1980" is not.
  private static func isPlaceInSeries(_ bracket: String) -> Bool {
    guard let number = bracket.pieces(between: " #").last else { return false }
    return number.isDigits && number.utf8.count <= 3
  }

  private mutating func finish() throws {
    for (index, note) in notes {
      try shelf.add(note, toBookAt: index)
    }
    try shelf.send(to: collector) { [clippingsFiles] index, _ in
      clippingsFiles.contains(index) ? "document of clippings" : nil
    }
  }
}
