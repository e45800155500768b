/// An option or an operand, without the type of its value.
package struct Declaration: Sendable {
  /// How a parameter is given.
  package enum Kind: Sendable {
    /// By its name alone: `--quiet`.
    case flag
    /// By its name and a value: `--limit 5`.
    case option
    /// By its position.
    case operand
  }

  package let kind: Kind
  /// An option's name without its dashes, or an operand's placeholder.
  package let name: String
  package let help: String
  /// The letter of the short form, such as `q` for `-q`.
  package var short: Character?
  /// These three are those of the `ValueType`. A flag has none.
  package var placeholder: String = ""
  package var expectation: String = ""
  package var completion: Completion = .nothing
  package var isRequired: Bool = false
  package var isRepeated: Bool = false
  /// Whether a word is a valid value.
  var accepts: @Sendable (String) -> Bool = { _ in true }

  /// As the user knows it: `--limit` or `BOOK`.
  package var spelling: String { kind == .operand ? name : "--" + name }

  /// Such as `-q`.
  var shortSpelling: String? {
    guard let short else { return nil }
    return "-\(short)"
  }

  /// With its value: `--limit N` or `BOOK...`.
  var signature: String {
    switch kind {
    case .flag: spelling
    case .option: "\(spelling) \(placeholder)"
    case .operand where isRepeated: name + "..."
    case .operand: name
    }
  }

  /// The help, followed by the choices if there are any, and by whether the option may be repeated.
  var explanation: String {
    var text = help
    if case .words = completion {
      text += ": " + expectation
    }
    if isRepeated, kind == .option {
      text += " (repeatable)"
    }
    return text
  }
}
