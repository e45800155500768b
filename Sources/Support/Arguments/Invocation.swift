/// A command line that has been checked against its declarations.
package struct Invocation: Sendable {
  package internal(set) var path: CommandPath
  /// When set, required parameters may be missing.
  package internal(set) var wantsHelp: Bool = false
  var words: [String: [String]] = [:]

  package subscript<Value>(parameter: Parameter<Value>) -> Value {
    guard let value = parameter.read(words[parameter.declaration.name] ?? []) else {
      preconditionFailure("\(path.fullName) does not declare \(parameter.declaration.spelling)")
    }
    return value
  }

  package func has(_ declaration: Declaration) -> Bool { words[declaration.name] != nil }
}
