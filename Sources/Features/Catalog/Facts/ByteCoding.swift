/// Writes the integers and strings of stored records and sync files.
struct ByteWriter {
  var bytes: [UInt8] = []

  /// Seven bits a byte, lowest first, with the sign in the lowest bit.
  mutating func write(_ value: Int) {
    var rest = UInt(bitPattern: value << 1 ^ value >> 63)
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }

  mutating func write(_ data: UnsafeRawBufferPointer) {
    write(data.count)
    bytes.append(contentsOf: data.assumingMemoryBound(to: UInt8.self))
  }

  mutating func write(_ text: String) {
    var text = text
    text.withUTF8 { write(UnsafeRawBufferPointer($0)) }
  }

  mutating func write(optional value: Int?) {
    write(value == nil ? 0 : 1)
    if let value { write(value) }
  }

  mutating func write<Element>(each elements: [Element], _ body: (inout ByteWriter, Element) -> Void) {
    write(elements.count)
    for element in elements { body(&self, element) }
  }
}

/// Reads what `ByteWriter` wrote, trusting none of it.
struct ByteReader {
  struct Malformed: Error {}

  private let bytes: UnsafeRawBufferPointer
  private var offset: Int = 0

  init(_ bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

  var isAtEnd: Bool { offset == bytes.count }

  mutating func int() throws -> Int {
    var value: UInt = 0
    for shift in stride(from: 0, to: 64, by: 7) {
      guard offset < bytes.count else { break }
      let byte = bytes[offset]
      offset += 1
      value |= UInt(byte & 0x7F) << shift
      if byte < 0x80 { return Int(bitPattern: value >> 1) ^ -Int(value & 1) }
    }
    throw Malformed()
  }

  mutating func data() throws -> UnsafeRawBufferPointer {
    let count = try count()
    offset += count
    return UnsafeRawBufferPointer(rebasing: bytes[offset - count..<offset])
  }

  mutating func text() throws -> String { String(decoding: try data(), as: UTF8.self) }

  /// Empty text stands for none.
  mutating func optionalText() throws -> String? {
    let text = try text()
    return text.isEmpty ? nil : text
  }

  mutating func optionalInt() throws -> Int? { try int() == 0 ? nil : try int() }

  mutating func each<Element>(_ body: (inout ByteReader) throws -> Element) throws -> [Element] {
    var elements: [Element] = []
    let count = try count()
    elements.reserveCapacity(min(count, 64))
    for _ in 0..<count { elements.append(try body(&self)) }
    return elements
  }

  func required<Value>(_ value: Value?) throws -> Value {
    guard let value else { throw Malformed() }
    return value
  }

  private mutating func count() throws -> Int {
    let count = try int()
    guard count >= 0, count <= bytes.count - offset else { throw Malformed() }
    return count
  }
}
