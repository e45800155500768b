import Books

/// A record's versions with their rows still encoded, so that any thread can decode them.
package struct StoredRecord: Sendable {
  /// One step of the record's history.
  package struct Version: Sendable {
    package var metadata: VersionMetadata
    /// The encoded row. It is empty for the step in which the record left its source.
    package var body: [UInt8]
  }

  package var id: Int
  package var key: RecordKey
  /// In the order in which they apply.
  package var versions: [Version]

  package func decoded() throws -> [RecordVersion] {
    try versions.map { version in
      if version.body.isEmpty {
        return RecordVersion(version.metadata, record: Record())
      }
      return RecordVersion(version.metadata, record: try RecordCoding.decode(version.body))
    }
  }
}
