/// One file of an import, as a fact: how old it is, and which earlier file it repeats.
package struct ImportedFile: Sendable {
  /// Names the file on every device. Names sort in the order of import.
  package struct Name: Hashable, Comparable, Sendable, Codable {
    package var entry: Stamp
    /// Counts the files of one import.
    package var part: Int

    package init(entry: Stamp, part: Int) {
      self.entry = entry
      self.part = part
    }

    package static func < (left: Name, right: Name) -> Bool { (left.entry, left.part) < (right.entry, right.part) }
  }

  /// How much a reader's own sheet holds.
  package struct SheetSize: Hashable, Sendable, Codable {
    package var rows: Int = 0
    /// Finished ones.
    package var readings: Int = 0

    package init() {}
  }

  /// It is stored as JSON under these names, so they never change.
  package struct Details: Hashable, Sendable, Codable {
    /// The dates of the rows that have the newest, newest first: one more than an edit of a sheet may lose.
    package var dates: [PartialDate] = []
    /// The same for the rows that were dated in the future, by a slip or by a clock that was behind.
    package var futureDates: [PartialDate]?
    /// The age that the reader gave.
    package var asOf: PartialDate?
    /// A hash of its path.
    package var path: String?
    /// When it was last saved, in seconds since 1970.
    package var saved: Int?
    /// Nil for a service's export, which nobody edits.
    package var sheet: SheetSize?
    /// The file holds what this earlier one held, but for the records that have a version in it.
    package var base: Name?
    /// How many records it holds. Nil if not all are known, as in format 1.
    package var rows: Int?
    /// The source no longer has the records that the files of this import lack.
    package var prunes: Bool?
    /// The headings of a table, or the keys of plain JSON, sorted.
    package var headings: [String]?
    /// The sheets of a workbook that were read.
    package var sheetNames: [String]?

    package init() {}
  }

  package var name: Name
  /// When it was imported, in seconds since 1970, by the clock of the device that did it.
  package var time: Int
  package var isUndone: Bool
  /// It did not arrive by sync.
  package var isLocal: Bool
  package var details: Details

  package init(name: Name, time: Int, isUndone: Bool = false, isLocal: Bool = true, details: Details) {
    self.name = name
    self.time = time
    self.isUndone = isUndone
    self.isLocal = isLocal
    self.details = details
  }

  /// As the reader is told it.
  package var age: PartialDate? { details.asOf ?? details.dates.first }

  /// Whether the reader said that it was as of the day of its import, in any time zone.
  package var isCalledCurrent: Bool {
    guard let asOf = details.asOf else { return false }
    return asOf.dayNumber >= importDay - (asOf.day == nil ? 0 : 1)
  }

  /// Whether it shows an earlier state of its source than a file imported before it. Nil if that one cannot tell.
  func isOlder(than earlier: ImportedFile) -> Bool? {
    if name.entry == earlier.name.entry, details.asOf != nil {
      // One age was given for all the files of an import, so among themselves they go by their own dates.
      var (one, other) = (self, earlier)
      (one.details.asOf, other.details.asOf) = (nil, nil)
      return one.isOlder(than: other)
    }
    guard !isCalledCurrent, !isEdit(of: earlier) else { return false }
    guard let age else { return wasSaved(before: earlier) }
    // "Now" puts a file ahead of those before it, but the files after it are held against its rows.
    let given = earlier.isCalledCurrent && details.asOf == nil ? nil : earlier.details.asOf
    let ages = (given.map { [$0] } ?? []) + (earlier.details.futureDates ?? []) + earlier.details.dates
    // A date that is still to come is a slip, or was set by a wrong clock.
    guard let other = ages.first(where: { $0.dayNumber <= importDay + 1 }) else { return nil }
    if age.isCompatible(with: other) ? wasSaved(before: earlier) : age < other { return true }
    // Format 1 kept only the rows that had changed, so the whole file may have been newer than they are.
    return earlier.isCalledCurrent && earlier.details.rows == nil ? nil : false
  }

  /// Where the dates in two files cannot tell. At one path the later import always wins, since a file may be put back.
  private func wasSaved(before earlier: ImportedFile) -> Bool {
    guard details.asOf == nil, details.path != earlier.details.path, let saved = details.saved,
      let other = earlier.details.saved, (0...time).contains(other)
    else { return false }
    // Files that were copied or unpacked together are saved in any order.
    return saved < other - 3600
  }

  /// Whether it is the same sheet saved again, with dates corrected or a few of its newest rows removed.
  ///
  /// An old copy lacks more rows than that, or still has books unread that have been read since.
  private func isEdit(of earlier: ImportedFile) -> Bool {
    guard details.asOf == nil, details.path == earlier.details.path, let (size, saved) = sheet,
      let (sizeBefore, savedBefore) = earlier.sheet, saved >= savedBefore || savedBefore > time,
      let newest = details.dates.first
    else { return false }
    let lost = earlier.details.dates.prefix { $0 > newest }
    guard !lost.isEmpty else { return true }
    let isWhole = size.rows >= sizeBefore.rows
    guard isWhole ? size.readings >= sizeBefore.readings : lost.count <= Self.mostLostRows(of: sizeBefore.rows) else {
      return false
    }
    return earlier.details.dates.contains(newest)
      || lost.contains { $0.dayNumber - newest.dayNumber < Self.longestSlip }
  }

  private var sheet: (size: SheetSize, saved: Int)? {
    details.sheet.flatMap { size in details.saved.map { (size, $0) } }
  }

  /// A sheet that lacks more of its newest rows than this is taken for an old copy.
  package static func mostLostRows(of rows: Int) -> Int { min(1 + max(rows, 0) / 50, 5) }

  /// In days. A date that goes back further was not mistyped.
  private static let longestSlip: Int = 730

  private var importDay: Int { time / 86400 }
}
