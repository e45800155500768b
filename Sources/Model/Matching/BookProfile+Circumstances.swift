import Books

extension BookProfile {
  /// What is known of a record besides its title, people and identifiers. Only dedupe looks at it.
  package struct Circumstances: Hashable, Sendable {
    /// A smaller count of pages is a placeholder, or the hours or discs of a recording.
    private static var fewestPages: Int { 20 }

    /// When the work first appeared.
    let originalYear: Int?
    let editionYear: Int?
    /// Nil for an audiobook.
    let pages: Int?
    /// A hash of the name of the service that the record is from. Nil for the reader's own lists.
    let service: UInt64?
    /// It is from an e-reader, and names nobody.
    let isBareTitleOfDevice: Bool
    /// The cluster that an earlier dedupe has put the record in.
    let cluster: Int?

    init(of record: Record, from kind: SourceKind, cluster: Int?) {
      originalYear = record.year
      editionYear = record.edition.year
      self.cluster = cluster
      isBareTitleOfDevice = record.contributors.isEmpty && kind.isDevice
      service = kind.isOfService ? FastHash.of(kind.service.utf8) : nil

      if let count = record.edition.pages, count >= Self.fewestPages, !record.edition.isAudiobook {
        pages = count
      } else {
        pages = nil
      }
    }

    /// It is the same in every run, which `hashValue` is not.
    var signature: UInt64 {
      var signature = (service ?? 0) ^ (isBareTitleOfDevice ? 1 : 0)
      for number in [originalYear, editionYear, pages, cluster] {
        signature = FastHash.joining(signature, UInt64(truncatingIfNeeded: number ?? 0))
      }
      return signature
    }
  }
}
