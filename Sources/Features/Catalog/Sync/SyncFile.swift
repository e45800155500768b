import Books

/// One journal entry with all its facts, as devices exchange it.
package struct SyncFile {
  private struct Part: Hashable {
    let source: String
    let number: Int
  }

  package static let sizeLimit: Int = 2 << 30

  package let stamp: Stamp
  /// When it was made, by its device's clock.
  package let time: Int
  /// Nil if only the file's folder tells.
  package let device: String?
  /// The sources that it prunes.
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
    _ = try SyncEnvelope.verify(bytes)
    var head: (stamp: Stamp, time: Int)?
    var sequences: Set<Int> = []
    var (origin, pruned): (String?, Set<String>) = (nil, [])
    var (described, used): (Set<Part>, Set<Part>) = ([], [])
    do {
      try SyncEnvelope.forEachItem(in: bytes) { input in
        switch (try SyncItem(from: &input), head) {
        case (.entry(let stamp, let time, _, _), nil): head = (stamp, time)
        case (.entry, _), (_, nil): throw SyncFileError.damaged
        case (.origin(let device, _), _): origin = device
        case (.file(let source, let part, let body), _):
          if try EarlierFile.prunes(anyFormat: body) { pruned.insert(source) }
          described.insert(Part(source: source, number: part))
        case (.version(let key, let part, _, let body), _):
          _ = try RecordCoding.decode(body)
          used.insert(Part(source: key.source, number: part))
        case (.change(let sequence, let body, _), _):
          _ = try Array(body.utf8).withUnsafeBytes(JSONCoding.change)
          guard sequences.insert(sequence).inserted else { throw SyncFileError.damaged }
        default: break
        }
      }
    } catch {
      throw .damaged
    }
    guard let head, origin == nil || used.isSubset(of: described) else { throw .damaged }
    (device, prunedSources) = (origin, pruned)
    (stamp, time, self.bytes) = (head.stamp, head.time, bytes)
  }
}
