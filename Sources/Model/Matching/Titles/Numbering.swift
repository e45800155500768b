import Books

/// Reads volume numbers, however they are written. All words are folded, and numbers come back in digits.
///
/// "Vol. 02", "Book Two", "Part II", "Second Volume" and "第2巻" all give "2", and "Books 1-3" gives "1 3".
enum Numbering {
  typealias Words = ArraySlice<String>

  /// A volume number found among the words of a title.
  struct Volume {
    /// In digits; several numbers are joined with spaces.
    let number: String
    /// The words that state it, with the marker: both words of "Vol. 2".
    let range: Range<Int>
  }

  /// A longer number with no marker before it is a year, or part of the title.
  static var mostDigitsInVolume: Int { 3 }
  /// The limit for the numbers that follow the first, as in "1-12".
  private static var mostDigitsInLaterNumber: Int { 2 }
  private static var mostWordsInNumber: Int { 4 }

  // MARK: Numbers

  /// "2" for "02", "two" and "ii".
  static func digits(of word: String) -> String? {
    if word.utf8.allSatisfy(\.isDigit) {
      // A number that is too long for an `Int` stays as it is.
      guard let value = Int(word) else { return word }
      return String(value)
    }
    if case .number(let value) = Vocabulary.roles[word] { return String(value) }
    return Vocabulary.romanNumerals[word]
  }

  /// Whether the word starts with a digit, or is a Roman numeral.
  static func isNumeral(_ word: String) -> Bool { word.startsWithDigit || Vocabulary.romanNumerals[word] != nil }

  /// Reads "Twenty Thousand", "Eighty-Four" or the year "Nineteen Eighty-Four". `length` counts the words read.
  static func spelledNumber(startingWith words: Words) -> (digits: String, length: Int) {
    var total = 0
    var length = 0
    for word in words.prefix(mostWordsInNumber) {
      guard case .number(let value) = Vocabulary.roles[word] else { break }

      if length == 0 || canAdd(value, to: total) {
        total += value
      } else if value >= 100 {
        // "Twenty Thousand".
        total *= value
      } else if (11...20).contains(total), value >= 10 {
        // "Nineteen Eighty".
        total = total * 100 + value
      } else {
        break
      }
      length += 1
    }
    return (String(total), max(1, length))
  }

  /// Whether the value fills the zeros at the end of the total, as in "Eighty-Four" and "Hundred Twelve".
  private static func canAdd(_ value: Int, to total: Int) -> Bool {
    guard total >= 20, value < 100 else { return false }

    let roundTo = value < 10 ? 10 : 100
    return total.isMultiple(of: roundTo)
  }

  private static func ordinal(_ word: String?) -> String? {
    guard let word, case .ordinal(let value) = Vocabulary.roles[word] else { return nil }
    return String(value)
  }

  // MARK: Volumes after a marker, such as "Vol." or "Book"

  /// Finds "Vol. 2", "Books 1-3", "Part the First" or "Second Volume".
  static func firstVolume(in words: Words) -> Volume? {
    guard words.count > 1 else { return nil }

    let last = words.endIndex - 1
    if let number = eastAsianVolume(words[last]) { return Volume(number: number, range: last..<words.endIndex) }

    for marker in words.indices where isMarker(at: marker, in: words) {
      if let volume = volume(markedAt: marker, in: words) { return volume }
    }
    return nil
  }

  private static func isMarker(at index: Int, in words: Words) -> Bool {
    // Libraries write "v. 2". A "V" before anything else is a numeral or a name.
    if words[index] == "v" { return index + 2 == words.endIndex && words[index + 1].startsWithDigit }
    return Vocabulary.roles[words[index]] == .volumeMarker
  }

  private static func volume(markedAt marker: Int, in words: Words) -> Volume? {
    // `TitlePieces` spells the sign in "Book #2" as "vol".
    let next = words[(marker + 1)...].drop { $0 == "vol" }

    // "Book Twenty-One".
    if let first = next.first, case .number = Vocabulary.roles[first] {
      let spelled = spelledNumber(startingWith: next)
      if spelled.length > 1 { return Volume(number: spelled.digits, range: marker..<next.startIndex + spelled.length) }
    }

    // "Vol. 2" and "Books 1-3".
    let numbers = numbers(startingWith: next)
    if !numbers.isEmpty {
      let number = numbers.compactMap(digits).joined(separator: " ")
      return Volume(number: number, range: marker..<numbers.endIndex)
    }

    // "Part the First".
    if next.first == "the", let number = ordinal(next.second) {
      return Volume(number: number, range: marker..<next.startIndex + 2)
    }

    // "Second Volume".
    if marker > words.startIndex, let number = ordinal(words[marker - 1]) {
      return Volume(number: number, range: marker - 1..<marker + 1)
    }

    // "Part Second", at the end.
    if next.count == 1, let number = ordinal(next.first) {
      return Volume(number: number, range: marker..<next.endIndex)
    }
    return nil
  }

  /// A number, and the small ones that follow it in "1-3", "2.5" and "I and II". A year is not among them.
  private static func numbers(startingWith words: Words) -> Words {
    guard let first = words.first, digits(of: first) != nil else { return [] }

    var end = words.startIndex + 1
    for index in words.indices.dropFirst() {
      let word = words[index]
      if word == "and" || word == "to" { continue }

      guard let number = digits(of: word), number.utf8.count <= mostDigitsInLaterNumber else { break }
      guard word.startsWithDigit == first.startsWithDigit else { break }
      end = index + 1
    }
    return words[..<end]
  }

  // MARK: Volumes in brackets

  /// Reads "(2)", "(2. Band)" and "(2 of 3)", but not the year "(2018)" or the count "(2 Volumes)".
  static func volume(inNote words: [String]) -> String? {
    guard let first = words.first, let number = digits(of: first) else { return nil }
    guard number.utf8.count <= mostDigitsInVolume else { return nil }

    let isVolume =
      switch words.count {
      case 1: true
      case 2: Vocabulary.roles[words[1]] == .volumeMarker && !words[1].hasSuffix("s")
      case 3: words[1] == "of" && digits(of: words[2]) != nil
      default: false
      }
    return isVolume ? number : nil
  }

  // MARK: Volumes in Chinese, Japanese and Korean

  /// Five characters.
  private static var mostBytesInEastAsianVolume: Int { 15 }
  /// Characters that follow a number and mean "volume" or "part".
  private static var eastAsianMarkers: String { "巻卷冊册部編篇集권부" }
  /// From one to ten.
  private static let eastAsianNumerals: [Character] = Array("一二三四五六七八九十")

  /// The words for the first, middle and last volume. The last may be the second or the third, so only the first has
  /// a number.
  private static let eastAsianPlaces: [Substring: String] = [
    "上": "1", "前": "1", "상": "1", "中": "middle", "중": "middle", "下": "last", "後": "last", "后": "last", "하": "last",
  ]

  /// Reads "第3巻" and "3권", and the "上", "中" and "下" of a work in two or three volumes.
  static func eastAsianVolume(_ word: String) -> String? {
    guard let lastByte = word.utf8.last, !Unicode.ASCII.isASCII(lastByte) else { return nil }
    guard word.utf8.count <= mostBytesInEastAsianVolume else { return nil }

    var number = word[...]
    let hasOrdinalPrefix = word.hasPrefix("第") || word.hasPrefix("제")
    if hasOrdinalPrefix { number = number.dropFirst() }

    var hasMarker = false
    if let last = number.last, eastAsianMarkers.contains(last) {
      number.removeLast()
      hasMarker = true
    }

    if let place = eastAsianPlaces[number] { return place }
    if hasMarker, let value = Int(number) { return String(value) }

    guard number.count == 1, let numeral = number.first else { return nil }
    guard let index = eastAsianNumerals.firstIndex(of: numeral) else { return nil }
    return String(index + 1)
  }
}
