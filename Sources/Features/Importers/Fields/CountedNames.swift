import Books

/// Reads a list in which each name has beside it the number of people who chose it, as data from Goodreads has.
///
/// "Classics|157;Adventure|42" and "Classics (157), Adventure (42)" both name Classics and Adventure. A number may as
/// well belong to a name, so every item must have one in the same notation, and they must not all be years.
enum CountedNames {
  private static let years: ClosedRange<Int> = 1000...2100

  /// Nil if the text is no such list.
  static func names(in text: String, of column: Column) -> [String]? {
    guard column.mayHaveCounts, text.utf8.contains(where: \.isDigit) else { return nil }

    let isDictionary = text.hasPrefix("{") && text.hasSuffix("}")
    let list = withoutGrouping(isDictionary ? String(text.dropFirst().dropLast()) : text)
    let entries = list.bracketedItems ?? list.pieces(between: list.has(";") ? ";" : ",")

    // "Classics|157|Adventure|42" has no other mark between its items.
    let pairs = entries.count == 1 ? pairedBetweenBars(entries[0]) : entries
    if let names = names(in: pairs, before: "|") { return names }

    // A tag such as "Room (101)" or "priority: 1" is more likely the reader's own than a count.
    let isOfCrowd = column == .plain(.genres) || isDictionary
    let items = entries.flatMap { $0.pieces(between: "|") }
    guard isOfCrowd || items.count > 1 else { return nil }
    if items.allSatisfy({ $0.hasSuffix(")") }) { return names(in: items.map { String($0.dropLast()) }, before: "(") }
    guard isOfCrowd else { return nil }
    return names(in: items, before: ":")
  }

  /// The names, if every item ends in the mark and a count.
  private static func names(in items: [String], before mark: Character) -> [String]? {
    var names: [String] = []
    var areAllYears = true
    for item in items {
      guard let index = item.lastIndex(of: mark) else { return nil }
      let number = String(item[index...].dropFirst()).stripped
      let name = withoutQuotes(String(item[..<index]).stripped)
      guard number.isDigits, let count = Int(number), !name.isEmpty, !name.has("|") else { return nil }

      names.append(name)
      areAllYears = areAllYears && years.contains(count)
    }
    return areAllYears ? nil : names
  }

  private static func pairedBetweenBars(_ text: String) -> [String] {
    let pieces = text.pieces(between: "|")
    guard pieces.count.isMultiple(of: 2) else { return [text] }
    return stride(from: 0, to: pieces.count, by: 2).map { pieces[$0] + "|" + pieces[$0 + 1] }
  }

  /// The text with "1,234" as "1234", so that its comma separates no items.
  private static func withoutGrouping(_ text: String) -> String {
    let bytes = Array(text.utf8)
    let kept = bytes.indices.filter { index in
      guard bytes[index] == UInt8(ascii: ","), index > 0, bytes[index - 1].isDigit else { return true }
      return bytes[(index + 1)...].prefix(4).prefix(while: \.isDigit).count != 3
    }
    return String(decoding: kept.map { bytes[$0] }, as: UTF8.self)
  }

  private static func withoutQuotes(_ name: String) -> String {
    guard name.count > 1, let quote = name.first, quote == "'" || quote == "\"", name.last == quote else { return name }
    return String(name.dropFirst().dropLast())
  }
}

extension Column {
  /// It lists names that may come from the crowd, with their counts.
  var mayHaveCounts: Bool {
    self == .plain(.genres) || self == .subjects || self == .tags || self == .shelves
  }
}
