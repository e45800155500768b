import Foundation

/// How a run of the program ended. It is thrown as an error when the run ended with an unexpected status.
package struct Outcome: Error, CustomStringConvertible {
  /// The program's path and its arguments.
  package let command: [String]
  package let status: Int32
  /// The text on standard output.
  package let output: String
  /// The text on standard error.
  package let errors: String

  /// The lines of `output` that are not empty.
  package var lines: [String] { output.split(separator: "\n").map(String.init) }

  package var description: String {
    let arguments = command.dropFirst().joined(separator: " ")
    return "'\(arguments)' ended with status \(status): \(errors) \(output.prefix(2000))"
  }

  package func json() throws -> JSONDocument { try JSONDocument(output) }

  /// Returns this outcome if it has the expected status, and throws it if not. Nil accepts any status.
  func expecting(_ expectedStatus: Int32?) throws -> Outcome {
    if let expectedStatus, status != expectedStatus { throw self }
    return self
  }
}
