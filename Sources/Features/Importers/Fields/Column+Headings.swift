import Books

extension String {
  /// A heading without its case, accents, spaces and punctuation: "Date Read" and "date_read" have the same key.
  var headingKey: String {
    let key = folded.pieces(between: " ").joined()
    return key.isEmpty ? stripped : key
  }

  /// The words of a heading or a name, folded and without numbers: "date" and "read" for "dateRead2".
  var headingWords: [String] { spacingCamelCase.folded.pieces(between: " 0123456789") }

  /// The same with its numbers: "date", "read" and "2" for "dateRead 2".
  var headingWordsWithNumbers: [String] { spacingCamelCase.folded.pieces(between: " ") }
}

/// Finds the column that a heading stands for. The words themselves are in `Headings.swift`.
extension Column {
  /// The column that a heading usually means. A note in brackets after it matters only as a scale: "Rating (1-10)".
  init?(heading: String) {
    if let privacy = PrivacyColumn(heading: heading) {
      self = .privacy(privacy)
      return
    }

    let narrowed = heading.narrowed
    let withoutNote = Self.removingNoteInBrackets(from: narrowed)
    let withoutMy = withoutNote.lowercased().hasPrefix("my ") ? String(withoutNote.dropFirst(3)) : withoutNote
    let listed = [heading, withoutNote, withoutMy].lazy.compactMap { Self.byHeadingKey[$0.headingKey] }.first
    guard let column = listed ?? HeadingWords(withoutNote).column else { return nil }

    self = column == .rating ? Self.rating(onScaleIn: narrowed) : column
  }

  private static func removingNoteInBrackets(from heading: String) -> String {
    guard heading.hasSuffix(")") || heading.hasSuffix("]") else { return heading }
    return heading.pieces(between: "([").first ?? heading
  }

  /// The last number in a heading such as "Stars (1-5)" is the top of its scale.
  private static func rating(onScaleIn heading: String) -> Column {
    switch heading.folded.pieces(between: " ").last(where: \.isDigits) {
    case "10": .ratingOutOfTen
    case "5": .ratingOutOfFive
    default: .rating
    }
  }

  /// What each heading of a table means, beside the others.
  static func all(under headings: [String]) -> [Column] {
    var columns = headings.map { Column(heading: $0) ?? .unknown }
    readTwoPartHeadings(headings, into: &columns)
    readGermanDay(headings, into: &columns)
    readEditionYear(headings, into: &columns)
    return columns
  }

  /// Longer text is a sentence rather than a heading in two parts.
  private static let twoPartHeadingBytes: Int = 60

  /// Gives an unknown heading the meaning of its first part, unless another heading has that meaning already.
  private static func readTwoPartHeadings(_ headings: [String], into columns: inout [Column]) {
    for index in columns.indices where columns[index] == .unknown {
      guard let column = column(ofTwoParts: headings[index], among: headings) else { continue }
      if !columns.contains(column) {
        columns[index] = column
      } else if column == .title {
        columns[index] = .fallbackTitle
      }
    }
  }

  private static func column(ofTwoParts heading: String, among headings: [String]) -> Column? {
    guard heading.utf8.count < twoPartHeadingBytes else { return nil }
    let parts = heading.narrowed.pieces(between: ":/")
    guard parts.count == 2, let column = Column(heading: parts[0]) else { return nil }

    // "Title: original" stands beside "Title: English", and "Titel / Title" says the same twice.
    let withSameStart = headings.count { $0.narrowed.hasPrefix(parts[0]) }
    if withSameStart > 1 || Column(heading: parts[1]) == column { return column }

    // "Title: Dune" labels one book, and "Author: gender" is about the author.
    guard headings.count > 2, column != .title, !column.namesAuthor else { return nil }
    return column
  }

  /// Beside "Monat", "Tag" is German for a day.
  private static func readGermanDay(_ headings: [String], into columns: inout [Column]) {
    guard columns.contains(.month), headings.contains(where: { $0.headingKey == "monat" }) else { return }
    if let index = headings.firstIndex(where: { $0.headingKey == "tag" }) {
      columns[index] = .day
    }
  }

  /// Beside "First published", a bare "Year" is the edition's.
  private static func readEditionYear(_ headings: [String], into columns: inout [Column]) {
    let years = columns.indices.filter { columns[$0] == .year }
    guard years.count == 2, !columns.contains(.editionYear) else { return }
    if let index = years.first(where: { HeadingWords(headings[$0]).isJustYear }) {
      columns[index] = .editionYear
    }
  }

  /// Whether the cells under a heading such as "Books" are counts rather than titles: most of them are numbers.
  static func areCounts(_ texts: [String]) -> Bool {
    let numbers = texts.count { LooseNumber.decimal($0) != nil }
    return 2 * numbers > texts.count
  }
}
