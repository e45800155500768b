import Arguments
import Books
import Pipeline

extension ValueType<Rating> {
  static var quarterStars: ValueType {
    ValueType("STARS", expecting: "1 to 5 in quarter stars, such as 4, 3.5 or 4.25") { text in
      Double(text).flatMap { $0 >= 1 && Int(exactly: $0 * 4) != nil ? Rating(stars: $0) : nil }
    }
  }

  static var stars: ValueType { ValueType("STARS", expecting: "a number above 0 and up to 5") { Rating($0) } }
}

extension ValueType<PartialDate> {
  static var day: ValueType { date("DATE", orToday: "today") }

  /// A date, or a `word` that stands for today's.
  static func date(_ placeholder: String, orToday word: String) -> ValueType {
    ValueType(placeholder, expecting: "\(date.expectation), or \(word)") { $0 == word ? .today : PartialDate($0) }
  }

  static var date: ValueType {
    ValueType("DATE", expecting: "a date as YYYY, YYYY-MM or YYYY-MM-DD") { PartialDate($0) }
  }
}

extension ValueType<String> {
  /// A name or a title, as the catalog stores it.
  static func line(_ placeholder: String) -> ValueType {
    ValueType(placeholder, expecting: "text that is not blank") { $0.tidied.isEmpty ? nil : $0.tidied }
  }

  static var book: ValueType {
    ValueType("BOOK", expecting: "an id, an ISBN or words of a title", parse: name("").parse)
  }
}

extension ValueType<ISBN> {
  static var isbn: ValueType {
    ValueType("ISBN", expecting: "an ISBN of 10 or 13 digits whose check digit agrees") { ISBN($0) }
  }
}

extension ValueType<Status> {
  /// Also any word for one that the importer knows, such as dnf.
  static var status: ValueType {
    let plain = ValueType.choice("STATUS")
    return ValueType("STATUS", expecting: plain.expectation, completion: plain.completion) { Shelf($0).status }
  }
}
