import Books

/// ISBNs and nothing else, as a barcode scanner saves them: one a line, or several between commas or spaces.
enum ISBNList {
  /// Detection looks at this many lines, and at this many bytes of each.
  private static let sampleLines: Int = 20
  private static let sampleLineLength: Int = 200

  /// Whether a file with these first bytes is such a list: most of its lines start with numbers.
  static func starts(_ head: UnsafeBufferPointer<UInt8>) -> Bool {
    let lines = head.split(separator: UInt8(ascii: "\n"), maxSplits: sampleLines).prefix(sampleLines)
    let rows = lines.map { entries(in: String(utf8: $0.prefix(sampleLineLength))) }.filter { !$0.isEmpty }

    // Below a header, a column of ISBNs is a table.
    guard let firstEntry = rows.first?.first, Column(heading: firstEntry) == nil else { return false }

    let rowsOfNumbers = rows.count { $0.prefix(3).allSatisfy(isNumber) }
    return 2 * rowsOfNumbers > rows.count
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

  /// The entries of one line. A line that starts with "#" is a comment.
  private static func entries(in line: String) -> [String] {
    let line = line.stripped
    guard !line.hasPrefix("#") else { return [] }

    // A number that a spreadsheet has rounded may have a decimal comma, as in "9,78E+12".
    if BookNumber(line) == .rounded { return [line] }

    return line.pieces(between: ",;\t").flatMap { piece in
      // Spaces may also be inside one ISBN, so they separate entries only if every word is a whole number of a book.
      let words = piece.pieces(between: " ")
      let areSeveral = words.count > 1 && words.allSatisfy(isNumber)
      return areSeveral ? words : [piece]
    }
  }

  private static func isNumber(_ text: String) -> Bool {
    BookNumber(text) != .unreadable
  }
}
