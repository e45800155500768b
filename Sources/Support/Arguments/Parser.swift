extension Usage {
  /// Reads the words after the program's name. Options may come anywhere before a `--`.
  package func parse(_ words: [String]) throws(UsageError) -> Invocation {
    var parser = Parser(rest: words[...], invocation: Invocation(path: CommandPath(self)))
    return try parser.parse()
  }
}

private struct Parser {
  var rest: ArraySlice<String>
  var invocation: Invocation
  var operands: [String] = []

  private var path: CommandPath { invocation.path }

  mutating func parse() throws(UsageError) -> Invocation {
    var optionsHaveEnded = false
    while !invocation.wantsHelp, let word = rest.popFirst() {
      if word == "--", !optionsHaveEnded {
        optionsHaveEnded = true
      } else if !optionsHaveEnded, looksLikeOption(word) {
        try readOption(word)
      } else if path.command.subcommands.isEmpty {
        operands.append(word)
      } else if word == "help" {
        invocation.wantsHelp = true
      } else {
        try enter(word)
      }
    }
    if invocation.wantsHelp {
      for name in rest.prefix(while: { !looksLikeOption($0) }) where !path.children.isEmpty { try enter(name) }
      return invocation
    }
    invocation.path = path.defaultChild ?? path
    try assignOperands()
    try checkCombination()
    return invocation
  }

  /// A lone dash and a negative number are operands.
  private func looksLikeOption(_ word: String) -> Bool {
    word.first == "-" && word.dropFirst().first.map { !$0.isNumber } == true
  }

  private mutating func enter(_ name: String) throws(UsageError) {
    guard let child = path.child(name) else {
      let known = path.command.subcommands
      let suggestion = known.first { $0.synonyms.contains(name) }?.name ?? known.map(\.name).closest(to: name)
      throw error(.unknownCommand(name, suggestion: suggestion))
    }
    invocation.path = child
  }

  private func option(spelled spelling: String, in path: CommandPath) -> Declaration? {
    path.options.first { $0.spelling == spelling || $0.short.map { "-\($0)" } == spelling }
  }

  private mutating func readOption(_ word: String) throws(UsageError) {
    let scalars = word.unicodeScalars
    let equals = scalars.firstIndex(of: "=")
    let spelling = String(scalars[..<(equals ?? scalars.endIndex)])
    let attached = equals.map { String(scalars[$0...].dropFirst()) }
    if option(spelled: spelling, in: path) == nil, let child = path.defaultChild { invocation.path = child }
    guard let option = option(spelled: spelling, in: path) else {
      throw error(.unknownOption(spelling, suggestion: path.options.map(\.spelling).closest(to: spelling)))
    }
    if option.kind == .flag {
      guard attached == nil else { throw error(.unwantedValue(option: option.spelling)) }
      invocation.words[option.name] = [""]
      invocation.wantsHelp = option.name == CommandPath.help.name
      return
    }
    guard option.isRepeated || !invocation.has(option) else { throw error(.repeated(option: option.spelling)) }
    guard let value = attached ?? takeValue() else {
      throw error(.missingValue(option: option.spelling, expectation: option.expectation))
    }
    try store(value, for: option)
  }

  /// The next word, unless it is one of this command's options: then the value was forgotten.
  private mutating func takeValue() -> String? {
    guard let word = rest.first, option(spelled: word, in: path) == nil else { return nil }
    return rest.popFirst()
  }

  private mutating func store(_ word: String, for parameter: Declaration) throws(UsageError) {
    guard parameter.accepts(word) else {
      var suggestion: String?
      if case .words(let words) = parameter.completion { suggestion = words.closest(to: word) }
      throw error(
        .invalidValue(word, parameter: parameter.spelling, expectation: parameter.expectation, suggestion: suggestion))
    }
    invocation.words[parameter.name, default: []].append(word)
  }

  /// Each operand takes what it can while leaving a word for every required one after it.
  private mutating func assignOperands() throws(UsageError) {
    var words = operands[...]
    var declared = path.command.operands[...]
    while let operand = declared.popFirst() {
      let spare = max(words.count - declared.count(where: \.isRequired), operand.isRequired ? 1 : 0)
      let taken = words.prefix(operand.isRepeated ? spare : min(spare, 1))
      for word in taken { try store(word, for: operand) }
      words = words.dropFirst(taken.count)
    }
    if let word = words.first { throw error(.extraOperand(word)) }
  }

  private func checkCombination() throws(UsageError) {
    if let missing = (path.command.operands + path.options).first(where: { $0.isRequired && !invocation.has($0) }) {
      throw error(.missing(parameter: missing.signature))
    }
    for options in path.command.exclusive {
      let given = options.filter(invocation.has)
      guard given.count < 2 else { throw error(.conflict(given.map(\.spelling))) }
    }
  }

  private func error(_ problem: UsageError.Problem) -> UsageError {
    UsageError(command: path.fullName, problem: problem)
  }
}
