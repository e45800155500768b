/// An option or an operand, without the type of its value.
package struct Declaration: Sendable {
  package enum Kind: Sendable {
    case flag, option, operand
  }

  package let kind: Kind
  /// An option's name without its dashes, or an operand's placeholder.
  package let name: String
  package let help: String
  package var short: Character?
  package var placeholder: String = ""
  package var expectation: String = ""
  package var completion: Completion = .nothing
  package var isRequired: Bool = false
  package var isRepeated: Bool = false
  var accepts: @Sendable (String) -> Bool = { _ in true }

  /// As the user knows it: `--limit` or `BOOK`.
  package var spelling: String { kind == .operand ? name : "--" + name }

  /// With its value: `--limit N` or `BOOK...`.
  var signature: String {
    switch kind {
    case .flag: spelling
    case .option: "\(spelling) \(placeholder)"
    case .operand: name + (isRepeated ? "..." : "")
    }
  }

  /// The help, followed by what the declaration itself knows.
  var explanation: String {
    var text = help
    if case .words = completion { text += ": " + expectation }
    return text + (isRepeated && kind == .option ? " (repeatable)" : "")
  }
}

package protocol Declared: Sendable {
  var declaration: Declaration { get }
}

/// A declaration, and the key with which its value is read from an `Invocation`.
package struct Parameter<Value: Sendable>: Declared {
  package let declaration: Declaration
  let read: @Sendable ([String]) -> Value?
}

/// Makes parameters that are given by name.
package enum Option {
  package static func flag(_ name: String, short: Character? = nil, _ help: String) -> Parameter<Bool> {
    Parameter(declaration: Declaration(kind: .flag, name: name, help: help, short: short)) { !$0.isEmpty }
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
    Parameter(declaration: declare(kind, name, help)) { .some($0.first.flatMap(parse)) }
  }

  fileprivate func required(_ kind: Declaration.Kind, _ name: String, _ help: String) -> Parameter<Value> {
    Parameter(declaration: declare(kind, name, help, isRequired: true)) { $0.first.flatMap(parse) }
  }

  fileprivate func repeated(
    _ kind: Declaration.Kind, _ name: String, _ help: String, isRequired: Bool
  ) -> Parameter<[Value]> {
    Parameter(declaration: declare(kind, name, help, isRequired: isRequired, isRepeated: true)) { $0.compactMap(parse) }
  }

  private func declare(
    _ kind: Declaration.Kind, _ name: String, _ help: String, isRequired: Bool = false, isRepeated: Bool = false
  ) -> Declaration {
    Declaration(
      kind: kind, name: name, help: help, placeholder: placeholder, expectation: expectation, completion: completion,
      isRequired: isRequired, isRepeated: isRepeated, accepts: { parse($0) != nil })
  }
}
