/// A command line that does not fit the declarations.
package struct UsageError: Error, Equatable, CustomStringConvertible {
  /// What is wrong with the command line.
  package enum Problem: Equatable, Sendable {
    case unknownCommand(String, suggestion: String?)
    case unknownOption(String, suggestion: String?)
    case missingValue(option: String, expectation: String)
    case unwantedValue(option: String)
    case invalidValue(String, parameter: String, expectation: String, suggestion: String?)
    case repeated(option: String)
    case missing(parameter: String)
    case extraOperand(String)
    case conflict([String])
  }

  /// The command whose help explains the mistake.
  package let command: String
  package let problem: Problem

  package var description: String {
    switch problem {
    case .unknownCommand(let word, let suggestion): "unknown command '\(word)'" + hint(suggestion)
    case .unknownOption(let word, let suggestion): "unknown option '\(word)'" + hint(suggestion)
    case .missingValue(let option, let expectation): "\(option) needs a value: expected \(expectation)"
    case .unwantedValue(let option): "\(option) takes no value but true or false"
    case .invalidValue(let word, let parameter, let expectation, let suggestion):
      "\(parameter) cannot be '\(word)': expected \(expectation)" + hint(suggestion)
    case .repeated(let option): "\(option) can be given only once"
    case .missing(let parameter): "missing \(parameter)"
    case .extraOperand(let word): "unexpected argument '\(word)'; put quotes around a value that has spaces"
    case .conflict(let options): "\(options.listed(with: "and")) cannot be used together"
    }
  }

  private func hint(_ suggestion: String?) -> String {
    guard let suggestion else { return "" }
    return "; did you mean '\(suggestion)'?"
  }
}
