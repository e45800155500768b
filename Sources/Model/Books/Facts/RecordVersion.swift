/// What one file said about a record.
package struct RecordVersion: Sendable {
  /// The numbers are stored, so they never change.
  package enum Mode: Int, Sendable {
    case full = 0
    /// The row fills only the fields that have never had a value.
    case gapsOnly = 1
    /// The source no longer has the record.
    case withdrawn = 2
    /// The file lacks a record that its base has, which by itself changes nothing.
    case absent = 3

    package var hasRow: Bool { self == .full || self == .gapsOnly }
  }

  package var metadata: VersionMetadata
  package var record: Record

  package init(_ metadata: VersionMetadata, record: Record) {
    self.metadata = metadata
    self.record = record
  }
}

/// A version as the catalog holds it. It also stands for the later files that repeat it.
package struct StoredVersion: Sendable {
  package struct Place: Hashable, Sendable {
    package var file: ImportedFile.Name
    package var mode: RecordVersion.Mode
  }

  package var place: Place
  package var body: [UInt8]

  package init(in file: ImportedFile.Name, mode: RecordVersion.Mode = .full, body: [UInt8]) {
    place = Place(file: file, mode: mode)
    self.body = body
  }
}

/// One file's word on a record, placed among the source's other files.
package struct VersionMetadata: Sendable {
  /// Of the import.
  package var stamp: Stamp
  package var mode: RecordVersion.Mode
  /// The age of the file.
  package var asOf: PartialDate?
  /// Higher for a newer file of the source.
  package var rank: Int = 0
  /// A newer file had spoken of the record before this one was imported.
  package var isLate: Bool = false
  package var isUndone: Bool = false
  package var traits: FileTraits

  package init(stamp: Stamp, mode: RecordVersion.Mode = .full, traits: FileTraits) {
    self.stamp = stamp
    self.mode = mode
    self.traits = traits
  }

  /// Drops each that says the same as the one before it, unless only that one is late.
  package static func withoutRepeats<Item>(
    _ items: [Item], _ metadata: (Item) -> VersionMetadata, areSame: (Item, Item) -> Bool
  ) -> [Item] {
    guard items.count > 1 else { return items }
    var kept: [Item] = []
    for item in items {
      if let last = kept.last, areSame(last, item), metadata(item).isLate || !metadata(last).isLate,
        metadata(item).traits == metadata(last).traits
      {
        continue
      }
      kept.append(item)
    }
    return kept
  }
}
