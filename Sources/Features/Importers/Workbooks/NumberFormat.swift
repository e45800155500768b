import Books

/// How an Excel format code shows a number.
///
/// Excel stores dates and times as numbers of days, and only the format says that they are more than numbers. The
/// value 45352 is 1 March 2024 under "m/d/yy", and 0.5 is twelve hours under "[h]:mm".
enum NumberFormat: Equatable {
  case plain, percentage, duration
  /// The pattern is the part of the code that shows the day, in lower case.
  case date(pattern: [UInt8])

  /// A larger count of days would be past the year 9999, and is read as a plain number.
  private static let maxDays: Double = 3e6
  private static let maxCodeLength: Int = 255

  /// The formats of ECMA-376 part 1, 18.8.30. Excel shows the dates among these in the reader's own order.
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
    let symbols = Self.symbols(in: code)
    let hasTime = symbols.contains(where: "hs:".utf8.contains)
    let hasDayOrYear = symbols.contains(where: "dy".utf8.contains)
    // Beside a time, "m" stands for minutes.
    let hasMonth = symbols.contains(UInt8(ascii: "m")) && !hasTime

    if hasDayOrYear || hasMonth {
      let beforeTime = symbols.prefix { $0 != UInt8(ascii: "h") }
      self = .date(pattern: Array(beforeTime))
    } else if hasTime {
      self = .duration
    } else if symbols.contains(UInt8(ascii: "%")) {
      self = .percentage
    } else {
      self = .plain
    }
  }

  /// Where a scan of a format code is.
  private enum ScanState {
    case normal, inQuotes, inBrackets, afterEscape
  }

  /// The code's first section, in lower case, without the parts that say nothing about the value.
  ///
  /// Those are quoted text, colours and locales in brackets, and escaped letters. `[$-409]mmm\-yy;@` gives `mmm-yy`.
  private static func symbols(in code: String) -> [UInt8] {
    var symbols: [UInt8] = []
    var state = ScanState.normal

    for byte in code.lowercased().utf8.prefix(maxCodeLength) {
      let character = Unicode.Scalar(byte)
      switch state {
      case .normal:
        switch character {
        case ";": return symbols
        case "\"": state = .inQuotes
        case "[": state = .inBrackets
        case "\\", "_", "*": state = .afterEscape
        default: symbols.append(byte)
        }
      case .inQuotes:
        guard character == "\"" else { continue }
        state = .normal
        // A space stands for the quoted text, to keep the parts of a date apart.
        if symbols.last?.isLetter == true {
          symbols.append(UInt8(ascii: " "))
        }
      case .inBrackets:
        guard character == "]" else { continue }
        state = .normal
      case .afterEscape:
        state = .normal
        if !byte.isLetter, character != "%" {
          symbols.append(byte)
        }
      }
    }
    return symbols
  }

  /// The cell that this format makes of a stored number. `epoch` is the workbook's number for 1 January 1970.
  ///
  /// It is nil for a date on day 0, which is what a formula makes of an empty cell.
  func cell(at index: Int, stored: String, epoch: Int) -> TableCell? {
    switch self {
    case .plain:
      return TableCell(index: index, number: stored)

    case .percentage:
      return TableCell(index: index, number: stored, isPercentage: true)

    case .duration:
      guard let seconds = Self.seconds(inDays: stored) else { return TableCell(index: index, number: stored) }
      let hours = seconds / 3600
      let minutes = seconds / 60 % 60
      return TableCell(index: index, text: "\(hours)h \(minutes)m")

    case .date:
      guard let seconds = Self.seconds(inDays: stored) else { return TableCell(index: index, number: stored) }
      let day = Int((Double(seconds) / Double(PartialDate.secondsPerDay)).rounded(.down))
      guard day != 0 else { return nil }
      guard let date = PartialDate(dayNumber: day - epoch) else {
        return TableCell(index: index, text: stored, kind: .number)
      }
      return cell(at: index, date: date)
    }
  }

  /// The cell that this format makes of a date. A Strict workbook stores dates as such, and not as numbers.
  func cell(at index: Int, date: PartialDate) -> TableCell {
    guard case .date(let pattern) = self else { return TableCell(index: index, date: date, shown: date.description) }
    return TableCell(index: index, date: date, shown: Self.show(date, as: pattern))
  }

  private static func seconds(inDays stored: String) -> Int? {
    guard let days = Double(stored), days.magnitude < maxDays else { return nil }
    return Int((days * Double(PartialDate.secondsPerDay)).rounded())
  }

  /// The date as the spreadsheet shows it, such as "Mar-24" for the pattern "mmm-yy".
  private static func show(_ date: PartialDate, as pattern: [UInt8]) -> String {
    var text = ""
    var rest = pattern[...]
    while let symbol = rest.first {
      let length = rest.prefix { $0 == symbol }.count
      text += show(date, symbol: Unicode.Scalar(symbol), length: length)
      rest = rest.dropFirst(length)
    }
    return text.stripped
  }

  /// What one run of a symbol shows, such as "03" for "mm". Names of weekdays are left out.
  private static func show(_ date: PartialDate, symbol: Unicode.Scalar, length: Int) -> String {
    func padded(_ number: Int) -> String {
      length > 1 && number < 10 ? "0\(number)" : String(number)
    }

    let month = date.month ?? 1
    switch symbol {
    case "y" where length <= 2: return padded(date.year % 100)
    case "y": return String(date.year)
    case "m" where length <= 2: return padded(month)
    case "m" where length == 3: return String(PartialDate.monthNames[month - 1].prefix(3))
    case "m": return String(PartialDate.monthNames[month - 1])
    case "d" where length <= 2: return padded(date.day ?? 1)
    case "d": return ""
    default: return symbol.isASCII ? String(symbol) : " "
    }
  }
}
