import Books
import Platform

/// A reader who keeps a Goodreads account or a sheet for years. It is the truth that a catalog has to follow.
struct SimulatedReader {
  /// A book on the reader's list.
  struct Shelved {
    var id: Int
    var title: String
    let author: String
    /// In days since 1970.
    let added: Int
    var status = Status.toRead
    var rating = 0
    var review = ""
    var tags: Set<String> = []
    /// The days on which it was finished, since 1970.
    var readings: [Int] = []

    var isToRead: Bool { status == .toRead }
    var hasBeenRead: Bool { !readings.isEmpty }
    var wasReadOnce: Bool { readings.count == 1 }
  }

  /// Something that a reader does to the list.
  enum Habit: CaseIterable {
    case add, start, finish, rate, shelve, review, reread
    case remove, switchEdition, switchToOtherTitle, correctTitle, dateBack, dateForward, unread, sort
  }

  private(set) var books: [Shelved] = []
  private var random: SeededGenerator
  /// In days since 1970. It starts on 1 January 2021.
  private var today = 18_628
  private var serial = 0

  private static let words = ["Harbour", "Orchard", "Lantern", "Compass", "Meadow", "Bridge", "Garden", "Mirror"]
  private static let names = ["Abbott", "Brandt", "Castell", "Duarte", "Eriksen", "Fontaine"]

  init(seed: UInt64) {
    random = SeededGenerator(seed: seed)
    for _ in 1...10 {
      today += 9
      practise(.add)
      practise(pick([.add, .finish]))
    }
  }

  /// A few days pass, in which the reader does one or two things.
  mutating func live(habits: [Habit]) {
    today += Int.random(in: 1...50, using: &random)
    practise(pick([.add, .add, .start, .finish, .finish, .rate, .shelve, .review, .reread]))
    if pick([true, false]) {
      practise(pick(habits))
    }
  }

  mutating func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }

  /// The list as Goodreads exports it: one row a book, with the last date read. The count includes a reading under way.
  var goodreadsExport: String {
    var text = "Book Id,Title,Author,My Rating,Date Read,Date Added,Bookshelves,Exclusive Shelf,My Review,Read Count\n"
    for book in books {
      let isReading = book.status == .reading
      let shelf = isReading ? "currently-reading" : book.status.rawValue
      let count = isReading ? book.readings.count + 1 : book.readings.count
      let read = book.readings.last.map(Self.date) ?? ""
      let tags = book.tags.sorted().joined(separator: ", ")
      text += "\(book.id),\(book.title),\(book.author),\(book.rating),\(read),\(Self.date(book.added)),"
      text += "\"\(tags)\",\(shelf),\(book.review),\(count)\n"
    }
    return text
  }

  /// The list as a sheet: one row a reading, and no ids.
  var sheet: String {
    var text = "Title,Author,Status,Rating,Date Read,Tags,Review\n"
    for book in books {
      let rating = book.rating == 0 ? "" : "\(book.rating)"
      let dates = book.readings.isEmpty ? [""] : book.readings.map(Self.date)
      for date in dates {
        text += "\(book.title),\(book.author),\(book.status.rawValue),\(rating),\(date),"
        text += "\(book.tags.sorted().joined(separator: ";")),\(book.review)\n"
      }
    }
    return text
  }

  /// One line a book, as `Book.outline` gives it.
  var outline: [String] {
    books.map { book in
      "\(book.title) \(book.status) \(book.rating) \(book.tags.sorted()) \(book.review) \(book.readings.map(Self.date))"
    }.sorted()
  }

  private mutating func practise(_ habit: Habit) {
    let today = today
    switch habit {
    case .add:
      // Authors come again, so that a removal and an addition can look like a switch of editions.
      books.insert(Shelved(id: nextID(), title: nextTitle(), author: "Ann " + pick(Self.names), added: today), at: 0)
    case .start:
      change(where: \.isToRead) { $0.status = .reading }
    case .finish:
      let rating = pick([1, 3, 5])
      change(where: \.readings.isEmpty) { book in
        book.status = .read
        book.rating = rating
        book.readings = [today]
      }
    case .rate:
      let rating = pick([0, 2, 4])
      change(where: \.hasBeenRead) { $0.rating = rating }
    case .shelve:
      let tag = pick(["club", "owned", "private"])
      change { $0.tags.formSymmetricDifference([tag]) }
    case .review:
      let review = pick(["", "Written on day \(today)."])
      change(where: \.hasBeenRead) { $0.review = review }
    case .reread:
      func wasReadLongAgo(_ book: Shelved) -> Bool {
        guard let last = book.readings.last else { return false }
        return last < today - 200
      }
      change(where: wasReadLongAgo) { $0.readings.append(today) }
    case .remove:
      books.remove(at: pick(Array(books.indices)))
    case .switchEdition:
      let id = nextID()
      change { $0.id = id }
    case .switchToOtherTitle:
      let id = nextID()
      let title = nextTitle()
      change { book in
        book.id = id
        book.title = title
      }
    case .correctTitle:
      change { $0.title = String($0.title.dropLast(2) + $0.title.suffix(2).reversed()) }
    case .dateBack:
      let days = pick([1, 4, 10])
      change(where: \.wasReadOnce) { $0.readings[0] -= days }
    case .dateForward:
      let days = pick([61, 365])
      func staysInThePast(_ book: Shelved) -> Bool { book.wasReadOnce && book.readings[0] + days < today }
      change(where: staysInThePast) { $0.readings[0] += days }
    case .unread:
      change(where: \.wasReadOnce) { book in
        book.status = .toRead
        book.readings = []
      }
    case .sort:
      books.shuffle(using: &random)
    }
  }

  /// Changes one of the books that suit, at random.
  private mutating func change(where suits: (Shelved) -> Bool = { _ in true }, _ body: (inout Shelved) -> Void) {
    let places = books.indices.filter { suits(books[$0]) }
    if !places.isEmpty {
      body(&books[pick(places)])
    }
  }

  private mutating func nextID() -> Int {
    serial += 1
    return 1000 + serial
  }

  private mutating func nextTitle() -> String {
    serial += 1
    return [serial % 8, serial / 8 % 8, serial / 64 % 8].map { Self.words[$0] }.joined(separator: " and ")
      + " No \(serial) Told"
  }

  private static func date(_ day: Int) -> String {
    let secondsPerDay = 86_400
    let noon = day * secondsPerDay + secondsPerDay / 2
    return PartialDate.day(at: noon)?.description ?? ""
  }
}

extension Book {
  /// The values that `SimulatedReader` keeps track of, in one line.
  var outline: String {
    let dates = readings.compactMap(\.finished?.description)
    return "\(displayTitle) \(status ?? .toRead) \(Int(rating?.stars ?? 0)) \(tags.sorted()) \(review ?? "") \(dates)"
  }
}
