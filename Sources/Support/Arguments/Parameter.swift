/// A `Parameter` with a value of any type, so that different ones fit in one list.
package protocol Declared: Sendable {
  var declaration: Declaration { get }
}

/// A declaration, and the key with which its value is read from an `Invocation`.
///
///     let limit = Option.optional("limit", .integer(in: 1...100), "Show at most so many")
///     let usage = Usage("list", "List the books", parameters: [limit], examples: ["list --limit 5"])
///     let invocation = try usage.parse(["--limit", "5"])
///     invocation[limit]  // 5, as an `Int?`
package struct Parameter<Value: Sendable>: Declared {
  package private(set) var declaration: Declaration
  /// Makes the value from the words that were given. Nil only if a required word is missing.
  let read: @Sendable ([String]) -> Value?

  fileprivate init(declaration: Declaration, read: @escaping @Sendable ([String]) -> Value?) {
    self.declaration = declaration
    self.read = read
  }

  /// The same parameter, which a settings file may give in fewer places.
  package func reaching(_ reach: Declaration.Reach) -> Parameter {
    var parameter = self
    parameter.declaration.reach = reach
    return parameter
  }

  /// The same parameter, for which the values from all places count together.
  package func addingUp() -> Parameter {
    var parameter = self
    parameter.declaration.addsUp = true
    return parameter
  }

  /// The same parameter, whose value is a list with commas.
  package func withCommas() -> Parameter {
    var parameter = self
    parameter.declaration.hasCommas = true
    return parameter
  }
}

/// Makes parameters that are given by name.
package enum Option {
  package static func flag(_ name: String, short: Character? = nil, _ help: String) -> Parameter<Bool> {
    let declaration = Declaration(kind: .flag, name: name, help: help, short: short)
    return Parameter(declaration: declaration) { words in !words.isEmpty }
  }

  package static func optional<Value>(_ name: String, _ type: ValueType<Value>, _ help: String) -> Parameter<Value?> {
    type.optional(.option, name, help)
  }

  package static func required<Value>(_ name: String, _ type: ValueType<Value>, _ help: String) -> Parameter<Value> {
    type.required(.option, name, help)
  }

  package static func repeated<Value>(_ name: String, _ type: ValueType<Value>, _ help: String) -> Parameter<[Value]> {
    type.repeated(.option, name, help, isRequired: false)
  }
}

/// Makes parameters that are given by position. Those of one command need different placeholders.
package enum Operand {
  package static func optional<Value>(_ type: ValueType<Value>, _ help: String) -> Parameter<Value?> {
    type.optional(.operand, type.placeholder, help)
  }

  package static func required<Value>(_ type: ValueType<Value>, _ help: String) -> Parameter<Value> {
    type.required(.operand, type.placeholder, help)
  }

  package static func zeroOrMore<Value>(_ type: ValueType<Value>, _ help: String) -> Parameter<[Value]> {
    type.repeated(.operand, type.placeholder, help, isRequired: false)
  }

  package static func oneOrMore<Value>(_ type: ValueType<Value>, _ help: String) -> Parameter<[Value]> {
    type.repeated(.operand, type.placeholder, help, isRequired: true)
  }
}

extension ValueType {
  fileprivate func optional(_ kind: Declaration.Kind, _ name: String, _ help: String) -> Parameter<Value?> {
    let declaration = declare(kind, name, help)
    return Parameter(declaration: declaration) { words in
      // The read succeeds even without a word, and its value is then nil.
      Value??.some(parseFirst(of: words))
    }
  }

  fileprivate func required(_ kind: Declaration.Kind, _ name: String, _ help: String) -> Parameter<Value> {
    let declaration = declare(kind, name, help, isRequired: true)
    return Parameter(declaration: declaration) { words in parseFirst(of: words) }
  }

  fileprivate func repeated(
    _ kind: Declaration.Kind, _ name: String, _ help: String, isRequired: Bool
  ) -> Parameter<[Value]> {
    let declaration = declare(kind, name, help, isRequired: isRequired, isRepeated: true)
    return Parameter(declaration: declaration) { words in words.compactMap(parse) }
  }

  private func parseFirst(of words: [String]) -> Value? {
    guard let word = words.first else { return nil }
    return parse(word)
  }

  private func declare(
    _ kind: Declaration.Kind, _ name: String, _ help: String, isRequired: Bool = false, isRepeated: Bool = false
  ) -> Declaration {
    Declaration(
      kind: kind, name: name, help: help, placeholder: placeholder, expectation: expectation, completion: completion,
      isRequired: isRequired, isRepeated: isRepeated, reach: kind == .operand ? .section : .topLevel,
      accepts: { parse($0) != nil })
  }
}
