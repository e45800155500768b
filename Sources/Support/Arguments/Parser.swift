extension Usage {
  /// Reads the words after the program's name. Options may come anywhere before a `--`.
  package func parse(_ words: [String]) throws(UsageError) -> Invocation {
    let invocation = try read(words)
    try invocation.checkWhole()
    return invocation
  }

  /// Like `parse`, for words to which settings are still to be added.
  package func read(_ words: [String]) throws(UsageError) -> Invocation {
    var parser = Parser(rest: words[...], invocation: Invocation(path: CommandPath(self)))
    return try parser.parse()
  }
}

/// Reads a command line from left to right.
///
/// In `tool -v copy a --count 3 b`, each option is checked and stored as it comes, and `copy` moves the parser down to
/// that subcommand. The operands `a` and `b` are only collected, and are assigned to their parameters at the end, when
/// their number is known.
private struct Parser {
  /// The words that have not been read yet.
  var rest: ArraySlice<String>
  var invocation: Invocation
  var operands: [String] = []

  private var path: CommandPath { invocation.path }

  mutating func parse() throws(UsageError) -> Invocation {
    try readWords()
    if invocation.wantsHelp {
      try enterCommandsNamedAfterHelp()
      return invocation
    }

    if let child = path.defaultChild {
      invocation.path = child
    }
    try assignOperands()
    return invocation
  }

  /// Reads to the end of the line, or to the first request for help.
  private mutating func readWords() throws(UsageError) {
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
  }

  /// `help remote add` asks for the help of `remote add`.
  private mutating func enterCommandsNamedAfterHelp() throws(UsageError) {
    for word in rest {
      guard !looksLikeOption(word), !path.children.isEmpty else { return }
      try enter(word)
    }
  }

  /// A lone dash and a negative number are operands.
  private func looksLikeOption(_ word: String) -> Bool {
    guard word.first == "-", let second = word.dropFirst().first else { return false }
    return !second.isNumber
  }

  /// Moves down to a subcommand.
  private mutating func enter(_ name: String) throws(UsageError) {
    guard let child = path.child(name) else {
      throw error(.unknownCommand(name, suggestion: suggestedCommand(for: name)))
    }
    invocation.path = child
  }

  private func suggestedCommand(for name: String) -> String? {
    let commands = path.command.subcommands
    if let command = commands.first(where: { $0.synonyms.contains(name) }) { return command.name }
    return commands.map(\.name).closest(to: name)
  }

  private func option(spelled spelling: String) -> Declaration? {
    path.options.first { $0.spelling == spelling || $0.shortSpelling == spelling }
  }

  private mutating func readOption(_ word: String) throws(UsageError) {
    let (spelling, attachedValue) = splitAtEqualsSign(word)
    // An option that this command lacks may belong to its default subcommand.
    if option(spelled: spelling) == nil, flag(turnedOffBy: spelling) == nil, let child = path.defaultChild {
      invocation.path = child
    }
    guard let option = option(spelled: spelling) else {
      guard let flag = flag(turnedOffBy: spelling), attachedValue == nil else {
        let suggestion = path.options.map(\.spelling).closest(to: spelling)
        throw error(.unknownOption(spelling, suggestion: suggestion))
      }
      invocation.words[flag.name] = []
      return
    }

    if option.kind == .flag {
      try read(flag: option, value: attachedValue)
      return
    }

    guard option.isRepeated || !invocation.has(option) else { throw error(.repeated(option: option.spelling)) }
    let value = attachedValue ?? takeValue()
    guard let value else {
      throw error(.missingValue(option: option.spelling, expectation: option.expectation))
    }
    try store(value, for: option)
  }

  /// `--no-stars` turns off `--stars`, which a settings file may have turned on.
  private func flag(turnedOffBy spelling: String) -> Declaration? {
    path.settable.first { $0.kind == .flag && "--no-" + $0.name == spelling }
  }

  /// `--stars=false` turns it off too.
  private mutating func read(flag: Declaration, value: String?) throws(UsageError) {
    guard let isOn = Setting.switchState(value ?? "true") else { throw error(.unwantedValue(option: flag.spelling)) }
    invocation.words[flag.name] = isOn ? [""] : []
    invocation.wantsHelp = invocation.has(CommandPath.help) || invocation.wantsAllHelp
  }

  /// Splits `--limit=5`. It works on scalars, so that a value which starts with an accent does not hide the sign.
  private func splitAtEqualsSign(_ word: String) -> (spelling: String, value: String?) {
    let scalars = word.unicodeScalars
    guard let equals = scalars.firstIndex(of: "=") else { return (word, nil) }
    let spelling = String(scalars[..<equals])
    let value = String(scalars[equals...].dropFirst())
    return (spelling, value)
  }

  /// The next word, unless it is one of this command's options: then the value was forgotten.
  private mutating func takeValue() -> String? {
    guard let word = rest.first, option(spelled: word) == nil else { return nil }
    return rest.popFirst()
  }

  private mutating func store(_ word: String, for parameter: Declaration) throws(UsageError) {
    guard parameter.accepts(word) else {
      let suggestion = parameter.suggestion(for: word)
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
      let reservedCount = declared.count(where: \.isRequired)
      let leastCount = operand.isRequired ? 1 : 0
      let availableCount = max(words.count - reservedCount, leastCount)
      let mostCount = operand.isRepeated ? Int.max : 1

      let taken = words.prefix(min(availableCount, mostCount))
      for word in taken {
        try store(word, for: operand)
      }
      words = words.dropFirst(taken.count)
    }
    if let word = words.first { throw error(.extraOperand(word)) }
  }

  private func error(_ problem: UsageError.Problem) -> UsageError {
    UsageError(command: path.fullName, problem: problem)
  }
}
