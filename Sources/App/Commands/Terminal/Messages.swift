import Glibc
import Platform
import Synchronization

/// Standard error, whose last line can be a status that the next message replaces. Any thread may use it.
final class Messages: Sendable {
  private static let eraseLine: String = "\r\u{1B}[K"

  let terminal: Terminal = Terminal(STDERR_FILENO)
  private let showsStatus: Mutex<Bool> = Mutex(false)

  func print(_ text: Text, terminator: String = "\n") { write(text, terminator: terminator, isStatus: false) }

  /// The error that ends a command.
  func printError(_ error: any Error) {
    print("\("shelfie:", .red) \(lines: String(describing: error).withoutSecrets)")
  }

  /// Empty text removes the status.
  func setStatus(_ text: Text) {
    if terminal.isInteractive { write(text, terminator: "", isStatus: !text.isEmpty) }
  }

  private func write(_ text: Text, terminator: String, isStatus: Bool) {
    showsStatus.withLock { showsStatus in
      var bytes: [UInt8] = []
      if showsStatus { bytes += Self.eraseLine.utf8 }
      text.render(into: &bytes, inColor: terminal.hasColor)
      bytes += terminator.utf8
      showsStatus = isStatus
      // There is nowhere left to report a failure.
      bytes.withUnsafeBytes { try? Files.write($0, to: STDERR_FILENO, named: "standard error") }
    }
  }
}
