import Books

/// What `RowPairing` takes and gives.
extension RowPairing {
  /// A record of the source.
  package struct KnownRecord {
    /// Every key that its rows have had, the latest last.
    package let keys: [String]
    /// A hash of the bytes of each row that is stored for it.
    package let digests: [Int]
    package let profile: RowProfile
    /// Whether the source still has the record.
    package let isListed: Bool

    package init(keys: [String], digests: [Int], profile: RowProfile, isListed: Bool) {
      self.keys = keys
      self.digests = digests
      self.profile = profile
      self.isListed = isListed
    }
  }

  /// A row of the file.
  package struct FileRow {
    package let key: String
    /// Whether the key always names the same book, as a service's id does. A sheet may be renumbered.
    package let isKeyLasting: Bool
    /// A hash of its bytes.
    package let digest: Int
    package let profile: RowProfile

    package init(key: String, isKeyLasting: Bool, digest: Int, profile: RowProfile) {
      self.key = key
      self.isKeyLasting = isKeyLasting
      self.digest = digest
      self.profile = profile
    }
  }

  /// A record and the row that is about it.
  package struct Pair {
    /// What the pairing rests on.
    package enum Basis { case key, titleAndAuthor, otherCells }

    /// An index into the old records.
    package let old: Int
    /// An index into the new rows.
    package let new: Int
    package let basis: Basis
  }

  /// What can be relied on in this kind of file.
  package struct Trust {
    /// The file is clearly the same list, so an unchanged id is evidence for a pair.
    package var hasSameIDs: Bool = false
    /// A row may be paired with a record that has another key.
    package var pairsAcrossKeys: Bool = false

    package init() {}
  }
}
