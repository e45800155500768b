/// The bytes that have a meaning in every dialect of CSV.
enum CSVByte {
  static var quote: UInt8 { UInt8(ascii: "\"") }
  static var lineFeed: UInt8 { UInt8(ascii: "\n") }
}
