import CUTF8Proc
import Platform

/// Makes a stream of bytes valid UTF-8 with no NULs, in which every line ends in a line feed.
///
/// A byte that is not UTF-8 is read as Windows-1252, as when one row was pasted in from an older file. So the bytes
/// `No\xEBl\r\n` become "Noël\n".
struct TextCleaner {
  /// What the text so far has held besides ASCII.
  struct Tally {
    /// Bytes that were not UTF-8.
    var strayBytes: Int = 0
    /// Characters that were valid UTF-8.
    var wideCharacters: Int = 0

    var isMostlyUTF8: Bool { strayBytes <= wideCharacters }
  }

  /// What to do at a byte that is not plain ASCII text.
  private enum Step {
    case keepCharacter(length: Int)
    case replaceByte
    /// The chunk ends within a character, or after a carriage return.
    case waitForMore
  }

  private(set) var tally: Tally = Tally()
  /// The end of the last chunk, which could not be judged without the next.
  private var pending: [UInt8] = []

  /// DOS programs end a file with this.
  private static let endOfFileMark: UInt8 = 0x1A
  private static let longestCharacter: Int = 4

  /// The tally of the start of a file.
  static func tally(of head: [UInt8]) -> Tally {
    var cleaner = TextCleaner()
    var text: [UInt8] = []
    cleaner.clean(head, isLast: head.count < ByteStream.chunkSize, into: &text)
    return cleaner.tally
  }

  mutating func clean(_ chunk: [UInt8], isLast: Bool, into output: inout [UInt8]) {
    let input = pending.isEmpty ? chunk : pending + chunk
    pending = []
    input.withUnsafeBufferPointer { clean($0, isLast: isLast, into: &output) }
  }

  private mutating func clean(_ bytes: UnsafeBufferPointer<UInt8>, isLast: Bool, into output: inout [UInt8]) {
    // The bytes from `start` up to `index` are good, and are copied in one go.
    var start = 0
    var index = Self.endOfPlainText(in: bytes, from: 0)
    while index < bytes.count {
      switch Self.step(in: bytes, at: index, isLast: isLast) {
      case .keepCharacter(let length):
        tally.wideCharacters += 1
        index += length
      case .replaceByte:
        output += UnsafeBufferPointer(rebasing: bytes[start..<index])
        appendReplacement(in: bytes, at: index, to: &output)
        index += 1
        start = index
      case .waitForMore:
        output += UnsafeBufferPointer(rebasing: bytes[start..<index])
        pending = Array(bytes[index...])
        return
      }
      index = Self.endOfPlainText(in: bytes, from: index)
    }
    output += UnsafeBufferPointer(rebasing: bytes[start...])
  }

  private static func step(in bytes: UnsafeBufferPointer<UInt8>, at index: Int, isLast: Bool) -> Step {
    let bytesLeft = bytes.count - index
    if UTF8.isASCII(bytes[index]) {
      let mayPrecedeLineFeed = bytes[index] == .carriageReturn && bytesLeft == 1 && !isLast
      return mayPrecedeLineFeed ? .waitForMore : .replaceByte
    }

    var scalar: Int32 = 0
    let length = utf8proc_iterate(bytes.baseAddress?.advanced(by: index), bytesLeft, &scalar)
    if length > 0 { return .keepCharacter(length: length) }
    let mayBeCutShort = bytesLeft < longestCharacter && !isLast
    return mayBeCutShort ? .waitForMore : .replaceByte
  }

  /// A NUL, an end-of-file mark, and the carriage return before a line feed are replaced by nothing.
  private mutating func appendReplacement(
    in bytes: UnsafeBufferPointer<UInt8>, at index: Int, to output: inout [UInt8]
  ) {
    let byte = bytes[index]
    if byte == .carriageReturn {
      let precedesLineFeed = index + 1 < bytes.count && bytes[index + 1] == .lineFeed
      if !precedesLineFeed { output.append(.lineFeed) }
    } else if !UTF8.isASCII(byte) {
      output += Encoding.windows1252Scalar(byte).utf8
      tally.strayBytes += 1
    }
  }

  /// The index of the next NUL, carriage return, end-of-file mark or byte beyond ASCII.
  private static func endOfPlainText(in bytes: UnsafeBufferPointer<UInt8>, from start: Int) -> Int {
    var index = start
    while index < bytes.count {
      if index + 8 <= bytes.count {
        let printable = printableCount(inEightOf: bytes, at: index)
        index += printable
        if printable == 8 { continue }
      }
      let byte = bytes[index]
      if byte == 0 || byte == .carriageReturn || byte == endOfFileMark || !UTF8.isASCII(byte) { break }
      index += 1
    }
    return index
  }

  /// How many of the next eight bytes are printable ASCII, before the first that is not. All are tested at once.
  private static func printableCount(inEightOf bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Int {
    let spaces: UInt64 = 0x2020_2020_2020_2020
    let topBits: UInt64 = 0x8080_8080_8080_8080
    let word = UnsafeRawBufferPointer(bytes).loadUnaligned(fromByteOffset: index, as: UInt64.self)
    // A byte beyond ASCII has its top bit set. A control code gets it when a space is subtracted.
    let marks = (word | (word &- spaces)) & topBits
    return marks.littleEndian.trailingZeroBitCount / 8
  }
}
