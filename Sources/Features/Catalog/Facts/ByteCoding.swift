/// The layout of a variable-length integer: seven bits in each byte, lowest first.
private enum VariableInteger {
  static var bitsPerByte: Int { 7 }
  static var valueBits: UInt8 { 0x7F }
  /// It is set in every byte but the last.
  static var continuationBit: UInt8 { 0x80 }
}

/// Writes the integers and strings of stored records and sync files.
///
/// An integer has its sign moved to the lowest bit ("zigzag" encoding), so that small negative numbers are short too,
/// and then takes as many bytes as it needs: 1 is `02`, -1 is `01` and 64 is `80 01`. Text and lists start with their
/// length, so "hi" is `04 68 69`.
struct ByteWriter {
  var bytes: [UInt8] = []

  mutating func write(_ value: Int) {
    let zigzag = (value << 1) ^ (value >> 63)
    var rest = UInt(bitPattern: zigzag)
    while rest > UInt(VariableInteger.valueBits) {
      bytes.append(UInt8(truncatingIfNeeded: rest) | VariableInteger.continuationBit)
      rest >>= VariableInteger.bitsPerByte
    }
    bytes.append(UInt8(rest))
  }

  mutating func write(_ data: UnsafeRawBufferPointer) {
    write(data.count)
    bytes.append(contentsOf: data.assumingMemoryBound(to: UInt8.self))
  }

  mutating func write(data: [UInt8]) {
    data.withUnsafeBytes { write($0) }
  }

  mutating func write(_ text: String) {
    var text = text
    text.withUTF8 { write(UnsafeRawBufferPointer($0)) }
  }

  mutating func write(flag: Bool) {
    write(flag ? 1 : 0)
  }

  /// Writes whether there is a value, and then the value if there is.
  mutating func write(optional value: Int?) {
    write(flag: value != nil)
    if let value {
      write(value)
    }
  }

  /// Writes the number of elements, and then each of them with `body`.
  mutating func write<Element>(each elements: [Element], _ body: (inout ByteWriter, Element) -> Void) {
    write(elements.count)
    for element in elements {
      body(&self, element)
    }
  }
}

/// Reads what `ByteWriter` wrote. The bytes may be damaged, so every length is checked.
struct ByteReader {
  /// The bytes end too early, or hold a value that is not allowed.
  struct Malformed: Error {}

  /// A damaged count must not reserve much memory.
  private static var mostElementsReserved: Int { 64 }

  private let bytes: UnsafeRawBufferPointer
  private var offset: Int = 0

  init(_ bytes: UnsafeRawBufferPointer) {
    self.bytes = bytes
  }

  var isAtEnd: Bool { offset == bytes.count }

  mutating func int() throws -> Int {
    var zigzag: UInt = 0
    for shift in stride(from: 0, to: UInt.bitWidth, by: VariableInteger.bitsPerByte) {
      guard offset < bytes.count else { break }
      let byte = bytes[offset]
      offset += 1
      zigzag |= UInt(byte & VariableInteger.valueBits) << shift

      let isLastByte = byte < VariableInteger.continuationBit
      if isLastByte {
        let signMask = -Int(zigzag & 1)
        return Int(bitPattern: zigzag >> 1) ^ signMask
      }
    }
    throw Malformed()
  }

  /// The result points into the reader's own bytes.
  mutating func data() throws -> UnsafeRawBufferPointer {
    let count = try count()
    let start = offset
    offset += count
    return UnsafeRawBufferPointer(rebasing: bytes[start..<offset])
  }

  mutating func text() throws -> String {
    String(decoding: try data(), as: UTF8.self)
  }

  /// Empty text stands for none.
  mutating func optionalText() throws -> String? {
    let text = try text()
    return text.isEmpty ? nil : text
  }

  mutating func flag() throws -> Bool {
    try int() != 0
  }

  mutating func optionalInt() throws -> Int? {
    guard try flag() else { return nil }
    return try int()
  }

  /// Reads the number of elements, and then each of them with `body`.
  mutating func each<Element>(_ body: (inout ByteReader) throws -> Element) throws -> [Element] {
    let count = try count()
    var elements: [Element] = []
    elements.reserveCapacity(min(count, Self.mostElementsReserved))
    for _ in 0..<count {
      elements.append(try body(&self))
    }
    return elements
  }

  /// Reads a number of bytes or elements, which cannot exceed the number of bytes that are left.
  private mutating func count() throws -> Int {
    let count = try int()
    guard count >= 0, count <= bytes.count - offset else { throw Malformed() }
    return count
  }
}
