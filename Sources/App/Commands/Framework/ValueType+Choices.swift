import Arguments

extension ValueType {
  /// One of the cases, or several with commas between them.
  static func choices<Case: CaseIterable & RawRepresentable<String> & Sendable>(_ placeholder: String) -> ValueType
  where Value == [Case] {
    let one = Arguments.ValueType<Case>.choice(placeholder)
    return ValueType(one.placeholder, expecting: one.expectation, completion: one.completion) { text in
      let words = text.split(separator: ",", omittingEmptySubsequences: false)
      let cases = words.compactMap { one.parse(String($0)) }
      return cases.count == words.count ? cases : nil
    }
  }
}
