import Books
import Platform

/// A note's file, split into its front matter and the text below.
///
///     ---
///     title: Emma          the front matter
///     ---
///     A slow start.        the body
struct NoteText {
  /// What the note starts with.
  enum FrontMatter: Equatable {
    case missing
    /// It starts with as many line feeds as it has lines above it, so that its lines are numbered as in the file.
    case yaml(String)
    /// The line that should end it is missing.
    case unclosedYAML(String)
    /// Hugo's other syntax, between lines of `+++`.
    case toml
  }

  private(set) var frontMatter: FrontMatter = .missing
  private(set) var body: String = ""
  /// The note is larger than `Limits.noteBytes`, and only its start was read.
  private(set) var isTooLarge: Bool = false
  private(set) var encodingNotice: String?

  init(_ origin: ByteStream.Origin, encoding: String?) throws {
    let source = try GzipReader(origin)
    let first = try source.nextChunk()
    // A note may be empty, which a list may not.
    guard let stream = try? TextStream(source, first: first, encoding: encoding) else { return }
    try read(stream)
  }

  init(_ stream: TextStream) throws {
    try read(stream)
  }

  private mutating func read(_ stream: TextStream) throws {
    guard Self.starts(stream.head) else { return }

    var bytes: [UInt8] = []
    while !isTooLarge, try stream.read(into: &bytes) {
      isTooLarge = bytes.count > Limits.noteBytes
    }
    encodingNotice = stream.encodingNotice
    split(bytes)
  }

  /// Whether a text with these first bytes opens with a fence.
  static func starts(_ head: [UInt8]) -> Bool {
    let firstLine = head.drop(while: \.isBlank).prefix { $0 != .lineFeed }
    return isLine(firstLine, "---") || isLine(firstLine, "+++")
  }

  private static func isLine(_ line: ArraySlice<UInt8>, _ fence: String) -> Bool {
    line.starts(with: fence.utf8) && line.dropFirst(fence.utf8.count).allSatisfy(\.isBlank)
  }

  private mutating func split(_ bytes: [UInt8]) {
    let blanks = bytes.prefix(while: \.isBlank)
    let opening = bytes[blanks.endIndex...].prefix { $0 != .lineFeed }
    guard Self.isLine(opening, "---") else {
      frontMatter = .toml
      return
    }

    let linesAbove = String(repeating: "\n", count: blanks.count { $0 == .lineFeed })
    var end = opening.endIndex
    while end < bytes.count {
      let line = bytes[(end + 1)...].prefix { $0 != .lineFeed }
      if Self.isLine(line, "---") || Self.isLine(line, "...") {
        frontMatter = .yaml(linesAbove + String(decoding: bytes[opening.endIndex...end], as: UTF8.self))
        body = String(decoding: bytes[line.endIndex...], as: UTF8.self).stripped
        return
      }
      end = line.endIndex
    }
    frontMatter = .unclosedYAML(linesAbove + String(decoding: bytes[opening.endIndex...], as: UTF8.self))
  }
}
