/// Why YAML could not be parsed, and where.
package struct YAMLError: Error, Equatable, CustomStringConvertible {
  /// What is wrong with the YAML.
  package enum Cause: Equatable, Sendable {
    /// Mostly holds the message of libyaml, the library that parses.
    case syntax(String)
    case tooDeep(limit: Int)
    case tooLarge
    case expandsTooMuch
  }

  package let line: Int
  /// In characters, from 1.
  package let column: Int
  package let cause: Cause

  package var reason: String {
    switch cause {
    case .syntax(let message): "not valid YAML (\(message))"
    case .tooDeep(let limit): "the YAML is nested more than \(limit) levels deep"
    case .tooLarge: "one YAML value is larger than the limit"
    case .expandsTooMuch: "the YAML's aliases expand to more than the limit"
    }
  }

  package var description: String { "line \(line), column \(column): \(reason)" }
}
