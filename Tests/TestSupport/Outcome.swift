import Foundation

/// How a run of the program ended. As an error, it is a run that ended with the wrong status.
package struct Outcome: Error, CustomStringConvertible {
  package let command: [String]
  package let status: Int32
  package let output: String
  package let errors: String

  package var lines: [String] { output.split(separator: "\n").map(String.init) }

  package var description: String {
    "'\(command.dropFirst().joined(separator: " "))' ended with status \(status): \(errors) \(output.prefix(2000))"
  }

  package func json() throws -> JSONDocument { try JSONDocument(output) }

  func expecting(_ expected: Int32?) throws -> Outcome {
    guard expected == nil || status == expected else { throw self }
    return self
  }
}
