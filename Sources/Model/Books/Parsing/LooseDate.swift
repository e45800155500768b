/// Which comes first in a date such as 03/04/2021.
package enum DateOrder: String, CaseIterable, Sendable {
  case dmy, mdy
}

/// A date as people and programs write them. A time of day is dropped, and the day stays the one written.
package enum LooseDate: Equatable, Sendable {
  case certain(PartialDate)
  /// Two numbers and then the year. At least one order gives a date. Those with dots are by custom day first.
  case ordered(dayFirst: PartialDate?, monthFirst: PartialDate?, hasDots: Bool)

  package init?(_ text: String) {
    guard text.utf8.count <= 64, let date = text.narrowed.withBytes({ DateParts($0) })?.date else { return nil }
    self = date
  }

  /// `word` is folded.
  package static func month(named word: String) -> Int? { DateParts.months[word] }

  package func date(in order: DateOrder) -> PartialDate? {
    switch self {
    case .certain(let date): date
    case .ordered(let dayFirst, let monthFirst, _): order == .dmy ? dayFirst : monthFirst
    }
  }
}

/// The numbers and the month name in a date.
private struct DateParts {
  private struct Number {
    var value: Int = 0
    var digits: Int = 0

    var isYear: Bool { digits == 4 }
    var asYear: Int? { isYear ? value : digits == 2 ? value + (value < 50 ? 2000 : 1900) : nil }
    /// Some programs write 00 for a part that they do not know.
    var known: Int? { value == 0 ? nil : value }
  }

  private var first: Number = Number()
  private var second: Number = Number()
  private var third: Number = Number()
  private var count: Int = 0
  private var month: Int?
  private var hasDots: Bool = false
  /// It names a part of a year or month, such as "summer" or "late", which no date can hold.
  private var isVague: Bool = false
  /// Two digits are a year after an apostrophe, and in a spreadsheet's "Jan-21". In "Jan 21" they may be a day.
  private var hasShortYear: Bool = false

  init?(_ bytes: UnsafeBufferPointer<UInt8>) {
    var index = 0
    func skip(while isWanted: (UInt8) -> Bool) {
      while index < bytes.count, isWanted(bytes[index]) { index += 1 }
    }
    while index < bytes.count {
      let start = index
      if bytes[index].isDigit {
        skip(while: \.isDigit)
        if index < bytes.count, bytes[index] == UInt8(ascii: ":") {
          skip { $0 != 32 }
          index = Self.endOfOffset(in: bytes, at: index)
        } else if !add(bytes[start..<index]) {
          return nil
        }
      } else if bytes[index].isLetter || bytes[index] >= 0x80 {
        skip { $0.isLetter || $0 >= 0x80 }
        let word = String(utf8: bytes[start..<index])
        if word.hasSuffix("’") { hasShortYear = true }
        if word == "Q", index < bytes.count, "1234".utf8.contains(bytes[index]) {
          (isVague, index) = (true, index + 1)
        } else if !add(word: word.folded) {
          return nil
        }
      } else {
        if bytes[index] == UInt8(ascii: "'") || (bytes[index] == UInt8(ascii: "-") && month != nil && count == 0) {
          hasShortYear = true
        }
        if bytes[index] == UInt8(ascii: "."), count == 1 { hasDots = true }
        index += 1
      }
    }
  }

  var date: LooseDate? {
    if isVague || (count == 1 && month != nil) {
      let year = first.isYear || hasShortYear || first.value > 31 ? first.asYear : nil
      return count == 1 ? year.flatMap { certain($0, month) } : nil
    }
    switch (count, month) {
    case (1, nil): return Self.date(from: first).map(LooseDate.certain)
    // A spreadsheet's day number with a fraction, or a year written as a float.
    case (2, nil) where hasDots && (first.digits == 5 || first.digits == 10 || (first.isYear && second.value == 0)):
      return Self.date(from: first).map(LooseDate.certain)
    case (2, nil) where first.isYear: return certain(first.value, second.known)
    case (2, nil) where second.isYear: return certain(second.value, first.value)
    case (3, nil): return first.isYear ? certain(first.value, second.known, third.known) : ordered
    case (2, let month?) where first.isYear: return certain(first.value, month, second.value)
    case (2, let month?): return second.asYear.flatMap { certain($0, month, first.value) }
    default: return nil
    }
  }

  private var ordered: LooseDate? {
    guard let year = third.asYear else { return nil }
    let dayFirst = PartialDate(year: year, month: second.value, day: first.value)
    let monthFirst = PartialDate(year: year, month: first.value, day: second.value)
    if dayFirst == monthFirst { return dayFirst.map(LooseDate.certain) }
    return .ordered(dayFirst: dayFirst, monthFirst: monthFirst, hasDots: hasDots)
  }

  private func certain(_ year: Int, _ month: Int?, _ day: Int? = nil) -> LooseDate? {
    PartialDate(year: year, month: month, day: day).map(LooseDate.certain)
  }

  private mutating func add(_ digits: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    guard count < 3, digits.count <= 18 else { return false }
    let number = Number(value: digits.reduce(0) { $0 * 10 + Int($1 - 48) }, digits: digits.count)
    switch count {
    case 0: first = number
    case 1: second = number
    default: third = number
    }
    count += 1
    return true
  }

  private mutating func add(word: String) -> Bool {
    if Self.fillers.contains(word) { return true }
    if Self.vagueWords.contains(word) {
      isVague = true
      return true
    }
    guard month == nil, let named = Self.months[word] else { return false }
    month = named
    return true
  }

  /// Past a zone such as " -0700", if one starts here.
  private static func endOfOffset(in bytes: UnsafeBufferPointer<UInt8>, at index: Int) -> Int {
    guard index + 1 < bytes.count, "+-".utf8.contains(bytes[index + 1]) else { return index }
    return bytes[(index + 1)...].firstIndex(of: 32) ?? bytes.count
  }

  /// A year, a spreadsheet's day number, YYYYMMDD, or seconds or milliseconds since 1970.
  private static func date(from number: Number) -> PartialDate? {
    let serialOf1970 = 25569
    return switch number.digits {
    case 4: PartialDate(year: number.value)
    case 5 where number.value < 73051: date(daysSince1970: number.value - serialOf1970)
    case 8: PartialDate(packed: number.value)
    case 10: date(daysSince1970: number.value / 86400)
    case 13: date(daysSince1970: number.value / 86_400_000)
    default: nil
    }
  }

  private static func date(daysSince1970 days: Int) -> PartialDate? {
    PartialDate(dayNumber: days).flatMap { $0.year >= 1900 ? $0 : nil }
  }

  private static let fillers: Set<String> = Set(
    """
    ,t,z,st,nd,rd,th,er,of,de,at,in,on,am,pm,utc,gmt,est,edt,cst,cdt,mst,mdt,pst,pdt,bst,cet,cest,年,月,日,년,월,일,\
    mon,tue,tues,wed,thu,thur,thurs,fri,sat,sun,monday,tuesday,wednesday,thursday,friday,saturday,sunday
    """.pieces(between: ",", keepingEmpty: true))

  private static let vagueWords: Set<String> = Set(
    """
    spring,summer,autumn,fall,winter,early,mid,late,sometime,fruhling,fruhjahr,sommer,herbst,anfang,mitte,ende,\
    printemps,ete,automne,hiver,primavera,verano,otono,invierno,estate,autunno,inverno,verao,outono,lente,zomer,herfst
    """.pieces(between: ","))

  /// English, German, French, Spanish, Italian, Portuguese and Dutch, folded.
  static let months: [String: Int] = wordTable([
    (1, "jan, january, januar, janner, janv, janvier, ene, enero, gen, gennaio, janeiro, januari"),
    (2, "feb, february, februar, fev, fevr, fevrier, febrero, febbraio, fevereiro, februari"),
    (3, "mar, march, marz, mrz, mars, marzo, marco, mrt, maart"),
    (4, "apr, april, avr, avril, abr, abril, aprile"),
    (5, "may, mai, mayo, mag, maggio, maio, mei"),
    (6, "jun, june, juni, juin, junio, giu, giugno, junho"),
    (7, "jul, july, juli, juil, juillet, julio, lug, luglio, julho"),
    (8, "aug, august, aout, ago, agosto, augustus"),
    (9, "sep, sept, september, septembre, septiembre, set, settembre, setembro"),
    (10, "oct, october, okt, oktober, octobre, octubre, ott, ottobre, out, outubro"),
    (11, "nov, november, novembre, noviembre, novembro"),
    (12, "dec, december, dez, dezember, decembre, dic, diciembre, dicembre, dezembro"),
  ])
}
