import Glibc

/// What the far end of a file descriptor can show.
struct Terminal: Sendable {
  let isTerminal: Bool
  /// Whether the cursor can be moved.
  let isInteractive: Bool
  let hasColor: Bool
  /// In columns; nil for a file or a pipe, where lines are never cut.
  let width: Int?

  init(_ descriptor: Int32) {
    isTerminal = isatty(descriptor) == 1
    isInteractive = isTerminal && environment("TERM") != "dumb"
    hasColor = isInteractive && environment("NO_COLOR") == nil
    var size = winsize()
    let measured = ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
    width = isTerminal ? min(max(measured ?? environment("COLUMNS").flatMap { Int($0) } ?? 80, 20), 1000) : nil
  }
}
