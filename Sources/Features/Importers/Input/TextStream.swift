import Books
import Glibc
import Platform

/// An input as clean UTF-8, whatever its compression, encoding and line ends.
final class TextStream {
  /// The start of the text, for detection. Reading starts with it, so a reader may mend it first.
  var head: [UInt8] = []
  /// The head is all that there is.
  private(set) var isShort: Bool = false

  private let source: GzipReader
  private var bytesRead: Int = 0
  private let encoding: Encoding
  private let transcoder: Transcoder?
  private var cleaner: TextCleaner
  private var hasGivenHead: Bool = false
  private var hasEnded: Bool = false

  /// `first` is the chunk that was already taken from the source.
  init(_ source: GzipReader, first: [UInt8], encoding name: String?) throws {
    self.source = source
    encoding = try name.map(Encoding.named) ?? Self.encoding(of: first)
    switch encoding {
    case .named(let name), .guessed(let name): transcoder = Transcoder(from: name)
    case .utf8, .windows1252: transcoder = nil
    }
    cleaner = TextCleaner(isWindows1252: encoding == .windows1252)
    try readHead(first)
  }

  var progress: Double? { source.stored.progress }

  var encodingNotice: String? {
    if case .guessed(let name) = encoding, transcoder != nil {
      return "the text is not UTF-8 and was read as \(name); if it looks wrong, name the encoding with --encoding"
    }
    guard cleaner.legacyBytes > 0 else { return nil }
    let what =
      cleaner.legacyBytes == 1 ? "1 byte is not UTF-8 and was" : "\(cleaner.legacyBytes) bytes are not UTF-8 and were"
    return what + " read as Windows-1252; if accents look wrong, name the encoding with --encoding"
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
    var (number, searched) = (1, 0)
    while try read(into: &buffer) {
      var start = 0
      try buffer.withUnsafeBufferPointer { bytes in
        while let base = bytes.baseAddress, let found = memchr(base + searched, 10, bytes.count - searched) {
          let end = UnsafeRawPointer(found) - UnsafeRawPointer(base)
          try body(UnsafeBufferPointer(rebasing: bytes[start..<end]), number, true)
          (start, searched, number) = (end + 1, end + 1, number + 1)
        }
      }
      buffer.removeFirst(start)
      searched = buffer.count
      guard buffer.count <= Limits.entryBytes else { throw Limits.lineTooLong(number) }
    }
    if !buffer.isEmpty { try buffer.withUnsafeBufferPointer { try body($0, number, false) } }
  }

  /// Binary data has no encoding to ask for, so it is named first.
  private static func encoding(of head: [UInt8]) throws -> Encoding {
    do {
      return try Encoding(of: head)
    } catch {
      try ForeignFile.refuseText(head)
      throw error
    }
  }

  private func readHead(_ first: [UInt8]) throws {
    var text: [UInt8] = []
    try decode(first, into: &text)
    isShort = first.count < ByteStream.chunkSize
    if isShort, !hasEnded { try decode(try nextChunk(), into: &text) }
    var start = 0
    while text[start...].starts(with: "\u{FEFF}".utf8) { start += 3 }
    head = Array(text[start...])
    if isShort { dropCodeFence() }
    guard head.allSatisfy({ $0 <= 32 }) else { return }
    if first.allSatisfy({ $0 == 0 }), !first.isEmpty { throw Refusal("the file holds only zero bytes") }
    try ForeignFile.refuseText(head)
    throw Refusal(isShort ? "the file is empty" : "the file starts with a long run of blanks")
  }

  /// Text copied from a web page or a chat may come with its Markdown fence. Line numbers stay as they are.
  private func dropCodeFence() {
    let fence = Array("```".utf8)
    guard head.starts(with: fence) else { return }
    head = Array(head.drop { $0 != 10 })
    while let last = head.last, last <= 32 { head.removeLast() }
    if head.suffix(3).elementsEqual(fence) { head.removeLast(3) }
  }

  private func nextChunk() throws -> [UInt8] {
    let chunk = try source.nextChunk()
    bytesRead += chunk.count
    guard bytesRead <= Limits.unpacked(from: source.bytesUsed) else { throw Limits.expandsTooMuch }
    return chunk
  }

  private func decode(_ chunk: [UInt8], into buffer: inout [UInt8]) throws {
    hasEnded = chunk.isEmpty
    cleaner.clean(try transcoder?.convert(chunk) ?? chunk, isLast: hasEnded, into: &buffer)
  }
}
