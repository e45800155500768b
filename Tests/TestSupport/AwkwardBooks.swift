import Books
import Platform

/// Random books whose text is full of characters that are special in JSON, CSV, Markdown and HTML.
///
/// A title might be `=SUM(A1)<script>三体`. The same seed always gives the same books, so a test of an exporter can
/// make many and still be repeated.
package struct AwkwardBooks {
  private static let textPieces: [String] = [
    "=SUM(A1)", "+1", "-", "@home", "'=x", "''", "\"", "a,b", "a;b", "; ", "\\", "\\;", "|", "#2", ": ", "(Saga, #1)",
    "<script>", "</noscript>", "<br/>", "&amp;", "*_[x](y)", "{{x}}", "1.", "Brontë", "Ørsted", "三体", "كتاب", "🐉",
    "Smith, John", "null", "read", "Unknown", "0042", "Tale", "River", "Night",
  ]

  private var random: SeededGenerator

  /// Books with the ids 1 to `count`.
  package static func make(count: Int, seed: UInt64) -> [Book] {
    var maker = AwkwardBooks(random: SeededGenerator(seed: seed))
    return (1...count).map { maker.book(id: $0) }
  }

  private mutating func book(id: Int) -> Book {
    var book = Book(id: id, title: text())
    book.contributors = contributors()
    book.year = maybe { $0.pick([-750, 1, 1605, 1897, 2020]) }
    book.series = distinctTexts(upTo: 2).map { SeriesPlace(name: $0, number: pick([nil, "1", "0.5", "1-3"])) }
    book.tags = distinctTexts(upTo: 3)
    book.genres = genres()
    book.subjects = distinctTexts(upTo: 3)
    book.lists = listPlaces()
    book.description = maybe { $0.prose() }
    book.averageRating = maybe { Rating(hundredths: $0.number(1...500)) }
    book.coverURL = maybe { "https://covers.example/\($0.number(1...999)).jpg" }
    book.pdf = pick([nil, "https://books.example/a(1).pdf?x=1&y=2", "javascript:alert(1)", "/books/a b.pdf"])
    book.editions = (0..<number(0...3)).map { edition(serial: id * 4 + $0) }
    book.identifiers = maybe { _ in [Identifier(.goodreads, String(id * 7))] } ?? []
    book.sources = [RecordKey(source: "test", id: String(id))]
    addReadingHistory(to: &book)
    return book
  }

  private mutating func addReadingHistory(to book: inout Book) {
    book.status = maybe { $0.pick(Status.allCases) }
    book.rating = maybe { Rating(hundredths: $0.number(1...20) * 25) }
    book.review = maybe { $0.prose() }
    book.notes = maybe { "Private " + $0.prose() }
    book.favorite = coinToss()
    book.added = maybe { $0.date(in: 2010) }
    book.acquired = maybe { $0.date(in: 2009) }
    book.readings = (0..<number(0...3)).map { reading(from: 2011 + $0 * 2) }
    book.readCount = book.readings.count + number(0...1)
  }

  private mutating func contributors() -> [Contributor] {
    var people = distinctTexts(upTo: 3).map { Contributor(name: "A \($0)") }
    let translator = maybe { "B \($0.text())" }
    if let translator {
      people.append(Contributor(name: translator, role: "translator"))
    }
    return people
  }

  private mutating func genres() -> [String] {
    let shuffled = ["Fantasy", "Poetry", "History"].shuffled(using: &random)
    return Array(shuffled.prefix(number(0...3)))
  }

  private mutating func listPlaces() -> [ListPlace] {
    let names = ["reading", "gifts; #1"].filter { _ in coinToss() }
    return names.map { ListPlace(name: $0, position: Double(number(1...1_000_000))) }
  }

  /// A reading that starts in `year`, finishes in the next, or both.
  private mutating func reading(from year: Int) -> Reading {
    let started = maybe { $0.date(in: year) }
    let isFinished = started == nil || coinToss()
    let finished = isFinished ? date(in: year + 1) : nil
    return Reading(started: started, finished: finished)
  }

  /// Editions with different serial numbers have different ISBNs.
  private mutating func edition(serial: Int) -> Edition {
    // Exactly one of the ten last digits is the right check digit.
    let firstCandidate = 9_780_000_000_000 + UInt64(serial) * 10
    let isbn = (0...9).lazy.compactMap { ISBN(number: firstCandidate + $0) }.first
    return Edition(
      isbn: maybe { _ in isbn },
      publisher: text(),
      year: maybe { $0.number(1900...2020) },
      pages: maybe { $0.number(1...900) },
      language: pick([nil, "en", "de"]),
      format: pick([nil, "paperback", "ebook"]))
  }

  /// A date that is exact to the year, the month or the day.
  private mutating func date(in year: Int) -> PartialDate? {
    let month = maybe { $0.number(1...12) }
    let day = month == nil ? nil : maybe { $0.number(1...28) }
    return PartialDate(year: year, month: month, day: day)
  }

  /// One line of awkward text, with no spaces at its ends and none doubled.
  private mutating func text() -> String {
    let pieces = (0..<number(1...3)).map { _ in pick(Self.textPieces) }
    return pieces.joined().split(separator: " ").joined(separator: " ")
  }

  /// Text that may have more than one line or paragraph.
  private mutating func prose() -> String {
    text() + pick(["\n", "\n\n", " "]) + text()
  }

  /// Texts that differ by more than letter case and accents.
  private mutating func distinctTexts(upTo count: Int) -> [String] {
    let texts = (0..<number(0...count)).map { _ in text() }
    var seen: Set<String> = []
    return texts.filter { seen.insert($0.folded).inserted }
  }

  /// The value that `make` gives, or nil one time in three.
  private mutating func maybe<Value>(_ make: (inout AwkwardBooks) -> Value?) -> Value? {
    if number(0...2) == 0 { return nil }
    return make(&self)
  }

  private mutating func coinToss() -> Bool { pick([true, false]) }

  private mutating func pick<Value>(_ values: [Value]) -> Value { values[number(0...values.count - 1)] }

  private mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }
}
