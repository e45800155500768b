import Books

/// Reads volume numbers, however they are written.
enum Numbering {
  /// "2" for "02", "two" and "ii".
  static func digits(of word: String) -> String? {
    if word.utf8.allSatisfy(\.isDigit) { return Int(word).map(String.init) ?? word }
    if case .number(let value) = Vocabulary.roles[word] { return String(value) }
    return Vocabulary.romanNumerals[word]
  }

  /// Reads "Twenty Thousand", "Eighty-Four" or the year "Nineteen Eighty-Four", and tells how many words it took.
  static func spelledNumber(startingWith words: ArraySlice<String>) -> (digits: String, length: Int) {
    var (total, length) = (0, 0)
    for word in words.prefix(4) {
      guard case .number(let value) = Vocabulary.roles[word] else { break }
      if length == 0 || (total >= 20 && total % (value < 10 ? 10 : 100) == 0 && value < 100) {
        total += value
      } else if value >= 100 {
        total *= value
      } else if (11...20).contains(total), value >= 10 {
        total = total * 100 + value
      } else {
        break
      }
      length += 1
    }
    return (String(total), max(1, length))
  }

  /// Finds "Vol. 2", "Books 1-3", "Part the First" or "Second Volume".
  static func firstVolume(in words: ArraySlice<String>) -> (number: String, range: Range<Int>)? {
    guard words.count > 1 else { return nil }
    if let last = words.last, let number = eastAsianVolume(last) {
      return (number, words.endIndex - 1..<words.endIndex)
    }
    for marker in words.indices where isMarker(at: marker, in: words) {
      let next = words[(marker + 1)...].drop { $0 == "vol" }
      if case .number = Vocabulary.roles[next.first ?? ""], case let spelled = spelledNumber(startingWith: next),
        spelled.length > 1
      {
        return (spelled.digits, marker..<next.startIndex + spelled.length)
      }
      let numbers = numbers(startingWith: next)
      if !numbers.isEmpty {
        return (numbers.compactMap(digits).joined(separator: " "), marker..<numbers.endIndex)
      }
      if next.first == "the", let number = ordinal(next.dropFirst().first) {
        return (number, marker..<next.startIndex + 2)
      }
      if marker > words.startIndex, let number = ordinal(words[marker - 1]) { return (number, marker - 1..<marker + 1) }
      if next.count == 1, let number = ordinal(next.first) { return (number, marker..<next.endIndex) }
    }
    return nil
  }

  /// Reads "(2)", "(2 of 3)" and "(2. Band)", but not the year "(2018)" or the count "(2 Volumes)".
  static func volume(inNote words: [String]) -> String? {
    guard let number = words.first.flatMap(digits), number.utf8.count < 4 else { return nil }
    switch words.count {
    case 1: return number
    case 2: return Vocabulary.roles[words[1]] == .volumeMarker && !words[1].hasSuffix("s") ? number : nil
    default: return words.count == 3 && words[1] == "of" && digits(of: words[2]) != nil ? number : nil
    }
  }

  /// Reads "第3巻" and "3권", and the "上", "中" and "下" of a work in two or three volumes.
  static func eastAsianVolume(_ word: String) -> String? {
    guard word.utf8.last ?? 0 >= 0x80, word.utf8.count <= 15 else { return nil }
    var core = word.dropFirst(word.hasPrefix("第") || word.hasPrefix("제") ? 1 : 0)
    let isMarked = core.last.map("巻卷冊册部編篇集권부".contains) ?? false
    if isMarked { core.removeLast() }
    if let place = places[core] { return place }
    if isMarked, let number = Int(core) { return String(number) }
    return core.count == 1 ? Array("一二三四五六七八九十").firstIndex { core.first == $0 }.map { String($0 + 1) } : nil
  }

  /// The last may be the second or the third, so only the first has a number.
  private static let places: [Substring: String] = [
    "上": "1", "前": "1", "상": "1", "中": "middle", "중": "middle", "下": "last", "後": "last", "后": "last", "하": "last",
  ]

  private static func isMarker(at index: Int, in words: ArraySlice<String>) -> Bool {
    // Libraries write "v. 2". A "V" before anything else is a numeral or a name.
    if words[index] == "v" { return index + 2 == words.endIndex && words[index + 1].startsWithDigit }
    return Vocabulary.roles[words[index]] == .volumeMarker
  }

  /// A number, and the small ones that follow it in "1-3", "2.5" and "I and II". A year is not among them.
  private static func numbers(startingWith words: ArraySlice<String>) -> ArraySlice<String> {
    guard let first = words.first, digits(of: first) != nil else { return [] }
    var end = words.startIndex + 1
    for index in words.indices.dropFirst() where words[index] != "and" && words[index] != "to" {
      guard let number = digits(of: words[index]), number.utf8.count < 3,
        words[index].startsWithDigit == first.startsWithDigit
      else { break }
      end = index + 1
    }
    return words[..<end]
  }

  private static func ordinal(_ word: String?) -> String? {
    guard let word, case .ordinal(let value) = Vocabulary.roles[word] else { return nil }
    return String(value)
  }
}
