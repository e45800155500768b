import Books

/// One book as an e-reader has it. Each device's reader fills these in, and sends them to the collector.
struct DeviceBook {
  /// A book that was open for less than this was only looked at.
  static let leastSeconds: Int = 600
  /// Less time than this on a day is no reading.
  private static let leastSecondsOnDay: Int = 30
  /// When this many books were ticked on one day, the reader was tidying up.
  private static let manyTicks: Int = 3
  /// What the report calls such a day.
  static let dayOfTidying: String = "date on which many books were ticked"

  var builder: RecordBuilder = RecordBuilder()
  var highlights: HighlightList = HighlightList(keeping: .later)
  var secondsByDay: [PartialDate: Int] = [:]
  let place: Place
  private var bytesOfHighlights: Int = 0

  /// Shops put the language and the ISBN into a title, as in "Niebla (Spanish Edition)". Both are taken out of it.
  init(title: String, at place: Place) {
    self.place = place

    var title = title.tidied
    var isbn: String?
    var language: String?
    while let (rest, remark) = Self.lastBracket(of: title) {
      if ISBN(remark) != nil {
        isbn = remark
      } else if let name = Self.language(ofEdition: remark) {
        language = name
      } else {
        break
      }
      title = rest
    }

    builder.add(.title, title, from: "title")
    builder.add(.isbn, isbn, from: "title")
    builder.add(.language, language, from: "title")
  }

  /// The text before a last, balanced bracket, and what that bracket holds. Nil if nothing is before it.
  static func lastBracket(of text: String) -> (rest: String, content: String)? {
    guard text.last == ")" else { return nil }

    var depth = 0
    for index in text.indices.reversed() {
      if text[index] == ")" { depth += 1 }
      if text[index] == "(" { depth -= 1 }
      guard depth == 0 else { continue }

      let rest = String(text[..<index]).stripped
      return rest.isEmpty ? nil : (rest, String(text[index...].dropFirst().dropLast()).stripped)
    }
    return nil
  }

  /// "Spanish" for "Spanish Edition", but nil for "Revised Edition".
  static func language(ofEdition remark: String) -> String? {
    let words = remark.pieces(between: " _")
    guard words.count >= 2, words.last?.lowercased() == "edition" else { return nil }

    let name = words[words.count - 2]
    return name.count > 3 && Language.code(for: name)?.count == 2 ? name : nil
  }

  /// The days on which so many books were ticked that they say nothing of when those were finished.
  static func daysOfTidying(among ticks: [PartialDate]) -> Set<PartialDate> {
    let ticksByDay = Dictionary(grouping: ticks, by: \.self)
    return Set(ticksByDay.filter { $0.value.count >= manyTicks }.keys)
  }

  var seconds: Int { secondsByDay.values.reduce(0, +) }

  /// A highlight with no text is a note, and goes onto the highlight at its location.
  mutating func add(_ highlight: Highlight) throws {
    bytesOfHighlights += highlight.byteCount
    guard bytesOfHighlights <= Limits.highlightBytes else {
      throw Refusal("a book's highlights pass the limit of \(Limits.spelled(Limits.highlightBytes))", at: place)
    }

    if highlight.text.isEmpty {
      highlights.add(note: highlight)
    } else {
      highlights.add(highlight)
    }
  }

  mutating func send(to collector: Collector) throws {
    builder.record.highlights = highlights.inBookOrder
    builder.record.readingDays = [ReadingDay](secondsByDay: secondsByDay.filter { $0.value >= Self.leastSecondsOnDay })

    // The last use gives the file its age.
    let record = builder.record
    let uses =
      record.highlights.compactMap(\.date) + record.readingDays.map(\.day)
      + [record.modified, record.ticked].compactMap(\.self)
    builder.record.modified = uses.max()
    // What a device no longer has is not thereby cleared.
    builder.record.stated = []

    try collector.add(&builder, at: place, text: record.title ?? "")
  }
}

/// The books of a device, by any key, in the order in which they first came. It also counts what is passed over.
struct DeviceShelf<Key: Hashable> {
  var books: [DeviceBook] = []
  private var indexesByKey: [Key: Int] = [:]
  private var passedOver: [String: Int] = [:]
  private var bytesHeld: Int = 0

  /// The index in `books`. `make` is called for a key that is new.
  mutating func index(of key: Key, make: () -> DeviceBook) throws -> Int {
    if let index = indexesByKey[key] { return index }
    guard books.count < Limits.deviceBooks else {
      throw Refusal("it has more than \(Limits.deviceBooks.grouped) books")
    }

    indexesByKey[key] = books.count
    books.append(make())
    return books.count - 1
  }

  func index(of key: Key) -> Int? { indexesByKey[key] }

  mutating func add(_ highlight: Highlight, toBookAt index: Int) throws {
    bytesHeld += highlight.byteCount + Limits.bytesPerHighlight
    guard bytesHeld <= Limits.mostBytesInMemory else {
      throw Refusal("its highlights pass the limit of \(Limits.spelled(Limits.mostBytesInMemory))")
    }
    try books[index].add(highlight)
  }

  /// `kind` is a noun phrase whose first word takes an s, such as "sitting with no title".
  mutating func passOver(_ kind: String, count: Int = 1) {
    passedOver[kind, default: 0] += count
  }

  /// Sends the books, and a note on what was passed over. `reason` gives the kind of a book that is, or else nil.
  mutating func send(to collector: Collector, passingOver reason: (Int, DeviceBook) -> String?) throws {
    for index in books.indices {
      if let kind = reason(index, books[index]) {
        passOver(kind)
      } else {
        try books[index].send(to: collector)
      }
      // What has been sent need not stay in memory.
      books[index].highlights = HighlightList(keeping: .later)
      books[index].builder = RecordBuilder()
    }

    let counts = passedOver.filter { $0.value > 0 }.sorted { $0.key < $1.key }.map { kind, count in
      let (noun, rest) = kind.cut(at: " ") ?? (kind, "")
      return "\(count.counting(noun)) \(rest)".stripped
    }
    guard !counts.isEmpty else { return }
    try collector.send(.note("passed over \(counts.joined(separator: ", "))"))
  }
}
