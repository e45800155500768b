import Books

/// The second line of a Kindle's clipping, which is in the device's language.
///
///     - Your Highlight on page 12 | Location 55-56 | Added on Sunday, February 23, 2020 2:58:27 PM
///     - La nota en la posición 49 | Añadido el sábado, 4 de noviembre de 2017 19:15:42
///     - 您在位置 #465-466的标注 | 添加于 2013年12月24日星期二 下午9:10:24
struct ClippingFacts {
  enum Kind {
    case highlight, note, bookmark, article
  }

  /// An entry with none of these words is a highlight.
  private static let wordsOfKinds: [(kind: Kind, words: [StaticString])] = [
    (.bookmark, ["ookmark", "arcador", "ignet", "esezeichen", "egnalibro", "ladwijzer", "书签", "ブックマーク"]),
    (.article, ["rticle", "rtículo", "rtikel", "rtigo", "rticolo", "文章"]),
    (.note, ["Not", " not", "笔记", "メモ"]),
  ]
  /// Without their first letters, which may be capitals.
  private static let wordsForLocation: [StaticString] = ["ocation", "Loc.", "osi", "mplacement", "ocatie", "位置"]

  private(set) var kind: Kind = .highlight
  private(set) var location: String?
  private(set) var date: PartialDate?

  init(_ line: String) {
    var parts = line.pieces(between: "|")
    if parts.count > 1 {
      date = Self.date(in: parts.removeLast())
    }

    let place = parts.joined(separator: " ")
    kind = Self.wordsOfKinds.first { $0.words.contains(where: place.includes) }?.kind ?? .highlight
    location = Self.location(in: place) ?? Self.page(in: parts.first ?? "")
  }

  private static func location(in text: String) -> String? {
    for word in wordsForLocation {
      guard let rest = text.cut(at: word)?.after, let (first, last) = range(in: rest) else { continue }
      return first == last ? first : first + "-" + last
    }
    return nil
  }

  /// A page is a number or, before the book's first chapter, a Roman numeral at the end.
  private static func page(in text: String) -> String? {
    if let (first, last) = range(in: text) { return first == last ? "page " + first : "page \(first)-\(last)" }

    guard let numeral = text.pieces(between: " ").last, numeral.lowercased().allSatisfy("ivxlc-".contains) else {
      return nil
    }
    return numeral == "-" ? nil : "page " + numeral
  }

  /// The first number, and the one after its hyphen. Old Kindles write "1203-05" for 1203 to 1205.
  private static func range(in text: String) -> (first: String, last: String)? {
    let digits = text.utf8.drop { !$0.isDigit }
    let first = digits.prefix(while: \.isDigit)
    guard !first.isEmpty else { return nil }

    let rest = digits.dropFirst(first.count)
    let last = rest.first == UInt8(ascii: "-") ? rest.dropFirst().prefix(while: \.isDigit) : first
    let wholeLast = Array(first.dropLast(last.count)) + last
    return (String(decoding: first, as: UTF8.self), String(decoding: wholeLast, as: UTF8.self))
  }

  // MARK: The date

  private static func date(in text: String) -> PartialDate? {
    // In Portuguese a colon comes before the date.
    if let (label, rest) = text.cut(at: ":"), !label.utf8.contains(where: \.isDigit) { return date(afterLabel: rest) }
    return date(afterLabel: text)
  }

  private static func date(afterLabel text: String) -> PartialDate? {
    // The hour is the last number before the first colon.
    let beforeColon = text.cut(at: ":")?.before
    var numbers = (beforeColon ?? text).utf8.split { !$0.isDigit }.compactMap { Int(Substring($0)) }
    if beforeColon != nil, !numbers.isEmpty {
      numbers.removeLast()
    }

    if numbers.count == 3, text.includes("年") {
      return PartialDate(year: numbers[0], month: numbers[1], day: numbers[2])
    }
    guard numbers.count == 2 else { return nil }

    // A weekday, which comes first, may look like a month.
    let months = (beforeColon ?? text).folded.pieces(between: " ").reversed().lazy.compactMap(LooseDate.month(named:))
    guard let month = months.first else { return nil }
    let year = numbers[1] < 100 ? 2000 + numbers[1] : numbers[1]
    return PartialDate(year: year, month: month, day: numbers[0])
  }
}
