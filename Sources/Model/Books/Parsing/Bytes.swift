/// Tests of ASCII bytes. Each range takes one comparison, since a byte below the range wraps around to a large number.
extension UInt8 {
  @inlinable package var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
  @inlinable package var isCapital: Bool { self &- UInt8(ascii: "A") < 26 }
  @inlinable package var isLetter: Bool { withLowercaseBit &- UInt8(ascii: "a") < 26 }

  @inlinable package static var space: UInt8 { UInt8(ascii: " ") }

  /// Whether the byte is part of a character outside ASCII.
  var isBeyondASCII: Bool { self >= 0x80 }

  /// The value of a byte for which `isDigit` holds.
  var digitValue: Int { Int(self) - Int(UInt8(ascii: "0")) }

  /// An ASCII letter in lower case. Spaces, digits and most punctuation stay as they are, but other bytes may change.
  @inlinable package var withLowercaseBit: UInt8 { self | 0x20 }
}

extension UnsafeBufferPointer<UInt8> {
  /// Where `part` first occurs, at or after `start`.
  @inlinable package func position(of part: StaticString, from start: Int = 0) -> Int? {
    position(of: UnsafeBufferPointer(start: part.utf8Start, count: part.utf8CodeUnitCount), from: start)
  }

  @inlinable package func position(of part: UnsafeBufferPointer<UInt8>, from start: Int = 0) -> Int? {
    guard let first = part.first else { return nil }

    var index = start
    while index + part.count <= count {
      if self[index] == first, self[index...].starts(with: part) { return index }
      index += 1
    }
    return nil
  }
}

extension Slice<UnsafeBufferPointer<UInt8>> {
  /// Without spaces and control characters at either end.
  @inlinable package var stripped: Self {
    let escape: UInt8 = 0x1B
    var start = startIndex
    var end = endIndex

    while start < end, base[start] <= .space {
      // The escape that opens a colour code stays, so that `tidied` can take the whole code out.
      let opensColourCode = base[start] == escape && start + 1 < end && base[start + 1] == UInt8(ascii: "[")
      if opensColourCode { break }
      start += 1
    }
    while start < end, base[end - 1] <= .space {
      end -= 1
    }
    return base[start..<end]
  }
}
