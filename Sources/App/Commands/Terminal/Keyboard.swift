import Glibc

/// Standard input, a byte at a time.
enum Keyboard {
  static let controlC: UInt8 = 3
  static let controlD: UInt8 = 4

  /// Answers may be piped in, but a pipe that stays silent must not make the command hang.
  private static let pipeTimeoutMilliseconds: Int32 = 2000
  private static let noTimeout: Int32 = -1

  static var isTerminal: Bool { isatty(STDIN_FILENO) == 1 }

  /// Nil at the end of the input, or when a pipe stays silent.
  static func readByte() -> UInt8? {
    let timeout = isTerminal ? noTimeout : pipeTimeoutMilliseconds
    var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    guard poll(&input, 1, timeout) > 0 else { return nil }

    var byte: UInt8 = 0
    guard read(STDIN_FILENO, &byte, 1) == 1 else { return nil }
    return byte
  }

  /// Runs `body` while keys arrive without Return and without echo.
  ///
  /// Ctrl-C arrives as a key meanwhile, so the terminal is always put back as it was.
  static func withSingleKeys<Result>(_ body: () -> Result) -> Result {
    var original = termios()
    guard tcgetattr(STDIN_FILENO, &original) == 0 else { return body() }
    var single = original
    single.c_lflag &= ~tcflag_t(ICANON | ECHO | ISIG)
    tcsetattr(STDIN_FILENO, TCSANOW, &single)
    defer { tcsetattr(STDIN_FILENO, TCSANOW, &original) }
    return body()
  }
}
