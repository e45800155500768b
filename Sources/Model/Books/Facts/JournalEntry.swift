/// A journal entry's name on every device. Its order is the order in which facts apply.
package struct Stamp: Hashable, Comparable, Sendable, Codable {
  /// A hybrid clock: microseconds since 1970, pushed past every entry that the device had seen.
  package var clock: Int
  /// Random, to distinguish entries that have the same clock.
  package var nonce: Int

  package init(clock: Int, nonce: Int) {
    self.clock = clock
    self.nonce = nonce
  }

  package static func < (left: Stamp, right: Stamp) -> Bool { (left.clock, left.nonce) < (right.clock, right.nonce) }
}

/// One thing that was done to the catalog, and the unit that `undo` takes back.
package struct JournalEntry: Hashable, Sendable {
  /// The kind of command that made an entry.
  package enum Kind: String, Sendable {
    case `import`, dedupe, lookup, genres, edit, merge, split, undo
  }

  /// Counts from 1 in this catalog.
  package var number: Int
  package var stamp: Stamp
  /// Seconds since 1970, by the clock of the device that made it.
  package var time: Int
  package var kind: Kind
  package var summary: String
  /// The device that it came from, if it arrived by sync.
  package var device: String?
  package var isUndone: Bool

  package init(
    number: Int, stamp: Stamp, time: Int, kind: Kind, summary: String, device: String? = nil, isUndone: Bool = false
  ) {
    self.number = number
    self.stamp = stamp
    self.time = time
    self.kind = kind
    self.summary = summary
    self.device = device
    self.isUndone = isUndone
  }
}
