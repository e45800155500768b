/// A property that holds a field: its Swift type, as the case, and its place in the struct.
///
/// This is where a typed property becomes a `FieldValue` and back. For example, the `String?` of a record's title reads
/// as `.text("Emma")`, and its empty `[String]` of tags as nil.
enum StoredProperty: Sendable {
  case text(PropertyOffset<String?>)
  case number(PropertyOffset<Int?>)
  /// A number that cannot be missing.
  case count(PropertyOffset<Int>)
  case date(PropertyOffset<PartialDate?>)
  case rating(PropertyOffset<Rating?>)
  case flag(PropertyOffset<Bool>)
  case status(PropertyOffset<Status?>)
  case isbn(PropertyOffset<ISBN?>)
  case names(PropertyOffset<[String]>)
  case people(PropertyOffset<[Contributor]>)
  case series(PropertyOffset<[SeriesPlace]>)
  case editions(PropertyOffset<[Edition]>)
  case identifiers(PropertyOffset<[Identifier]>)
  case readings(PropertyOffset<[Reading]>)
  case lists(PropertyOffset<[ListPlace]>)
  case extras(PropertyOffset<[Record.Extra]>)
  case cells(PropertyOffset<[Record.WrittenCell]>)
  case highlights(PropertyOffset<[Highlight]>)
  case days(PropertyOffset<[ReadingDay]>)

  var kind: FieldValue.Kind {
    switch self {
    case .text: .text
    case .number, .count: .number
    case .date: .date
    case .rating: .rating
    case .flag: .flag
    case .status: .status
    case .isbn: .isbn
    case .names: .names
    case .people: .people
    case .series: .series
    case .editions: .editions
    case .identifiers: .identifiers
    case .readings: .readings
    case .lists: .lists
    case .extras: .extras
    case .cells: .cells
    case .highlights: .highlights
    case .days: .days
    }
  }

  func read(in root: UnsafeRawPointer) -> FieldValue? {
    switch self {
    case .text(let offset): offset.load(from: root).map(FieldValue.text)
    case .number(let offset): offset.load(from: root).map(FieldValue.number)
    case .count(let offset): .number(offset.load(from: root))
    case .date(let offset): offset.load(from: root).map(FieldValue.date)
    case .rating(let offset): offset.load(from: root).map(FieldValue.rating)
    case .flag(let offset): offset.load(from: root) ? .yes : nil
    case .status(let offset): offset.load(from: root).map(FieldValue.status)
    case .isbn(let offset): offset.load(from: root).map(FieldValue.isbn)
    case .names(let offset): offset.loadItems(from: root).map(FieldValue.names)
    case .people(let offset): offset.loadItems(from: root).map(FieldValue.people)
    case .series(let offset): offset.loadItems(from: root).map(FieldValue.series)
    case .editions(let offset): offset.loadItems(from: root).map(FieldValue.editions)
    case .identifiers(let offset): offset.loadItems(from: root).map(FieldValue.identifiers)
    case .readings(let offset): offset.loadItems(from: root).map(FieldValue.readings)
    case .lists(let offset): offset.loadItems(from: root).map(FieldValue.lists)
    case .extras(let offset): offset.loadItems(from: root).map(FieldValue.extras)
    case .cells(let offset): offset.loadItems(from: root).map(FieldValue.cells)
    case .highlights(let offset): offset.loadItems(from: root).map(FieldValue.highlights)
    case .days(let offset): offset.loadItems(from: root).map(FieldValue.days)
    }
  }

  func write(_ value: FieldValue?, in root: UnsafeMutableRawPointer) {
    switch (self, value) {
    case (.text(let offset), .text(let text)): offset.store(text, in: root)
    case (.number(let offset), .number(let number)): offset.store(number, in: root)
    case (.count(let offset), .number(let number)): offset.store(number, in: root)
    case (.date(let offset), .date(let date)): offset.store(date, in: root)
    case (.rating(let offset), .rating(let rating)): offset.store(rating, in: root)
    case (.flag(let offset), .yes): offset.store(true, in: root)
    case (.status(let offset), .status(let status)): offset.store(status, in: root)
    case (.isbn(let offset), .isbn(let isbn)): offset.store(isbn, in: root)
    case (.names(let offset), .names(let items)): offset.store(items, in: root)
    case (.people(let offset), .people(let items)): offset.store(items, in: root)
    case (.series(let offset), .series(let items)): offset.store(items, in: root)
    case (.editions(let offset), .editions(let items)): offset.store(items, in: root)
    case (.identifiers(let offset), .identifiers(let items)): offset.store(items, in: root)
    case (.readings(let offset), .readings(let items)): offset.store(items, in: root)
    case (.lists(let offset), .lists(let items)): offset.store(items, in: root)
    case (.extras(let offset), .extras(let items)): offset.store(items, in: root)
    case (.cells(let offset), .cells(let items)): offset.store(items, in: root)
    case (.highlights(let offset), .highlights(let items)): offset.store(items, in: root)
    case (.days(let offset), .days(let items)): offset.store(items, in: root)
    default: clear(in: root)
    }
  }

  private func clear(in root: UnsafeMutableRawPointer) {
    switch self {
    case .text(let offset): offset.store(nil, in: root)
    case .number(let offset): offset.store(nil, in: root)
    case .count(let offset): offset.store(0, in: root)
    case .date(let offset): offset.store(nil, in: root)
    case .rating(let offset): offset.store(nil, in: root)
    case .flag(let offset): offset.store(false, in: root)
    case .status(let offset): offset.store(nil, in: root)
    case .isbn(let offset): offset.store(nil, in: root)
    case .names(let offset): offset.store([], in: root)
    case .people(let offset): offset.store([], in: root)
    case .series(let offset): offset.store([], in: root)
    case .editions(let offset): offset.store([], in: root)
    case .identifiers(let offset): offset.store([], in: root)
    case .readings(let offset): offset.store([], in: root)
    case .lists(let offset): offset.store([], in: root)
    case .extras(let offset): offset.store([], in: root)
    case .cells(let offset): offset.store([], in: root)
    case .highlights(let offset): offset.store([], in: root)
    case .days(let offset): offset.store([], in: root)
    }
  }
}

extension PropertyOffset where Value: Collection {
  /// Nil for an empty list.
  fileprivate func loadItems(from root: UnsafeRawPointer) -> Value? {
    let items = load(from: root)
    return items.isEmpty ? nil : items
  }
}
