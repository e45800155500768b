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

  /// Where a settings file may give a parameter. Each case allows the places of those before it too.
  package enum Reach: Comparable, Sendable {
    case nowhere, section, presets, topLevel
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
  package var reach: Reach = .topLevel
  /// Its values from a settings file are added to those on the command line, rather than replaced by them.
  var addsUp: Bool = false
  /// Its one value is a list with commas, which a settings file may also write as a list.
  var hasCommas: Bool = false
  /// Whether a word is a valid value.
  var accepts: @Sendable (String) -> Bool = { _ in true }

  /// As the user knows it: `--limit` or `BOOK`.
  package var spelling: String { kind == .operand ? name : "--" + name }

  /// Its key in a settings file. An operand has one if it takes paths: `files` for `FILE...`.
  package var key: String? {
    guard reach != .nowhere else { return nil }
    guard kind == .operand else { return name }
    guard takesPaths else { return nil }
    return name.lowercased() + (isRepeated ? "s" : "")
  }

  var takesPaths: Bool { completion == .files || completion == .folders }

  /// The nearest of its choices to a word that is none of them.
  package func suggestion(for word: String) -> String? {
    guard case .words(let words) = completion else { return nil }
    return words.closest(to: word)
  }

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
