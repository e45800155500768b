import Books
import SQLite

/// Reads a Kobo's `KoboReader.sqlite`.
///
/// Only the columns that are named here are asked for. The table `user` has the account's tokens, and is not among them.
struct KoboDatabase {
  /// What is known of a book besides its details.
  private struct Use {
    var isFinished: Bool = false
    var seconds: Int = 0
    var started: PartialDate?
    var finished: PartialDate?
    var hasFinishEvent: Bool = false
    /// What it is called if it is no book of the reader's.
    var kindPassedOver: String?
    /// It has been deleted or has expired, and so counts only if it was read.
    var isGone: Bool = false
  }

  private static let statuses: [Int: Status] = [0: .toRead, 1: .reading, 2: .read]
  private static let typeOfFinishEvent: Int = 5
  private static let typeOfProgressEvent: Int = 3
  private static let expirationStatusOfGoneBook: Int = 3

  /// Values of the column `Accessibility`, which says how a book came onto the device.
  private enum Accessibility {
    static let copiedOn: Int = -1
    static let recommendation: Int = 4
    static let preview: Int = 6
  }

  private let copy: DatabaseCopy
  /// By the Kobo's `ContentID`.
  private var shelf: DeviceShelf<String> = DeviceShelf()
  /// One for each book on the shelf.
  private var uses: [Use] = []

  static func isDatabase(_ tables: Set<String>) -> Bool {
    tables.contains("content") && !tables.isDisjoint(with: ["Bookmark", "DbVersion", "Event"])
  }

  static func read(_ copy: DatabaseCopy, into collector: Collector) throws {
    try collector.detect(Detection(format: "kobo-database", source: SourceKind.kobo.name))

    var reader = KoboDatabase(copy: copy)
    try reader.readBooks()
    try reader.readUse()
    try reader.readEvents()
    try reader.readHighlights()
    try reader.readShelvesAndRatings()
    reader.addReadings()

    try reader.shelf.send(to: collector) { [uses = reader.uses] index, book in
      let wasRead = Status.progress(of: book.builder.record.status) > 0 || !book.highlights.isEmpty
      if uses[index].isGone, !wasRead { return "book no longer on the device" }
      return uses[index].kindPassedOver
    }
  }

  // MARK: Books

  /// Chapters are in the same table as books. A book has the `ContentType` 6, and no `BookID`.
  ///
  /// Column 0 of each row is the `ContentID`, so the `columns` are numbered from 1.
  private func forEachBook(_ columns: [String], body: (Row) throws -> Void) throws {
    let condition = "WHERE ContentType IN (6, '6') AND coalesce(BookID, '') = '' ORDER BY ContentID"
    try copy.forEachRow(of: "content", ["ContentID"] + columns + ["ContentType", "BookID"], condition, body: body)
  }

  private mutating func readBooks() throws {
    let columns = [
      "Title", "Subtitle", "Attribution", "Series", "SeriesNumber", "ISBN", "Publisher", "Language", "Description",
    ]
    var shelf = shelf
    try forEachBook(columns) { row in
      var book = DeviceBook(title: try row.cleanText(1) ?? "", at: .book(shelf.books.count + 1))
      book.builder.add(.subtitle, try row.cleanText(2), from: "Subtitle")
      if let authors = try row.cleanText(3), !CalibreLibrary.unknownAuthors.contains(authors) {
        book.builder.add(.authors, authors, from: "Attribution")
      }
      if let series = try row.cleanText(4) {
        book.builder.add(.series, series, from: "Series")
        book.builder.add(.seriesIndex, try row.cleanText(5), from: "SeriesNumber")
      }

      // Books that are copied onto the device have any id there.
      let isbn = try row.cleanText(6)?.pieces(between: ":").last.flatMap { ISBN($0) }
      book.builder.add(.isbn13, isbn?.description, from: "ISBN")
      book.builder.add(.publisher, try row.cleanText(7), from: "Publisher")
      book.builder.add(.language, try row.cleanText(8), from: "Language")
      book.builder.add(
        .description, try row.cleanText(9).map { Review(marked: HTML.text(of: $0)).plain }, from: "Description")
      _ = try shelf.index(of: row.text(0)) { book }
    }
    self.shelf = shelf
    uses = Array(repeating: Use(), count: shelf.books.count)
  }

  private mutating func readUse() throws {
    let columns = [
      "ReadStatus", "TimeSpentReading", "LastTimeStartedReading", "LastTimeFinishedReading", "DateLastRead",
      "Accessibility", "MimeType", "IsDownloaded", "___ExpirationStatus",
    ]
    var rows: [(index: Int, use: Use, status: Status?, lastOpened: PartialDate?)] = []
    try forEachBook(columns) { row in
      guard let index = shelf.index(of: row.text(0)) else { return }

      let status = Self.statuses[row.int(1)]
      let lastOpened = Self.day(of: row.text(5))
      let accessibility = row.int(6)
      let isDownloaded = row.text(8).flag
      let expirationStatus = row.int(9)

      var use = Use()
      use.isFinished = status == .read
      use.seconds = row.int(2)
      use.started = Self.day(of: row.text(3))
      use.finished = Self.day(of: row.text(4))
      use.kindPassedOver = Self.kindPassedOver(id: row.text(0), accessibility: accessibility, type: row.text(7))

      let isDeletedCopy = accessibility == Accessibility.copiedOn && isDownloaded == false
      use.isGone = isDeletedCopy || expirationStatus == Self.expirationStatusOfGoneBook
      rows.append((index, use, status, lastOpened))
    }

    for (index, use, status, lastOpened) in rows {
      uses[index] = use
      shelf.books[index].builder.record.status = status
      shelf.books[index].builder.record.modified = lastOpened
      shelf.books[index].builder.record.minutesRead = LooseLength.minutes(ofSeconds: Double(use.seconds))
    }
  }

  private static func kindPassedOver(id: String, accessibility: Int, type: String) -> String? {
    if accessibility == Accessibility.recommendation { return "recommendation" }
    if accessibility == Accessibility.preview { return "preview" }
    if id.includes("/.kobo/guide/") { return "manual" }
    return type.includes("pocket") || type.includes("instapaper") ? "article" : nil
  }

  /// Times are in UTC, whether or not they end in "Z".
  private static func day(of time: String) -> PartialDate? {
    guard !time.isEmpty else { return nil }
    let isUTC = UTCTime(time + "Z") != nil
    return PartialDate(timeOnDevice: isUTC ? time + "Z" : time)
  }

  // MARK: Readings

  /// The events are better than the book's own two times, which are those of its last sitting.
  private mutating func readEvents() throws {
    try copy.forEachRow(of: "Event", ["ContentID", "EventType", "FirstOccurrence", "LastOccurrence"]) { row in
      guard let index = shelf.index(of: row.text(0)) else { return }

      if row.int(1) == Self.typeOfFinishEvent, let day = Self.day(of: row.text(3)) {
        uses[index].finished = day
        uses[index].hasFinishEvent = true
      } else if row.int(1) == Self.typeOfProgressEvent, let day = Self.day(of: row.text(2)) {
        uses[index].started = min(day, uses[index].started ?? day)
      }
    }
  }

  private mutating func addReadings() {
    // A book that is finished with hardly any time spent on it was marked so.
    func isTicked(_ use: Use) -> Bool { use.isFinished && use.seconds < DeviceBook.leastSeconds }
    let daysOfTidying = DeviceBook.daysOfTidying(among: uses.filter(isTicked).compactMap(\.finished))
    shelf.passOver(DeviceBook.dayOfTidying, count: daysOfTidying.count)

    for (index, use) in uses.enumerated() {
      guard use.isFinished else {
        if use.started != nil, shelf.books[index].builder.record.status == .reading {
          shelf.books[index].builder.record.readings = [Reading(started: use.started)]
        }
        continue
      }

      guard let end = use.finished, !isTicked(use) || !daysOfTidying.contains(end) else { continue }
      let start = use.started.flatMap { $0 <= end ? $0 : nil }
      // With no event, two times that are close together are only those of the last sitting.
      let isOneSitting = !use.hasFinishEvent && end.dayNumber - (start ?? end).dayNumber <= 1
      if isOneSitting || (isTicked(use) && start == nil) {
        shelf.books[index].builder.record.ticked = end
      } else {
        shelf.books[index].builder.record.readings = [Reading(started: start, finished: end)]
      }
    }
  }

  // MARK: The reader's own marks

  private mutating func readHighlights() throws {
    let columns = ["VolumeID", "Text", "Annotation", "DateCreated", "Hidden"]
    try copy.forEachRow(of: "Bookmark", columns, "ORDER BY DateCreated") { row in
      guard let index = shelf.index(of: row.text(0)), row.text(4).flag != true else { return }

      let highlight = Highlight(
        text: try row.cleanText(1) ?? "", note: try row.cleanText(2), date: Self.day(of: row.text(3)))
      guard !highlight.text.isEmpty || highlight.note != nil else { return }
      try shelf.add(highlight, toBookAt: index)
    }
  }

  private mutating func readShelvesAndRatings() throws {
    try copy.forEachRow(of: "ShelfContent", ["ContentId", "ShelfName", "_IsDeleted"], "ORDER BY ShelfName") { row in
      guard let index = shelf.index(of: row.text(0)), row.text(2).flag != true else { return }
      shelf.books[index].builder.add(.tags, try row.cleanText(1), from: "ShelfName", isOneItem: true)
    }
    try copy.forEachRow(of: "ratings", ["ContentID", "Rating"]) { row in
      guard let index = shelf.index(of: row.text(0)) else { return }
      shelf.books[index].builder.record.rating = Rating(stars: row.double(1))
    }
  }
}
