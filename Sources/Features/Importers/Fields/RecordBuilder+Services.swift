import Books

/// The cells in the notations of Audible, Libby and Douban.
extension RecordBuilder {
  mutating func add(_ cell: Cell, in column: ServiceColumn) {
    switch column {
    case .audibleID: addAudibleID(cell)
    case .audibleNarrators: addNarrators(listedIn: cell)
    case .audibleSeriesOrder: addSeriesOrder(cell)
    case .audibleSeriesNames: addSeriesUnlessKnown(cell)
    case .audibleCategories: record.subjects += items(in: cell, between: ";,")
    case .libationTags: record.tags += items(in: cell, between: " ")
    case .audibleIsFinished: addFinishedMark(cell)
    case .audiblePercent: addPercentHeard(cell)
    case .audibleType: skipIfPodcast(cell)
    case .libbyFormat: addLoanFormat(cell)
    case .doubanCard: addCard(cell)
    case .doubanAverage: addAverageOutOfTen(cell)
    case .doubanStatus: addDoubanStatus(cell)
    case .doubanTime: addTimeMarked(cell)
    case .doubanAddress: addDoubanAddress(cell)
    }
  }

  // MARK: Audible

  private static let lengthOfASIN: Int = 10

  private mutating func addAudibleID(_ cell: Cell) {
    // A spreadsheet drops the zeros at the start of an ASIN that is all digits.
    var asin = cell.text.asID
    if asin.isDigits, asin.utf8.count < Self.lengthOfASIN {
      asin = String(repeating: "0", count: Self.lengthOfASIN - asin.utf8.count) + asin
    }

    record.ownID = asin
    record.identifiers.append(Identifier(.asin, asin))
    record.edition.isbn = record.edition.isbn ?? ISBN(asin)
    record.edition.format = "audiobook"
  }

  private mutating func addNarrators(listedIn cell: Cell) {
    for person in Credits(listed: cleanLine(cell.text)).people {
      add(person: Contributor(name: person.name, role: "narrator"))
    }
  }

  /// A series' name may have commas too, so only a piece with a colon after its number starts the next series.
  private mutating func addSeriesOrder(_ cell: Cell) {
    var places: [SeriesPlace] = []
    for piece in cleanLine(cell.text).pieces(between: ",") {
      if let (number, name) = (" " + piece).cut(at: " : ") {
        places.append(SeriesPlace(name: name, number: Self.nilIfEmpty(number)))
      } else if !places.isEmpty {
        places[places.count - 1].name += ", " + piece
      }
    }
    record.series += places.filter { !$0.name.isEmpty }
  }

  private mutating func addSeriesUnlessKnown(_ cell: Cell) {
    if record.series.isEmpty {
      addSeries(cell)
    }
  }

  private mutating func addFinishedMark(_ cell: Cell) {
    if cell.text.flag == true {
      record.status = .read
    }
  }

  private mutating func addPercentHeard(_ cell: Cell) {
    guard let percent = LooseNumber.decimal(cell.text), percent > 0 else { return }
    record.status = record.status ?? .reading
    keepAsExtra(cell)
  }

  private mutating func skipIfPodcast(_ cell: Cell) {
    let type = cell.text.folded
    if type == "parent" || type == "episode" || type.hasPrefix("podcast") {
      skip(because: "is a podcast")
    }
  }

  // MARK: Libby

  private mutating func addLoanFormat(_ cell: Cell) {
    if ["magazine", "video"].contains(cell.text.folded) {
      skip(because: "is a \(cell.text.folded)")
    } else {
      addFormat(cell)
    }
  }

  // MARK: Douban

  /// Any part of the card may be missing. It counts only where no other cell has the same.
  private mutating func addCard(_ cell: Cell) {
    var parts = cleanLine(cell.text).pieces(between: "/")
    var publisher: String?
    if let year = parts.firstIndex(where: { $0.utf8.count == 4 && $0.isDigits }) {
      record.edition.year = record.edition.year ?? Int(parts[year])
      publisher = parts[(year + 1)...].last
      parts.removeSubrange(year...)
    } else if parts.count > 1 || cell.text.includes("出版") {
      publisher = parts.popLast()
    }
    record.edition.publisher = record.edition.publisher ?? publisher

    guard record.contributors.isEmpty else { return }
    for name in parts.flatMap(Self.names(onCard:)) {
      addPeople(Cell(column: .authors, heading: cell.heading, text: name, isOneItem: true))
    }
  }

  /// Only spaces keep the authors apart, as in "[美] 安·李 [英] 博·陈". So names in Latin letters cannot be split.
  private static func names(onCard text: String) -> [String] {
    let words = text.pieces(between: " ")
    let hasLatinWord = words.contains { word in word.isASCII && word.utf8.contains(where: \.isLetter) }
    guard !hasLatinWord else { return [text] }

    return words.filter { word in
      let isCountry = word.first?.isPunctuation == true && word.last?.isPunctuation == true
      let isRole = ["著", "编", "编著", "主编", "绘", "等"].contains(word)
      return !isCountry && !isRole
    }
  }

  private mutating func addAverageOutOfTen(_ cell: Cell) {
    record.averageRating = LooseNumber.stars(cell.text, outOf: 10).flatMap { Rating(stars: $0) }
  }

  private mutating func addDoubanStatus(_ cell: Cell) {
    switch cell.text {
    case "mark": record.status = .toRead
    case "doing": record.status = .reading
    default: addStatus(cell)
    }
  }

  /// The CSV has no status. It lists the books that were read, unless its owner asked for another shelf.
  private mutating func addTimeMarked(_ cell: Cell) {
    record.status = record.status ?? .read
    record.stated.add(.status)

    switch record.status {
    case .read: addDates(cell.moved(to: .finished))
    case .reading: addDates(cell.moved(to: .started))
    default: addDates(cell.moved(to: .plain(.added)))
    }
  }

  private mutating func addDoubanAddress(_ cell: Cell) {
    let otherPages: [StaticString] = ["//movie.", "//music.", "/game/", "/drama/"]
    if otherPages.contains(where: cell.text.includes) {
      skip(because: "is no book")
    } else {
      keepAsExtra(cell)
    }
  }
}
