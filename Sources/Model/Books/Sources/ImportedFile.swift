/// One file of an import, as a fact: what it is, how old it is, and which earlier files it continues.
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

  /// What the import found out about the file. It is stored as JSON under these names, so they never change.
  package struct Details: Hashable, Sendable, Codable {
    package var kind: SourceKind
    package var age: FileAge
    /// The file's newest date that was not in the future at the import, and a few that were, newest first. Those are
    /// kept because the clock may have been wrong.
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
    /// An earlier file with the same rows, except for the records that have a stored version in this one.
    package var base: Name?
    /// One file from each list that this file continues. With none, it starts a list.
    package var continues: [Name]?
    /// The hashes of a `ListSample`, for a file that starts a list.
    package var sample: [UInt32]?
    /// Whether the file is all of its list, so that a record that it lacks has left that list.
    package var isWhole: Bool?
    /// Set only for a file that lacks over half of its list. It is how many records the list had before any such
    /// partial file added to it.
    package var wholeRows: Int?
    /// Whether the import prunes its source: a record that all its files lack has left, whichever list it was in.
    package var prunes: Bool?
    /// Whether a record that the file removes keeps only the fields that identify its book, as when the results of a
    /// search are replaced.
    package var forgets: Bool?

    /// The fields whose columns this file maps to other fields.
    package var clears: [Field]?
    /// Whether the file may hold only the latest part of a log, so that a later date read is a further reading.
    package var keepsEarlierDates: Bool?
    /// Whether the file was read by an earlier shelfie, whose importers understood less.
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
  /// False if the file arrived by sync.
  package var isLocal: Bool
  package var details: Details

  package init(name: Name, time: Int, isUndone: Bool = false, isLocal: Bool = true, details: Details) {
    self.name = name
    self.time = time
    self.isUndone = isUndone
    self.isLocal = isLocal
    self.details = details
  }

  /// The file's date as it is shown to the reader.
  package var date: PartialDate? { details.asOf ?? newestDate(at: time) }

  /// The file's newest date that some time zone had reached at `time`, in seconds since 1970.
  package func newestDate(at time: Int) -> PartialDate? {
    let nextDay = time / PartialDate.secondsPerDay + 1
    return details.dates.first { $0.dayNumber <= nextDay }
  }

  /// Whether the file can remove the records that it lacks.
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

/// The facts about a file that are needed to interpret one of its rows. `ImportedFile.Details` explains each.
package struct FileTraits: Hashable, Sendable {
  package var kind: SourceKind
  /// If a row lacks an extra that has one of these headings, it was emptied. Any other is merely unknown to the file.
  package var headings: [String]?
  package var clears: FieldSet = []
  package var keepsEarlierDates: Bool = false
  package var forgets: Bool = false
  package var isRoughlyRead: Bool = false

  package init(kind: SourceKind) { self.kind = kind }
}
