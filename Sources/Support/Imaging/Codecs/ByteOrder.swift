extension Sequence<UInt8> {
  /// The number that these few bytes spell with the highest byte first: `[0x01, 0x12]` is 0x112.
  var bigEndianNumber: Int {
    reduce(0) { number, byte in number << 8 | Int(byte) }
  }

  /// The number that these few bytes spell with the lowest byte first: `[0x12, 0x01]` is 0x112.
  var littleEndianNumber: Int { reversed().bigEndianNumber }
}
