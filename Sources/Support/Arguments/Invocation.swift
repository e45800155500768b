/// A command line that has been checked against its declarations.
package struct Invocation: Sendable {
  package internal(set) var path: CommandPath
  /// When set, required parameters may be missing.
  package internal(set) var wantsHelp: Bool = false
  /// The words that were given for each parameter, by its name. A flag that was given has one empty word, and
  /// one that was turned off has none.
  var words: [String: [String]] = [:]
  /// Where the words came from, for those that were not typed.
  var origins: [String: String] = [:]
  /// The words of the strongest setting for each parameter, whether or not others were typed.
  var wordsOfSettings: [String: [String]] = [:]

  package var wantsAllHelp: Bool { has(CommandPath.helpAll) }

  /// The value of a parameter. Asking for a required one that the command does not declare is a programming error.
  package subscript<Value>(parameter: Parameter<Value>) -> Value {
    let given = words[parameter.declaration.name] ?? []
    guard let value = parameter.read(given) else {
      preconditionFailure("\(path.fullName) does not declare \(parameter.declaration.spelling)")
    }
    return value
  }

  /// The value that the settings give a parameter, whatever was typed.
  package func setting<Value>(for parameter: Parameter<Value?>) -> Value? {
    let given = wordsOfSettings[parameter.declaration.name] ?? []
    return parameter.read(given) ?? nil
  }

  /// Whether the parameter was given.
  package func has(_ declaration: Declaration) -> Bool { words[declaration.name]?.isEmpty == false }

  /// Whether it was given on the command line itself.
  package func hasTyped(_ declaration: Declaration) -> Bool { has(declaration) && origins[declaration.name] == nil }

  /// Goes on as if the parameter had not been given.
  package mutating func drop(_ declaration: Declaration) { words[declaration.name] = nil }

  /// Throws if a required parameter is missing, or two exclude each other.
  package func checkWhole() throws(UsageError) {
    guard !wantsHelp else { return }

    for parameter in path.command.operands + path.options where parameter.isRequired && !has(parameter) {
      throw UsageError(command: path.fullName, problem: .missing(parameter: parameter.signature))
    }
    for options in path.command.exclusive {
      let given = options.filter(has).map { option in
        guard let origin = origins[option.name] else { return option.spelling }
        return "\(option.name) (\(origin))"
      }
      guard given.count < 2 else { throw UsageError(command: path.fullName, problem: .conflict(given)) }
    }
  }
}
