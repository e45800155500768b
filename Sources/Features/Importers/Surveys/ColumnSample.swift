import Books

/// The first entries of a list, and what else is known of it. Most surveys draw their conclusions from these.
struct ColumnSample {
  let list: EntryList
  let rows: [[Cell]]
  /// The fields for which the list has columns.
  let stated: FieldSet
  let isHomemade: Bool

  private static let wordsOfPurchases: Set<String> = wordSet(
    "price cost paid store shop seller preis prix precio prezzo preco prijs")
  private static let wordsOfWishLists: Set<String> = wordSet("tbr wishlist releases upcoming preorders")
  private static let wordsOfLogs: Set<String> = wordSet(
    "read log diary journal finished gelesen lus leidos letti lidos")

  /// A sample of each list among the entries that has not been surveyed. shelfie's own exports need none.
  static func ofNewLists(in entries: [Entry]) -> [ColumnSample] {
    var groups: [[Entry]] = []
    var places: [ObjectIdentifier: Int] = [:]
    for entry in entries where !entry.list.isSurveyed && !entry.style.isVerbatim && entry.omission == nil {
      let place = places[ObjectIdentifier(entry.list)] ?? groups.count
      if place == groups.count {
        places[ObjectIdentifier(entry.list)] = place
        groups.append([])
      }
      if groups[place].count < Limits.surveyedEntries {
        groups[place].append(entry)
      }
    }
    return groups.map { ColumnSample(of: $0[0].list, entries: $0) }
  }

  init(of list: EntryList, entries: [Entry]) {
    self.list = list
    rows = entries.map(\.cells)
    isHomemade = entries.allSatisfy(\.style.isHomemade)

    var stated: FieldSet = []
    for entry in entries {
      stated.formUnion(entry.style.stated)
    }
    self.stated = stated
  }

  /// The first cell of each row in this column, without those that stand for an empty cell.
  func cells(in column: ListColumn) -> [Cell] {
    rows.compactMap { cells in
      guard let cell = cells.first(where: { $0.source === column }), !cell.text.meansNothing else { return nil }
      return cell
    }
  }

  func texts(in column: ListColumn) -> [String] { cells(in: column).map(\.text) }

  func dates(in column: ListColumn) -> ColumnDates { ColumnDates(texts(in: column)) }

  /// The columns that hold any of these, by what has been decided so far.
  func columns(meaning meanings: [Column]) -> [ListColumn] {
    list.columns.filter { meanings.contains($0.meaning) }
  }

  // MARK: What kind of list it is

  /// Whether it has a column such as "Price", so that it may be a list of books bought.
  var hasPrices: Bool {
    list.columns.contains { !Self.wordsOfPurchases.isDisjoint(with: $0.heading.headingWords) }
  }

  /// Whether it shows signs of reading done, rather than of books owned or wanted.
  var isAboutReading: Bool {
    [Field.rating, .review, .readings].contains(where: stated.has) || isNamedAsLog
  }

  /// Whether its name is like "Books read" or "Reading log", and not like "Want to read".
  var isNamedAsLog: Bool {
    let words = wordsOfName
    return !words.isDisjoint(with: Self.wordsOfLogs) && words.isDisjoint(with: ["to", "want"])
  }

  var isNamedAsWishList: Bool {
    list.name.spacingCamelCase.folded.includes("to read") || !wordsOfName.isDisjoint(with: Self.wordsOfWishLists)
  }

  private var wordsOfName: Set<String> { Set(list.name.headingWords) }
}

extension Array {
  /// Whether there are elements, and at least this share of them pass the test.
  func has(share: Double, where test: (Element) -> Bool) -> Bool {
    !isEmpty && Double(count(where: test)) >= share * Double(count)
  }
}
