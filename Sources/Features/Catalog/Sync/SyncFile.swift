import Books

/// One journal entry with all its facts, as devices exchange it. Making one checks that all of it can be read.
package struct SyncFile {
  /// The size of the largest file that is read, in bytes.
  package static let sizeLimit: Int = 2 << 30

  package let stamp: Stamp
  /// When the entry was made, by its device's clock.
  package let time: Int
  /// Nil for a file of format 1, whose device is known only from its folder.
  package let device: String?
  /// The sources that the entry prunes.
  package let prunedSources: Set<String>
  let bytes: [UInt8]

  /// Whether the bytes are those that a device wrote. Throws for a newer format.
  package static func isIntact(_ bytes: [UInt8]) throws -> Bool {
    do {
      _ = try SyncEnvelope.verify(bytes)
      return true
    } catch .damaged {
      return false
    }
  }

  /// Reads every fact once, so that a file which cannot be taken whole is never begun.
  package init(_ bytes: [UInt8]) throws(SyncFileError) {
    // Verifying comes first because it alone can throw `tooNew`. Any later error means damage.
    _ = try SyncEnvelope.verify(bytes)

    var checker = ItemChecker()
    do {
      try SyncEnvelope.forEachItem(in: bytes) { input in
        try checker.check(SyncItem(from: &input))
      }
    } catch {
      throw .damaged
    }
    guard let header = checker.header, checker.hasFileForEveryVersion else { throw .damaged }

    stamp = header.stamp
    time = header.time
    device = checker.device
    prunedSources = checker.prunedSources
    self.bytes = bytes
  }
}

/// Checks the items of a sync file in order, and gathers what `SyncFile` shows of them.
private struct ItemChecker {
  /// What the first item says about the entry.
  struct Header {
    let stamp: Stamp
    let time: Int
  }

  /// Names one imported file within the entry.
  private struct Part: Hashable {
    let source: String
    let number: Int
  }

  private(set) var header: Header?
  private(set) var device: String?
  private(set) var prunedSources: Set<String> = []
  private var changeSequences: Set<Int> = []
  private var describedParts: Set<Part> = []
  private var partsWithVersions: Set<Part> = []

  /// Whether each version belongs to an imported file that is described. Format 1 describes none, so it always passes.
  var hasFileForEveryVersion: Bool {
    let isFormat1 = device == nil
    return isFormat1 || partsWithVersions.isSubset(of: describedParts)
  }

  /// Throws if the item is out of place, or holds something that cannot be decoded.
  mutating func check(_ item: SyncItem) throws {
    guard header != nil else {
      guard case .entry(let stamp, let time, _, _) = item else { throw SyncFileError.damaged }
      header = Header(stamp: stamp, time: time)
      return
    }

    switch item {
    case .entry:
      throw SyncFileError.damaged
    case .origin(let name, _):
      device = name
    case .file(let source, let part, let body):
      if try EarlierFile.prunes(anyFormat: body) {
        prunedSources.insert(source)
      }
      describedParts.insert(Part(source: source, number: part))
    case .version(let key, let part, _, let body):
      _ = try RecordCoding.decode(body)
      partsWithVersions.insert(Part(source: key.source, number: part))
    case .change(let sequence, let body, _):
      _ = try Array(body.utf8).withUnsafeBytes(JSONCoding.change)
      guard changeSequences.insert(sequence).inserted else { throw SyncFileError.damaged }
    case .keyedBooks, .continuedKey, .link, .reference, .earlier:
      break
    }
  }
}
