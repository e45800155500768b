import Glibc
import Platform
import Synchronization

/// Standard error, whose last line can be a status that the next message replaces. Any thread may use it.
final class Messages: Sendable {
  let terminal: Terminal = Terminal(STDERR_FILENO)
  private let showsStatus: Mutex<Bool> = Mutex(false)

  func print(_ text: Text, terminator: String = "\n") { write(text, terminator: terminator, isStatus: false) }

  /// Empty text removes the status.
  func setStatus(_ text: Text) {
    if terminal.isInteractive { write(text, terminator: "", isStatus: !text.isEmpty) }
  }

  private func write(_ text: Text, terminator: String, isStatus: Bool) {
    showsStatus.withLock { showsStatus in
      var bytes: [UInt8] = showsStatus ? Array("\r\u{1B}[K".utf8) : []
      text.render(into: &bytes, inColor: terminal.hasColor)
      bytes += terminator.utf8
      showsStatus = isStatus
      // There is nowhere left to report a failure.
      bytes.withUnsafeBytes { try? Files.write($0, to: STDERR_FILENO, named: "standard error") }
    }
  }
}
