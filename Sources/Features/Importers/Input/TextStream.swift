import Books
import Glibc
import Platform

/// An input as clean UTF-8, whatever its compression, encoding and line ends.
///
/// Each chunk passes from the `GzipReader` through a `Transcoder`, unless it is UTF-8 already, and then through a
/// `TextCleaner`. The first chunk is read at once and kept as `head`, so that its format can be detected first.
final class TextStream {
  /// The start of the text, for detection. Reading starts with it, so a reader may mend it first.
  var head: [UInt8] = []
  /// The head is all that there is.
  private(set) var isShort: Bool = false

  private let source: GzipReader
  private var bytesRead: Int = 0
  /// Nil for UTF-8, and if the user named the encoding.
  private var detectedEncoding: String?
  private var transcoder: Transcoder?
  private var cleaner: TextCleaner = TextCleaner()
  private var hasGivenHead: Bool = false
  private var hasEnded: Bool = false

  static let byteOrderMark: [UInt8] = Array("\u{FEFF}".utf8)

  /// `first` is the chunk that was already taken from the source. Without an `encoding`, it is detected.
  init(_ source: GzipReader, first: [UInt8], encoding: String?) throws {
    self.source = source
    if encoding == nil { detectedEncoding = Encoding.name(of: first) }
    if let name = encoding ?? detectedEncoding { transcoder = Transcoder(from: name) }
    try readHead(first)
  }

  var progress: Double? { source.stored.progress }

  /// What the report says of text that was not UTF-8.
  var encodingNotice: String? {
    if let detectedEncoding, transcoder != nil {
      return "the text is not UTF-8 and was read as \(detectedEncoding); "
        + "if it looks wrong, name the encoding with --encoding"
    }
    let advice = "read as Windows-1252; if accents look wrong, name the encoding with --encoding"
    switch cleaner.tally.strayBytes {
    case 0: return nil
    case 1: return "1 byte is not UTF-8 and was \(advice)"
    case let count: return "\(count) bytes are not UTF-8 and were \(advice)"
    }
  }

  /// Appends the next piece of text, which may be empty. False at the end.
  func read(into buffer: inout [UInt8]) throws -> Bool {
    guard hasGivenHead else {
      hasGivenHead = true
      buffer += head
      return true
    }
    guard !hasEnded else { return false }
    try decode(try nextChunk(), into: &buffer)
    return true
  }

  /// `isClosed` is false for a last line that has no line end.
  func forEachLine(_ body: (UnsafeBufferPointer<UInt8>, _ number: Int, _ isClosed: Bool) throws -> Void) throws {
    var buffer: [UInt8] = []
    var number = 1
    // The buffer has no line feed before this index.
    var searched = 0
    while try read(into: &buffer) {
      var start = 0
      try buffer.withUnsafeBufferPointer { bytes in
        while let end = Self.nextLineFeed(in: bytes, from: searched) {
          try body(UnsafeBufferPointer(rebasing: bytes[start..<end]), number, true)
          number += 1
          start = end + 1
          searched = start
        }
      }
      buffer.removeFirst(start)
      searched = buffer.count
      guard buffer.count <= Limits.entryBytes else { throw Limits.lineTooLong(number) }
    }
    guard !buffer.isEmpty else { return }
    try buffer.withUnsafeBufferPointer { try body($0, number, false) }
  }

  private static func nextLineFeed(in bytes: UnsafeBufferPointer<UInt8>, from start: Int) -> Int? {
    guard let base = bytes.baseAddress else { return nil }
    guard let found = memchr(base + start, Int32(UInt8.lineFeed), bytes.count - start) else { return nil }
    return UnsafeRawPointer(found) - UnsafeRawPointer(base)
  }

  private func readHead(_ first: [UInt8]) throws {
    var text: [UInt8] = []
    try decode(first, into: &text)
    isShort = first.count < ByteStream.chunkSize
    if isShort, !hasEnded {
      try decode(try nextChunk(), into: &text)
    }

    var rest = text[...]
    while rest.starts(with: Self.byteOrderMark) {
      rest.removeFirst(Self.byteOrderMark.count)
    }
    head = Array(rest)
    if isShort { dropCodeFence() }
    if head.allSatisfy(\.isBlank) { try refuseBlankFile(startingWith: first) }
  }

  private func refuseBlankFile(startingWith bytes: [UInt8]) throws -> Never {
    if !bytes.isEmpty, bytes.allSatisfy({ $0 == 0 }) { throw Refusal("the file holds only zero bytes") }
    try ForeignFile.refuseText(head)
    if isShort { throw Refusal("the file is empty") }
    throw Refusal("the file starts with a long run of blanks")
  }

  /// Text copied from a web page or a chat may come with its Markdown fence. Line numbers stay as they are.
  private func dropCodeFence() {
    let fence = Array("```".utf8)
    guard head.starts(with: fence) else { return }
    head = Array(head.drop { $0 != .lineFeed })
    while let last = head.last, last.isBlank {
      head.removeLast()
    }
    if head.suffix(fence.count).elementsEqual(fence) { head.removeLast(fence.count) }
  }

  private func nextChunk() throws -> [UInt8] {
    let chunk = try source.nextChunk()
    bytesRead += chunk.count
    guard bytesRead <= Limits.mostUnpackedBytes(from: source.bytesUsed) else { throw Limits.expandsTooMuch }
    return chunk
  }

  /// An empty chunk marks the end.
  private func decode(_ chunk: [UInt8], into buffer: inout [UInt8]) throws {
    hasEnded = chunk.isEmpty
    let utf8 = try transcoder?.convert(chunk) ?? chunk
    cleaner.clean(utf8, isLast: hasEnded, into: &buffer)
  }
}
