import Books
import Platform

/// The texts that the cells of an Excel workbook refer to by number.
final class SharedStrings: XMLHandler {
  /// All in a row, which takes a third of the memory of separate strings.
  private var bytes: [UInt8] = []
  private var ends: [UInt32] = []
  private var runs: TextRuns = TextRuns()

  init(_ member: ZipArchive.Member?) throws {
    if let member { try XMLScanner.scan(member, to: self) }
  }

  subscript(number: Int) -> String? {
    guard ends.indices.contains(number) else { return nil }
    let start = number == 0 ? 0 : Int(ends[number - 1])
    return bytes.withUnsafeBufferPointer { TextRuns.text(of: $0[start..<Int(ends[number])]) }
  }

  func begin(_ tag: XMLTag) { runs.begin(tag.name) }

  func add(text: UnsafeBufferPointer<UInt8>) throws {
    guard runs.isInText else { return }
    bytes += text
    try checkSize()
  }

  func end(_ name: XMLName) throws {
    runs.end(name)
    guard "si" ~= name else { return }
    ends.append(UInt32(bytes.count))
    try checkSize()
  }

  private func checkSize() throws {
    guard bytes.count + 4 * ends.count > Limits.heldWhole else { return }
    throw Refusal("the workbook has more than the limit of \(Limits.spelled(Limits.heldWhole)) of different texts")
  }
}

/// Follows the runs of Excel's rich text, without the reading aids that Japanese text carries.
struct TextRuns {
  private(set) var isInText: Bool = false
  private var isPhonetic: Bool = false

  mutating func begin(_ name: XMLName) {
    if "t" ~= name { isInText = !isPhonetic } else if "rPh" ~= name { isPhonetic = true }
  }

  mutating func end(_ name: XMLName) {
    isInText = false
    if "rPh" ~= name { isPhonetic = false }
  }

  /// Excel writes a character that XML forbids as "_x000B_", and a carriage return too.
  static func text(of bytes: Slice<UnsafeBufferPointer<UInt8>>) -> String {
    let text = String(utf8: bytes.stripped)
    guard text.includes("_x0") else { return text.withLineFeeds }
    var (plain, rest) = ([UInt8](), bytes)
    while let byte = rest.first {
      let isEscape = rest.starts(with: "_x00".utf8) && rest.dropFirst(6).first == UInt8(ascii: "_")
      let code = isEscape ? UInt8(String(decoding: rest.dropFirst(4).prefix(2), as: UTF8.self), radix: 16) : nil
      let isKnown = code.map { $0 < 128 } == true
      plain.append(code.map { !isKnown ? byte : $0 < 32 && $0 != 10 && $0 != 13 ? 32 : $0 } ?? byte)
      rest = rest.dropFirst(isKnown ? 7 : 1)
    }
    return String(decoding: plain, as: UTF8.self).withLineFeeds.stripped
  }
}
