import Books
import Platform

/// The texts that the cells of an Excel workbook refer to by number.
final class SharedStrings: XMLHandler {
  /// All the texts end to end, which takes a third of the memory of separate strings.
  private var bytes: [UInt8] = []
  /// Where each text ends in `bytes`.
  private var ends: [UInt32] = []
  private var runs: TextRuns = TextRuns()

  /// `member` is nil for a workbook that has no shared strings.
  init(_ member: ZipArchive.Member?) throws {
    guard let member else { return }
    try XMLScanner.scan(member, to: self)
  }

  subscript(number: Int) -> String? {
    guard ends.indices.contains(number) else { return nil }

    let start = number == 0 ? 0 : Int(ends[number - 1])
    let end = Int(ends[number])
    return bytes.withUnsafeBufferPointer { TextRuns.text(of: $0[start..<end]) }
  }

  func begin(_ tag: XMLTag) {
    runs.begin(tag.name)
  }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    guard runs.isInText else { return }
    bytes += text
    try checkSize()
  }

  func end(_ name: XMLName) throws {
    runs.end(name)

    // Each text is one `si` element.
    guard name.matches("si") else { return }
    ends.append(UInt32(bytes.count))
    try checkSize()
  }

  private func checkSize() throws {
    let size = bytes.count + MemoryLayout<UInt32>.size * ends.count
    guard size > Limits.mostBytesInMemory else { return }
    throw Refusal(
      "the workbook has more than the limit of \(Limits.spelled(Limits.mostBytesInMemory)) of different texts")
  }
}
