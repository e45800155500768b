import Glibc
import Platform

/// Buffered standard output. After a failed write the rest is dropped, so a command is never stopped halfway.
final class Output {
  /// A write to standard output that failed.
  struct Failure: Error, CustomStringConvertible {
    let cause: FileError
    var description: String { cause.description }
  }

  private static let bufferSize: Int = 1 << 16

  let terminal: Terminal = Terminal(STDOUT_FILENO)
  private var buffer: [UInt8] = []
  private var failure: Failure?

  var isClosedPipe: Bool { failure?.cause.code == EPIPE }

  func print(_ line: Text) {
    line.render(into: &buffer, inColor: terminal.hasColor)
    append(CollectionOfOne(UInt8(ascii: "\n")))
  }

  func append(_ bytes: some Sequence<UInt8>) {
    buffer.append(contentsOf: bytes)
    if buffer.count >= Self.bufferSize { flush() }
  }

  /// For long streams, which should stop as soon as nobody is reading.
  func write(_ bytes: some Sequence<UInt8>) throws(Failure) {
    append(bytes)
    try check()
  }

  /// Throws if any earlier write failed.
  func check() throws(Failure) {
    if let failure { throw failure }
  }

  func flush() {
    defer { buffer.removeAll(keepingCapacity: true) }
    guard failure == nil else { return }
    buffer.withUnsafeBytes { bytes in
      do throws(FileError) {
        try Files.write(bytes, to: STDOUT_FILENO, named: "standard output")
      } catch {
        failure = Failure(cause: error)
      }
    }
  }
}
