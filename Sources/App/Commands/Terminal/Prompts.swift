import Arguments

/// Questions to the user. They go to standard error, and the answers come from standard input.
extension Context {
  /// The flag of every command that calls `confirm`.
  static let yes = Option.flag("yes", short: "y", "Go ahead without asking").reaching(.section)

  private static let longestAnswer: Int = 100

  /// Asks a question, unless `--yes` was given, and throws if the answer is not yes.
  ///
  /// `table` shows what the question is about, even where results are not shown.
  func confirm(_ question: Text, about table: Table? = nil) throws {
    if let table { print(table) }
    guard !self[Self.yes] else { return }
    if let table, !showsText {
      table.forEachLine(fitting: messages.terminal.width) { printMessage($0) }
    }

    printMessage("\(question) [y/N] ", terminator: "")
    guard let answer = readAnswer() else {
      throw CommandError.failed("no answer, so nothing was changed; --yes goes ahead unasked")
    }
    guard ["y", "yes"].contains(answer.lowercased()) else {
      throw CommandError.failed("nothing was changed")
    }
  }

  /// Waits for one of some lower-case keys, without Return. Nil means Ctrl-C, Ctrl-D or the end of the input.
  func askKey(_ question: Text, among keys: String) -> Character? {
    Keyboard.withSingleKeys {
      printMessage("\(question) ", terminator: "")
      while let byte = Keyboard.readByte(), byte != Keyboard.controlC, byte != Keyboard.controlD {
        let typed = String(Unicode.Scalar(byte)).lowercased()
        guard let key = keys.first(where: { String($0) == typed }) else { continue }
        printMessage("\(key)")
        return key
      }
      printMessage("")
      return nil
    }
  }

  /// A line of input without its spaces and control characters, or nil if there is no input at all.
  private func readAnswer() -> String? {
    var answer: [UInt8] = []
    var byte = Keyboard.readByte()
    let wasAnswered = byte != nil
    while let typed = byte, typed != UInt8(ascii: "\n"), answer.count < Self.longestAnswer {
      if typed > UInt8(ascii: " ") { answer.append(typed) }
      byte = Keyboard.readByte()
    }

    // End the question's line, unless the terminal has echoed a Return.
    if byte == nil || !Keyboard.isTerminal { printMessage("") }
    guard wasAnswered else { return nil }
    return String(decoding: answer, as: UTF8.self)
  }
}
