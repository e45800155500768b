import Arguments
import Books

extension ValueType<Rating> {
  static var stars: ValueType { ValueType("STARS", expecting: "a number above 0 and up to 5") { Rating($0) } }
}

extension ValueType<PartialDate> {
  static var date: ValueType {
    ValueType("DATE", expecting: "a date as YYYY, YYYY-MM or YYYY-MM-DD") { PartialDate($0) }
  }
}

extension ValueType<String> {
  static var book: ValueType {
    ValueType("BOOK", expecting: "an id, an ISBN or words of a title", parse: name("").parse)
  }
}
