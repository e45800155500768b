/// What a sync did.
package struct SyncReport {
  /// How many journal entries were received.
  package var received: Int = 0
  /// How many journal entries were sent.
  package var sent: Int = 0
  package var coversReceived: Int = 0
  package var coversSent: Int = 0
  package var madeFolder: Bool = false
  /// What could not be done this time, or needs the reader.
  package var problems: [String] = []
  /// What was done, and the reader may not have wanted.
  package var warnings: [String] = []
  /// How the books that arrived were merged with others.
  package var dedupe: DedupeSummary?
  /// Devices whose entries are dated in the future.
  package var devicesAhead: Set<String> = []
}
