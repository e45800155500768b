import Books

extension UInt8 {
  static var lineFeed: UInt8 { UInt8(ascii: "\n") }
  static var carriageReturn: UInt8 { UInt8(ascii: "\r") }

  /// Whether the byte is a space, or one of the control codes below it, such as a tab or a line feed.
  var isBlank: Bool { self <= .space }
}
