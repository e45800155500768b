import Arguments
import Books
import Pipeline

extension ValueType<Rating> {
  static var quarterStars: ValueType {
    ValueType("STARS", expecting: "1 to 5 in quarter stars, such as 4, 3.5 or 4.25") { text in
      guard let stars = Double(text), stars >= 1 else { return nil }
      guard Int(exactly: stars * 4) != nil else { return nil }
      return Rating(stars: stars)
    }
  }

  static var stars: ValueType { ValueType("STARS", expecting: "a number above 0 and up to 5") { Rating($0) } }
}

extension ValueType<PartialDate> {
  static var day: ValueType { date("DATE", orToday: "today") }

  /// A date, or a `word` that stands for today's.
  static func date(_ placeholder: String, orToday word: String) -> ValueType {
    ValueType(placeholder, expecting: "\(date.expectation), or \(word)") { text in
      text == word ? .today : PartialDate(text)
    }
  }

  static var date: ValueType {
    ValueType("DATE", expecting: "a date as YYYY, YYYY-MM or YYYY-MM-DD") { PartialDate($0) }
  }
}

extension ValueType<Period> {
  static var period: ValueType {
    ValueType("PERIOD", expecting: "a year, a month or a run of them, such as 2026, 2026-03 or 2026-01..2026-06") {
      Period($0)
    }
  }

  /// A period that is one whole year.
  static var year: ValueType {
    ValueType("YEAR", expecting: "a year such as 2026") { text in
      guard let period = Period(text), period.year != nil else { return nil }
      return period
    }
  }
}

extension ValueType<String> {
  /// A name or a title, tidied as the catalog stores it. `name` leaves the text as it was typed.
  static func line(_ placeholder: String) -> ValueType {
    ValueType(placeholder, expecting: "text that is not blank") { text in
      let line = text.tidied
      return line.isEmpty ? nil : line
    }
  }

  /// Any text that is not blank. The library finds the book that it names.
  static var book: ValueType {
    let notBlank = name("BOOK")
    return ValueType("BOOK", expecting: "an id, an ISBN or words of a title", parse: notBlank.parse)
  }
}

extension ValueType<Int> {
  /// In minutes.
  static var length: ValueType {
    ValueType("TIME", expecting: "a length such as 12h30m, 750m or 12:30") { LooseLength.minutes(in: $0) }
  }
}

extension ValueType<ISBN> {
  static var isbn: ValueType {
    ValueType("ISBN", expecting: "an ISBN of 10 or 13 digits whose check digit agrees") { ISBN($0) }
  }
}

extension ValueType<Status> {
  /// The name of a status, or any word that the importer reads as one, such as dnf.
  static var status: ValueType {
    let plain = ValueType.choice("STATUS")
    return ValueType("STATUS", expecting: plain.expectation, completion: plain.completion) { Shelf($0).status }
  }
}

extension ValueType<Record.Extra> {
  /// A column of the user's own and its value, which may be empty.
  static var extra: ValueType {
    ValueType("NAME=VALUE", expecting: "a name, = and a value, such as 'Lent to=Bo'") { text in
      guard let parts = text.cut(at: "=") else { return nil }
      let name = parts.before.tidied
      guard !name.isEmpty else { return nil }
      return Record.Extra(name: name, value: parts.after.composed)
    }
  }
}

extension String {
  /// The items of an option's value such as "title, authors", without the spaces around them. Empty items stay.
  var commaSeparatedItems: [String] {
    split(separator: ",", omittingEmptySubsequences: false).map { String($0).stripped }
  }
}
