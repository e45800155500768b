import Books

/// ISBNs and nothing else, as a barcode scanner saves them: one a line, or several between commas or spaces.
enum ISBNList {
  static func starts(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    let lines = head.split(separator: 10, maxSplits: 20).prefix(20).map { String(utf8: $0.prefix(200)) }
    let entries = lines.map(entries(in:)).filter { !$0.isEmpty }
    // Below a header, a column of ISBNs is a table.
    guard let first = entries.first, Column(heading: first[0]) == nil else { return false }
    return 2 * entries.count { $0.prefix(3).allSatisfy(isNumber) } > entries.count
  }

  static func read(_ text: TextStream, into collector: Collector) throws {
    try collector.detect(Detection(format: Format.isbnList.name, source: nil))
    try text.forEachLine { line, number, _ in
      for entry in entries(in: String(utf8: line[...])) {
        var builder = RecordBuilder()
        builder.add(.isbn, entry, from: "the entry")
        try collector.add(&builder, at: .line(number), text: entry)
      }
    }
  }

  private static func entries(in line: String) -> [String] {
    let line = line.stripped
    guard !line.hasPrefix("#") else { return [] }
    if BookNumber(line) == .rounded { return [line] }
    return line.pieces(between: ",;\t").flatMap { piece in
      let words = piece.pieces(between: " ")
      return words.count > 1 && words.allSatisfy(isNumber) ? words : [piece]
    }
  }

  private static func isNumber(_ text: String) -> Bool { BookNumber(text) != .unreadable }
}
