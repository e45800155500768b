/// What one file said about a record.
package struct RecordVersion: Sendable {
  /// How a version applies to its record. The numbers are stored, so they never change.
  package enum Mode: Int, Sendable {
    /// An ordinary row.
    case full = 0
    /// The row fills only the fields that have never had a value.
    case gapsOnly = 1
    /// The source no longer has the record.
    case withdrawn = 2
    /// The file lacks a record that its base has, which by itself changes nothing. The base is the earlier file from
    /// which this one is stored as a difference.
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
  /// A version without its row: the file that it is from, and how it applies.
  package struct Place: Hashable, Sendable {
    package var file: ImportedFile.Name
    package var mode: RecordVersion.Mode
  }

  package var place: Place
  /// The encoded record.
  package var body: [UInt8]

  package init(in file: ImportedFile.Name, mode: RecordVersion.Mode = .full, body: [UInt8]) {
    place = Place(file: file, mode: mode)
    self.body = body
  }
}

/// The file that a version of a record is from, and that file's place among the others of its source.
package struct VersionMetadata: Sendable {
  /// The stamp of the import.
  package var stamp: Stamp
  package var mode: RecordVersion.Mode
  /// The age of the file.
  package var asOf: PartialDate?
  /// Higher for a newer file of the source.
  package var rank: Int = 0
  /// Whether the file came out of order: a newer file that has or removes the record was imported before it.
  package var isLate: Bool = false
  package var isUndone: Bool = false
  package var traits: FileTraits

  package init(stamp: Stamp, mode: RecordVersion.Mode = .full, traits: FileTraits) {
    self.stamp = stamp
    self.mode = mode
    self.traits = traits
  }

  /// Drops each item that `areSame` finds equal to the one kept before it, if their files have the same traits.
  ///
  /// A repeat is still kept if the item before it `isLate` and the repeat is not.
  package static func withoutRepeats<Item>(
    _ items: [Item], _ metadata: (Item) -> VersionMetadata, areSame: (Item, Item) -> Bool
  ) -> [Item] {
    guard items.count > 1 else { return items }

    var kept: [Item] = []
    for item in items {
      if let last = kept.last, areSame(last, item), metadata(item).addsNothing(to: metadata(last)) { continue }
      kept.append(item)
    }
    return kept
  }

  private func addsNothing(to previous: VersionMetadata) -> Bool {
    if previous.isLate, !isLate { return false }
    return traits == previous.traits
  }
}
