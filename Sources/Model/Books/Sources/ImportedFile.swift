/// One file of an import, as a fact: what it is, how old it is, and which earlier files it goes on from.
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
    package var kind: SourceKind
    package var age: FileAge
    /// The newest date in it that had come, and a few that had not, newest first. The clock may have been wrong.
    package var dates: [PartialDate] = []
    /// The date that the reader gave.
    package var asOf: PartialDate?

    /// Without its folder.
    package var fileName: String?
    /// A hash of its path, or of its URL.
    package var path: String?
    /// When it was last saved, in seconds since 1970.
    package var saved: Int?
    package var options: SourceOptions?
    /// The headings of a table, or the keys of plain JSON, sorted.
    package var headings: [String]?
    /// The sheets of a workbook that were read.
    package var sheetNames: [String]?

    /// How many records it holds, if that is known.
    package var rows: Int?
    /// The file holds what this earlier one held, but for the records that have a version in it.
    package var base: Name?
    /// A file of each list that it goes on from. With none, it starts a list.
    package var continues: [Name]?
    /// The hashes of a `ListSample`, for a file that starts a list.
    package var sample: [UInt32]?
    /// It is all of its list, so a record that it lacks has left that list.
    package var isWhole: Bool?
    /// For a file that lacks over half of its list, how many records the list had before such files added to it.
    package var wholeRows: Int?
    /// A record that all the files of this import lack has left the source, whichever list it was in.
    package var prunes: Bool?
    /// A record that leaves through it keeps only what names its book, as when a search's results are swapped.
    package var forgets: Bool?

    /// The fields whose columns now arrive as other fields.
    package var clears: [Field]?
    /// It may tell only the latest part of a log, so a later date read is a further reading.
    package var keepsEarlierDates: Bool?
    /// It was read by readers that understood less than today's.
    package var isRoughlyRead: Bool?

    package init(kind: SourceKind, age: FileAge) {
      self.kind = kind
      self.age = age
    }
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
  package var date: PartialDate? { details.asOf ?? newestDate(at: time) }

  /// The newest date in it that had come at a time, in any time zone.
  package func newestDate(at time: Int) -> PartialDate? {
    details.dates.first { $0.dayNumber <= time / 86400 + 1 }
  }

  /// Whether records can leave through it.
  package var removes: Bool { details.isWhole == true || details.prunes == true }

  package var traits: FileTraits {
    var traits = FileTraits(kind: details.kind)
    traits.headings = details.headings
    traits.clears = FieldSet(fields: details.clears ?? [])
    traits.keepsEarlierDates = details.keepsEarlierDates == true
    traits.forgets = details.forgets == true
    traits.isRoughlyRead = details.isRoughlyRead == true
    return traits
  }
}

/// What it takes to know of a file to understand one of its rows. `ImportedFile.Details` explains each.
package struct FileTraits: Hashable, Sendable {
  package var kind: SourceKind
  /// An extra under one of these that the row lacks was emptied. Any other is merely unknown to the file.
  package var headings: [String]?
  package var clears: FieldSet = []
  package var keepsEarlierDates: Bool = false
  package var forgets: Bool = false
  package var isRoughlyRead: Bool = false

  package init(kind: SourceKind) { self.kind = kind }
}
