package struct JSONError: Error, Equatable, CustomStringConvertible {
  package enum Cause: Equatable, Sendable {
    /// In yajl's words.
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
