import CYAML

/// libyaml's parser: takes UTF-8 in pieces, and gives one event at a time.
final class YAMLEvents {
  /// One step through the text.
  enum Event {
    case scalar(String, mayBeNull: Bool, anchor: String?)
    case alias(String)
    case start(isMapping: Bool, anchor: String?)
    case end
    case endOfDocument
    case endOfText
  }

  /// libyaml takes quadratic time over a document's `%TAG` lines.
  private static let mostDirectives: Int = 64

  /// Where the last event starts, from 1.
  private(set) var line: Int = 1
  private(set) var column: Int = 1
  private(set) var bytesRead: Int = 0

  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
  private let read: YAMLParser.Read
  private let tokenBytes: Int
  private var piece: [UInt8] = []
  /// How many bytes of the piece libyaml has taken.
  private var taken: Int = 0
  /// Where the piece starts.
  private var pieceStart: Position = Position()
  /// libyaml keeps all of these in memory.
  private var bytesSinceEvent: Int = 0
  /// An error cannot pass through libyaml, so this keeps the reason for which reading stopped.
  private var readFailure: (any Error)?

  init(tokenBytes: Int, read: @escaping YAMLParser.Read) {
    self.read = read
    self.tokenBytes = tokenBytes
    yaml_parser_initialize(parser)
    yaml_parser_set_input(
      parser,
      { context, buffer, capacity, count in
        guard let context, let count else { return 0 }
        let events = Unmanaged<YAMLEvents>.fromOpaque(context).takeUnretainedValue()
        do {
          count.pointee = try events.fill(UnsafeMutableRawBufferPointer(start: buffer, count: capacity))
          return 1
        } catch {
          events.readFailure = error
          return 0
        }
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  func next() throws -> Event {
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) != 0 else { throw readFailure ?? syntaxError }
      defer { yaml_event_delete(&event) }
      bytesSinceEvent = 0
      line = event.start_mark.line + 1
      column = event.start_mark.column + 1

      switch event.type {
      case YAML_SCALAR_EVENT:
        let scalar = event.data.scalar
        let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
        let mayBeNull = scalar.style == YAML_PLAIN_SCALAR_STYLE && Self.text(scalar.tag) != "tag:yaml.org,2002:str"
        return .scalar(text, mayBeNull: mayBeNull, anchor: Self.text(scalar.anchor))
      case YAML_ALIAS_EVENT: return .alias(Self.text(event.data.alias.anchor) ?? "")
      case YAML_MAPPING_START_EVENT: return .start(isMapping: true, anchor: Self.text(event.data.mapping_start.anchor))
      case YAML_SEQUENCE_START_EVENT:
        return .start(isMapping: false, anchor: Self.text(event.data.sequence_start.anchor))
      case YAML_MAPPING_END_EVENT, YAML_SEQUENCE_END_EVENT: return .end
      case YAML_DOCUMENT_END_EVENT: return .endOfDocument
      case YAML_STREAM_START_EVENT, YAML_DOCUMENT_START_EVENT: continue
      default: return .endOfText
      }
    }
  }

  /// An error at the last event.
  func error(_ cause: YAMLError.Cause) -> YAMLError { YAMLError(line: line, column: column, cause: cause) }

  private static func text(_ start: UnsafeMutablePointer<UInt8>?) -> String? {
    guard let start else { return nil }
    return String(cString: start)
  }

  /// Gives libyaml more text, and returns how much. At the end that is nothing.
  private func fill(_ buffer: UnsafeMutableRawBufferPointer) throws -> Int {
    guard bytesSinceEvent <= tokenBytes else { throw error(.tooLarge) }
    if let first = parser.pointee.tag_directives.start, let end = parser.pointee.tag_directives.top {
      guard end - first <= Self.mostDirectives else { throw error(.syntax("too many %TAG lines")) }
    }

    while taken == piece.count {
      pieceStart.advance(over: piece[...])
      piece.removeAll(keepingCapacity: true)
      taken = 0
      guard try read(&piece) else { return 0 }
    }

    let count = min(buffer.count, piece.count - taken)
    piece[taken..<taken + count].withUnsafeBytes { buffer.copyMemory(from: $0) }
    taken += count
    bytesRead += count
    bytesSinceEvent += count
    return count
  }

  private var syntaxError: YAMLError {
    var message = parser.pointee.problem.map { String(cString: $0) } ?? "syntax error"

    // For a character that YAML forbids, libyaml gives only the offset.
    if parser.pointee.error == YAML_READER_ERROR {
      let offsetInPiece = parser.pointee.problem_offset - (bytesRead - taken)
      var position = pieceStart
      position.advance(over: piece.prefix(max(offsetInPiece, 0)))
      return YAMLError(line: position.line, column: position.column, cause: .syntax(message))
    }

    // An unclosed quotation mark is noticed far from where it stands.
    let mark = parser.pointee.problem_mark
    let contextLine = parser.pointee.context_mark.line
    if let context = parser.pointee.context, contextLine != mark.line {
      message += " \(String(cString: context)) that starts on line \(contextLine + 1)"
    }
    return YAMLError(line: mark.line + 1, column: mark.column + 1, cause: .syntax(message))
  }
}

/// A line and a column of the text.
private struct Position {
  var line: Int = 1
  var column: Int = 1

  mutating func advance(over bytes: ArraySlice<UInt8>) {
    let lineFeed = UInt8(ascii: "\n")
    var lastLine = bytes
    if let lastLineFeed = bytes.lastIndex(of: lineFeed) {
      line += bytes.count { $0 == lineFeed }
      column = 1
      lastLine = bytes[(lastLineFeed + 1)...]
    }
    column += lastLine.count { !UTF8.isContinuation($0) }
  }
}
