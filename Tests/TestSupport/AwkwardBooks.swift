import Books
import Platform

/// Seeded books whose text is full of what JSON, CSV, Markdown and HTML give a meaning to.
package struct AwkwardBooks {
  private var random: SeededGenerator

  package static func make(count: Int, seed: UInt64) -> [Book] {
    var maker = AwkwardBooks(random: SeededGenerator(seed: seed))
    return (1...count).map { maker.book(id: $0) }
  }

  private static let pieces: [String] = [
    "=SUM(A1)", "+1", "-", "@home", "'=x", "''", "\"", "a,b", "a;b", "; ", "\\", "\\;", "|", "#2", ": ", "(Saga, #1)",
    "<script>", "</noscript>", "<br/>", "&amp;", "*_[x](y)", "{{x}}", "1.", "Brontë", "Ørsted", "三体", "كتاب", "🐉",
    "Smith, John", "null", "read", "Unknown", "0042", "Tale", "River", "Night",
  ]

  private mutating func book(id: Int) -> Book {
    var book = Book(id: id, title: text())
    book.contributors = distinct(upTo: 3).map { Contributor(name: "A \($0)") }
    if let name = maybe({ "B \($0.text())" }) { book.contributors.append(Contributor(name: name, role: "translator")) }
    book.year = maybe { $0.pick([-750, 1, 1605, 1897, 2020]) }
    book.series = distinct(upTo: 2).map { SeriesPlace(name: $0, number: pick([nil, "1", "0.5", "1-3"])) }
    book.tags = distinct(upTo: 3)
    book.genres = Array(["Fantasy", "Poetry", "History"].shuffled(using: &random).prefix(number(0...3)))
    book.subjects = distinct(upTo: 3)
    book.lists = ["reading", "gifts; #1"].filter { _ in pick([true, false]) }.map {
      ListPlace(name: $0, position: Double(number(1...1_000_000)))
    }
    book.description = maybe { $0.prose() }
    book.averageRating = maybe { Rating(hundredths: $0.number(1...500)) }
    book.coverURL = maybe { "https://covers.example/\($0.number(1...999)).jpg" }
    book.pdf = pick([nil, "https://books.example/a(1).pdf?x=1&y=2", "javascript:alert(1)", "/books/a b.pdf"])
    book.editions = (0..<number(0...3)).map { edition(serial: id * 4 + $0) }
    book.identifiers = maybe { _ in [Identifier(.goodreads, String(id * 7))] } ?? []
    book.sources = [RecordKey(source: "test", id: String(id))]
    addHistory(to: &book)
    return book
  }

  private mutating func addHistory(to book: inout Book) {
    book.status = maybe { $0.pick(Status.allCases) }
    book.rating = maybe { Rating(hundredths: $0.number(1...20) * 25) }
    book.review = maybe { $0.prose() }
    book.notes = maybe { "Private " + $0.prose() }
    book.favorite = pick([true, false])
    book.added = maybe { $0.date(in: 2010) }
    book.acquired = maybe { $0.date(in: 2009) }
    book.readings = (0..<number(0...3)).map { index in
      let started = maybe { $0.date(in: 2011 + index * 2) }
      return Reading(
        started: started, finished: started == nil || pick([true, false]) ? date(in: 2012 + index * 2) : nil)
    }
    book.readCount = book.readings.count + number(0...1)
  }

  private mutating func edition(serial: Int) -> Edition {
    let isbn = (0...9).lazy.compactMap { ISBN(number: 9_780_000_000_000 + UInt64(serial) * 10 + $0) }.first
    return Edition(
      isbn: maybe { _ in isbn }, publisher: text(), year: maybe { $0.number(1900...2020) },
      pages: maybe { $0.number(1...900) }, language: pick([nil, "en", "de"]), format: pick([nil, "paperback", "ebook"]))
  }

  private mutating func date(in year: Int) -> PartialDate? {
    let month = maybe { $0.number(1...12) }
    return PartialDate(year: year, month: month, day: month == nil ? nil : maybe { $0.number(1...28) })
  }

  private mutating func text() -> String {
    (0..<number(1...3)).map { _ in pick(Self.pieces) }.joined().split(separator: " ").joined(separator: " ")
  }

  private mutating func prose() -> String { text() + pick(["\n", "\n\n", " "]) + text() }

  private mutating func distinct(upTo count: Int) -> [String] {
    var seen: Set<String> = []
    return (0..<number(0...count)).map { _ in text() }.filter { seen.insert($0.folded).inserted }
  }

  private mutating func maybe<Value>(_ make: (inout AwkwardBooks) -> Value?) -> Value? {
    number(0...2) == 0 ? nil : make(&self)
  }

  private mutating func pick<Value>(_ values: [Value]) -> Value { values[number(0...values.count - 1)] }
  private mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }
}
