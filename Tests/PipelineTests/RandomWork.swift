import Books
import Catalog
import Platform
import Reconcile

@testable import Pipeline

/// Everything a reader can do, at random, over so few books that the steps often touch the same one.
struct RandomWork {
  /// A book, with the ways in which sheets spell it.
  private struct Work {
    let titles: [String]
    let authors: [String]
    var isbn = ""
  }

  private var random: SeededGenerator
  /// The sheets imported so far, which may come again.
  private var sheets: [String] = []

  init(seed: UInt64) {
    random = SeededGenerator(seed: seed)
  }

  private static let works = [
    Work(
      titles: ["Emma", "EMMA", "Emma: A Novel"], authors: ["Jane Austen", "Austen, Jane", "J. Austen"],
      isbn: "9780141439587"),
    Work(
      titles: ["The Hobbit", "Hobbit, The"],
      authors: ["J.R.R. Tolkien", "J. R. R. Tolkien", "John Ronald Reuel Tolkien"], isbn: "9780547928227"),
    Work(titles: ["Germinal"], authors: ["Émile Zola", "Emile Zola"], isbn: "9780140447422"),
    Work(titles: ["Nana"], authors: ["EMILE ZOLA", "Émile Zola"]),
    Work(titles: ["Poems"], authors: ["Emily Dickinson"]),
    Work(titles: ["Poems"], authors: ["John Keats"]),
    Work(titles: ["Dracula", "Dracula (Classics, #3)"], authors: ["Bram Stoker"], isbn: "9780141439846"),
  ]
  private static let tags = ["fantasy", "Fantasy", "horror", "club", "Club", "poetry", "private"]
  private static let dates = ["2019", "2019-03", "2019-03-04", "2021-07-01", "2023-01-09"]

  mutating func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
  mutating func shuffled<Value>(_ values: [Value]) -> [Value] { values.shuffled(using: &random) }
  private mutating func chance(_ oneIn: Int) -> Bool { Int.random(in: 0..<oneIn, using: &random) == 0 }

  mutating func step(on device: Device) throws {
    let library = device.library
    let books = try library.books()
    let choice = books.isEmpty ? 0 : pick(Array(0..<20))
    switch choice {
    case 0...3: try importSheet(into: device)
    case 4: try device.load(openLibraryRecord(), as: "openlibrary-dump")
    case 5, 6: try DedupeStage(library).run()
    case 7...11: try record(bookChange(), to: pick(books).id, in: library)
    case 12, 13: try record(catalogChange(), to: nil, in: library)
    case 14:
      let pair = Array(shuffled(books).prefix(2))
      if pair.count == 2 {
        _ = try Merger(library).merge(pair)
      }
    case 15:
      guard let book = shuffled(books).first(where: { $0.sources.count > 1 }) else { return }
      _ = try Merger(library).split(pick(book.sources).description, from: book)
    case 16:
      let deleted = try BookDeleter(library).deletedBooks().map(\.id)
      if !deleted.isEmpty, chance(2) {
        try record(.restore, to: pick(deleted), in: library)
      } else {
        try record(.delete, to: pick(books).id, in: library)
      }
    default:
      let inForce = try library.history().filter { !$0.isUndone }
      try History(library).undo(pick(inForce).number)
    }
  }

  mutating func sheet() -> String {
    let columns =
      ["id", "title", "author"] + ["isbn", "status", "rating", "tags", "date read"].filter { _ in !chance(4) }
    var lines = [columns.joined(separator: ",")]
    for index in shuffled(Array(Self.works.indices) + [0]).prefix(pick([2, 4, 6, 8])) {
      let work = Self.works[index]
      let cells = [
        "id": chance(12) ? "0" : "\(index)",
        "title": pick(work.titles),
        "author": pick(work.authors),
        "isbn": pick([work.isbn, ""]),
        "status": pick(["read", "to-read", ""]),
        "rating": pick(["", "3", "4.5"]),
        "tags": shuffled(Self.tags).prefix(pick([0, 1, 2])).joined(separator: ";"),
        "date read": pick(Self.dates + [""]),
      ]
      lines.append(columns.map { "\"\(cells[$0] ?? "")\"" }.joined(separator: ","))
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private mutating func importSheet(into device: Device) throws {
    let missing: ImportJob.MissingBooks = pick([.follow, .follow, .keep, .prune])
    let tags = chance(4) ? [pick(Self.tags)] : []
    if sheets.isEmpty || !chance(3) {
      sheets.append(sheet())
    }
    let text = chance(2) ? pick(sheets) : sheets[sheets.count - 1]
    let asOf = chance(5) ? PartialDate.today : nil
    try device.load(text, as: pick(["sheet", "sheet", "calibre-csv", "goodreads-csv"])) { job in
      job.asOf = asOf
      job.missingBooks = missing
      job.tags = tags
    }
  }

  private mutating func openLibraryRecord() -> String {
    pick([
      #"{"key": "/works/OL1W", "type": {"key": "/type/work"}, "title": "Nana", "authors": [{"author": {"key": "/authors/OL1A"}}]}"#,
      #"{"key": "/works/OL2W", "type": {"key": "/type/work"}, "title": "Nana", "authors": [{"author": {"key": "/authors/OL2A"}}]}"#,
      #"{"key": "/authors/OL2A", "type": {"key": "/type/author"}, "name": "Émile Zola"}"#,
      #"{"key": "/authors/OL1A", "type": {"key": "/type/redirect"}, "location": "/authors/OL2A"}"#,
      #"{"key": "/works/OL1W", "type": {"key": "/type/redirect"}, "location": "/works/OL2W"}"#,
    ])
  }

  private mutating func bookChange() -> Change {
    var lookup = Lookup()
    lookup.description = pick(["A ghost haunts a house.", "A dragon and a wizard."])
    let reading = Reading(finished: PartialDate(pick(Self.dates)))
    let list = pick(["reading", "Summer"])
    return pick([
      .set(to: .rating(Rating(stars: pick([0, 1, 2.25, 5])))), .set(to: .status(pick(Status.allCases))),
      .set(to: .title(pick(["Renamed", "Other"]))), .set(to: .review(pick(["Fine.", nil]))),
      .set(to: .contributors([Contributor(name: pick(["jane austen", "Someone Else"]))])),
      .set(to: Edit(.pages, pick([nil, .number(99)]))), .set(to: Edit(.isPrivate, pick([nil, .yes]))),
      .set(to: .genres(pick([[], ["sci-fi"], ["Cosy"]]))),
      .release(field: pick([.rating, .title, .genres, .tags, .readings, .extras])),
      .dropReading(dates: reading), .setExtra(name: "lent to", value: pick(["Bo", nil])),
      .tag(name: pick(Self.tags)), .untag(name: pick(Self.tags)), .addReading(dates: reading),
      .removeReading(dates: reading), .list(name: list, position: Double.random(in: 0...9, using: &random)),
      .list(name: list, position: nil), .lookup(found: lookup),
    ])
  }

  private mutating func catalogChange() -> Change {
    pick([
      .renameGenre(from: pick(["Fantasy", "Horror", "Weird"]), to: pick(["Fantasy", "Horror", "Weird"])),
      .renameTag(from: pick(Self.tags), to: pick(Self.tags)), .discard(kind: .tag, name: pick(Self.tags)),
      .declare(kind: .tag, name: pick(Self.tags)), .declare(kind: .genre, name: "cosy"),
      .discard(kind: .genre, name: "Cosy"), .discard(kind: .list, name: "summer"), .genreRules(text: nil, name: nil),
      .genreGuesses(areOn: pick([true, false])), .markTag(name: pick(Self.tags), isPrivate: pick([true, false])),
      .renameAuthor(from: pick(pick(Self.works).authors), to: pick(["Someone Else", "Jane Austen"])),
    ])
  }

  private func record(_ change: Change, to book: Int?, in library: Library) throws {
    try library.record(.edit) { entry in
      var records: [Int] = []
      if let book {
        records = try library.catalog.records(ofBook: book)
      }
      try entry.add(change, toRecords: records)
    }
  }
}
