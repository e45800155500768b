import Books

/// What an Excel format code makes of a number.
enum NumberFormat: Equatable {
  case plain, percentage, duration
  /// The code's parts that show the day, in lower case.
  case date([UInt8])

  /// ECMA-376 part 1, 18.8.30. Excel shows the dates among these in the reader's own order.
  init(builtIn id: Int) {
    switch id {
    case 9, 10: self = .percentage
    case 14, 22: self.init(code: "m/d/yy")
    case 15: self.init(code: "d-mmm-yy")
    case 16: self.init(code: "d-mmm")
    case 17: self.init(code: "mmm-yy")
    case 27...31, 36, 50, 51, 54, 57, 58: self.init(code: "yyyy/m/d")
    case 18...21, 32, 33, 45...47: self = .duration
    default: self = .plain
    }
  }

  init(code: String) {
    var (signs, closer, skipsNext) = ([UInt8](), UInt8?.none, false)
    // Quoted text, colours and locales in brackets, and escaped letters say nothing of the value.
    for byte in code.lowercased().utf8.prefix(255) {
      if let end = closer {
        if byte == end { closer = nil }
        if end == UInt8(ascii: "\""), closer == nil, signs.last?.isLetter == true { signs.append(32) }
      } else if skipsNext {
        skipsNext = false
        if !byte.isLetter, byte != UInt8(ascii: "%") { signs.append(byte) }
      } else if byte == UInt8(ascii: ";") {
        break
      } else if byte == UInt8(ascii: "\"") || byte == UInt8(ascii: "[") {
        closer = byte == UInt8(ascii: "[") ? UInt8(ascii: "]") : byte
      } else {
        skipsNext = #"\_*"#.utf8.contains(byte)
        if !skipsNext { signs.append(byte) }
      }
    }
    let hasTime = signs.contains(where: "hs:".utf8.contains)
    if signs.contains(where: "dy".utf8.contains) || (signs.contains(UInt8(ascii: "m")) && !hasTime) {
      self = .date(Array(signs.prefix { $0 != UInt8(ascii: "h") }))
    } else {
      self = hasTime ? .duration : signs.contains(UInt8(ascii: "%")) ? .percentage : .plain
    }
  }

  /// Nil for day 0, which a formula makes of an empty cell. `epoch` is the number of 1 January 1970.
  func cell(at index: Int, stored: String, epoch: Int) -> SheetCell? {
    guard self != .plain, self != .percentage, let value = Double(stored), value.magnitude < 3e6 else {
      return SheetCell(index: index, text: SheetCell.number(stored, isPercentage: self == .percentage), kind: .number)
    }
    let seconds = Int((value * 86400).rounded())
    guard case .date(let pattern) = self else {
      return SheetCell(index: index, text: "\(seconds / 3600)h \(seconds / 60 % 60)m")
    }
    guard !(0..<86400).contains(seconds) else { return nil }
    guard let date = PartialDate(dayNumber: Int((Double(seconds) / 86400).rounded(.down)) - epoch) else {
      return SheetCell(index: index, text: stored, kind: .number)
    }
    return SheetCell(index: index, date: date, shown: Self.show(date, as: pattern))
  }

  private static func show(_ date: PartialDate, as pattern: [UInt8]) -> String {
    var (text, rest) = ("", pattern[...])
    while let sign = rest.first {
      let length = rest.prefix { $0 == sign }.count
      rest = rest.dropFirst(length)
      let month = date.month ?? 1
      func padded(_ number: Int) -> String { (length > 1 && number < 10 ? "0" : "") + String(number) }
      switch Unicode.Scalar(sign) {
      case "y": text += length > 2 ? String(date.year) : padded(date.year % 100)
      case "m":
        text += length < 3 ? padded(month) : String(PartialDate.monthNames[month - 1].prefix(length == 3 ? 3 : 9))
      case "d": text += length < 3 ? padded(date.day ?? 1) : ""
      default: text.unicodeScalars.append(sign < 128 ? Unicode.Scalar(sign) : " ")
      }
    }
    return text.stripped
  }
}
