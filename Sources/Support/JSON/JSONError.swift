/// Why JSON could not be parsed, and where.
package struct JSONError: Error, Equatable, CustomStringConvertible {
  /// What is wrong with the JSON.
  package enum Cause: Equatable, Sendable {
    /// Holds the message of yajl, the library that parses.
    case syntax(String)
    case truncated
    case tooDeep(limit: Int)
    case tooLarge
  }

  package let line: Int
  /// In bytes, from 1.
  package let column: Int
  package let cause: Cause

  package var reason: String {
    switch cause {
    case .syntax(let message): "not valid JSON (\(message))"
    case .truncated: "the JSON stops before it is complete"
    case .tooDeep(let limit): "the JSON is nested more than \(limit) levels deep"
    case .tooLarge: "one JSON value is larger than the limit"
    }
  }

  package var description: String { "line \(line), column \(column): \(reason)" }
}
