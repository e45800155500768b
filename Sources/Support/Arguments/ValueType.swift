/// What a parameter accepts: how to read it, how to describe it and how to complete it.
package struct ValueType<Value: Sendable>: Sendable {
  /// Stands for the value in help, such as `FILE`.
  package let placeholder: String
  /// Finishes the sentence "expected …".
  package let expectation: String
  package let completion: Completion
  /// Gives nil for a word that is not a valid value.
  package let parse: @Sendable (String) -> Value?

  package init(
    _ placeholder: String, expecting expectation: String, completion: Completion = .nothing,
    parse: @escaping @Sendable (String) -> Value?
  ) {
    self.placeholder = placeholder
    self.expectation = expectation
    self.completion = completion
    self.parse = parse
  }

  /// One of some words, in upper or lower case.
  package static func choice(_ placeholder: String, _ choices: [(word: String, value: Value)]) -> ValueType {
    let words = choices.map(\.word)
    return ValueType(placeholder, expecting: words.listed(with: "or"), completion: .words(words)) { text in
      let choice = choices.first { choice in choice.word.lowercased() == text.lowercased() }
      return choice?.value
    }
  }
}

/// What a shell offers for a value.
package enum Completion: Sendable, Equatable {
  case nothing, files, folders
  case words([String])
}

extension ValueType where Value: CaseIterable & RawRepresentable<String> {
  /// One of the cases, by its raw value.
  package static func choice(_ placeholder: String) -> ValueType {
    choice(placeholder, Value.allCases.map { ($0.rawValue, $0) })
  }
}

extension ValueType<String> {
  /// Any text, even none.
  package static func text(_ placeholder: String) -> ValueType { ValueType(placeholder, expecting: "text") { $0 } }

  /// Text that is not blank.
  package static func name(_ placeholder: String) -> ValueType {
    ValueType(placeholder, expecting: "text that is not blank") { text in
      text.allSatisfy(\.isWhitespace) ? nil : text
    }
  }

  package static func file(_ placeholder: String = "FILE") -> ValueType {
    ValueType(placeholder, expecting: "a path", completion: .files, parse: nonEmpty)
  }

  package static func folder(_ placeholder: String = "DIR") -> ValueType {
    ValueType(placeholder, expecting: "a folder's path", completion: .folders, parse: nonEmpty)
  }

  /// One of the words, which is read as it is spelled in the list.
  package static func word(_ placeholder: String, of words: [String]) -> ValueType {
    choice(placeholder, words.map { (word: $0, value: $0) })
  }

  @Sendable private static func nonEmpty(_ text: String) -> String? {
    text.isEmpty ? nil : text
  }
}

extension ValueType<Int> {
  package static func integer(_ placeholder: String = "N", in range: ClosedRange<Int>) -> ValueType {
    let upperEnd = range.upperBound == .max ? "up" : "to \(range.upperBound)"
    return ValueType(placeholder, expecting: "a whole number from \(range.lowerBound) \(upperEnd)") { text in
      guard let number = Int(text), range.contains(number) else { return nil }
      return number
    }
  }
}
