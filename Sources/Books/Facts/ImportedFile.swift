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

  /// It is stored as JSON under these names, so they never change.
  package struct Details: Hashable, Sendable, Codable {
    /// The dates of the rows that have the newest, newest first: one more than an edit of a sheet may lose.
    package var dates: [PartialDate] = []
    /// The age that the reader gave.
    package var asOf: PartialDate?
    /// A hash of its path.
    package var path: String?
    /// When a reader's own sheet was last saved, in seconds since 1970. A service's export has none.
    package var saved: Int?
    /// The file holds what this earlier one held, but for the records that have a version in it.
    package var base: Name?
    /// How many records it holds. Nil if not all are known, as in format 1.
    package var rows: Int?
    /// The source no longer has the records that the files of this import lack.
    package var prunes: Bool?
    /// Its last line has no line break.
    package var isUnended: Bool?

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
    guard let age, !isCalledCurrent, !isEdit(of: earlier) else { return false }
    // "Now" puts a file ahead of those before it, but the files after it are held against its rows.
    let ages = [
      earlier.isCalledCurrent && details.asOf == nil ? nil : earlier.details.asOf, earlier.details.dates.first,
    ]
    // A date that is still to come was set by a wrong clock.
    guard let other = ages.compactMap({ $0 }).first(where: { $0.dayNumber <= importDay + 1 }) else { return nil }
    if age < other, !age.isCompatible(with: other) { return true }
    // Format 1 kept only the rows that had changed, so the whole file may have been newer than they are.
    return earlier.isCalledCurrent && earlier.details.rows == nil ? nil : false
  }

  /// Whether it is the same sheet saved again, with at most a few of its newest rows removed or their dates corrected.
  private func isEdit(of earlier: ImportedFile) -> Bool {
    guard details.asOf == nil, details.path == earlier.details.path, let saved = details.saved,
      let savedBefore = earlier.details.saved, saved >= savedBefore || savedBefore > time,
      let newest = details.dates.first
    else { return false }
    let lost = earlier.details.dates.prefix { $0 > newest }
    guard lost.count <= Self.mostLostRows(of: earlier.details.rows ?? 0) else { return false }
    return lost.isEmpty || earlier.details.dates.contains(newest)
      || lost.contains { $0.dayNumber - newest.dayNumber < Self.longestSlip }
  }

  /// A sheet that lacks more of its newest rows than this is taken for an old copy.
  package static func mostLostRows(of rows: Int) -> Int { min(1 + max(rows, 0) / 50, 5) }

  /// In days. A date that goes back further was not mistyped.
  private static let longestSlip: Int = 730

  private var importDay: Int { time / 86400 }
}
