/// A command line that has been checked against its declarations.
package struct Invocation: Sendable {
  package internal(set) var path: CommandPath
  /// When set, required parameters may be missing.
  package internal(set) var wantsHelp: Bool = false
  /// The words that were given for each parameter, by its name. A flag that was given has one empty word.
  var words: [String: [String]] = [:]

  /// The value of a parameter. Asking for a required one that the command does not declare is a programming error.
  package subscript<Value>(parameter: Parameter<Value>) -> Value {
    let given = words[parameter.declaration.name] ?? []
    guard let value = parameter.read(given) else {
      preconditionFailure("\(path.fullName) does not declare \(parameter.declaration.spelling)")
    }
    return value
  }

  /// Whether the parameter was given.
  package func has(_ declaration: Declaration) -> Bool { words[declaration.name] != nil }
}
