import Books

/// One journal entry with all its facts, as devices exchange it.
package struct SyncFile {
  package static let sizeLimit: Int = 2 << 30

  package let stamp: Stamp
  /// When it was made, by its device's clock.
  package let time: Int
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
    do {
      try SyncEnvelope.forEachItem(in: bytes) { input in
        switch (try SyncItem(from: &input), head) {
        case (.entry(let stamp, let time, _, _), nil): head = (stamp, time)
        case (.entry, _), (_, nil): throw SyncFileError.damaged
        case (.version(_, _, _, let body), _): _ = try RecordCoding.decode(body)
        case (.change(let sequence, let body, _), _):
          _ = try Array(body.utf8).withUnsafeBytes(ChangeCoding.decode)
          guard sequences.insert(sequence).inserted else { throw SyncFileError.damaged }
        default: break
        }
      }
    } catch {
      throw .damaged
    }
    guard let head else { throw .damaged }
    (stamp, time, self.bytes) = (head.stamp, head.time, bytes)
  }
}
