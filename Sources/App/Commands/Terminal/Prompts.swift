import Arguments
import Glibc

extension Context {
  /// The flag of every command that calls `confirm`.
  static let yes = Option.flag("yes", short: "y", "Go ahead without asking")

  /// Asks a question, unless `--yes` was given, and throws if the answer is not yes.
  ///
  /// `table` shows what is at stake, even where results are not shown.
  func confirm(_ question: Text, about table: Table? = nil) throws {
    if let table { print(table) }
    guard !self[Self.yes] else { return }
    if !showsText { table?.forEachLine(fitting: messages.terminal.width) { tell($0) } }
    tell("\(question) [y/N] ", terminator: "")
    var answer: [UInt8] = []
    var byte = Keyboard.readByte()
    let wasAnswered = byte != nil
    while let typed = byte, typed != UInt8(ascii: "\n"), answer.count < 100 {
      if typed > UInt8(ascii: " ") { answer.append(typed) }
      byte = Keyboard.readByte()
    }
    if byte == nil || !Keyboard.isTerminal { tell("") }
    guard wasAnswered else { throw CommandError.failed("no answer, so nothing was changed; --yes goes ahead unasked") }
    guard ["y", "yes"].contains(String(decoding: answer, as: UTF8.self).lowercased()) else {
      throw CommandError.failed("nothing was changed")
    }
  }

  /// Waits for one of some lower-case keys, without Return. Nil means Ctrl-C, Ctrl-D or the end of the input.
  func askKey(_ question: Text, among keys: String) -> Character? {
    Keyboard.withSingleKeys {
      tell("\(question) ", terminator: "")
      while let byte = Keyboard.readByte(), byte != Keyboard.controlC, byte != Keyboard.controlD {
        guard let key = keys.first(where: { String($0) == String(Unicode.Scalar(byte)).lowercased() }) else { continue }
        tell("\(key)")
        return key
      }
      tell("")
      return nil
    }
  }
}

/// Standard input, a byte at a time.
enum Keyboard {
  static let controlC: UInt8 = 3
  static let controlD: UInt8 = 4

  static var isTerminal: Bool { isatty(STDIN_FILENO) == 1 }

  /// Answers may be piped in, but a pipe that stays silent must not make the command hang.
  fileprivate static func readByte() -> UInt8? {
    var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    var byte: UInt8 = 0
    return poll(&input, 1, isTerminal ? -1 : 2000) > 0 && read(STDIN_FILENO, &byte, 1) == 1 ? byte : nil
  }

  /// Ctrl-C arrives as a key meanwhile, so the terminal is always put back as it was.
  fileprivate static func withSingleKeys<Result>(_ body: () -> Result) -> Result {
    var original = termios()
    guard tcgetattr(STDIN_FILENO, &original) == 0 else { return body() }
    var single = original
    single.c_lflag &= ~tcflag_t(ICANON | ECHO | ISIG)
    tcsetattr(STDIN_FILENO, TCSANOW, &single)
    defer { tcsetattr(STDIN_FILENO, TCSANOW, &original) }
    return body()
  }
}
