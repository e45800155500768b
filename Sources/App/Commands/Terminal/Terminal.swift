import Glibc

/// What the far end of a file descriptor can show.
struct Terminal: Sendable {
  /// The width to assume when it is not known.
  static let defaultWidth: Int = 80
  private static let leastWidth: Int = 20
  private static let greatestWidth: Int = 1000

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
    if isTerminal {
      width = min(max(Self.reportedWidth(of: descriptor), Self.leastWidth), Self.greatestWidth)
    } else {
      width = nil
    }
  }

  private static func reportedWidth(of descriptor: Int32) -> Int {
    var size = winsize()
    if ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0 { return Int(size.ws_col) }
    if let setting = environment("COLUMNS"), let columns = Int(setting) { return columns }
    return defaultWidth
  }
}
