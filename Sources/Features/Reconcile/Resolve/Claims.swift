import Books

/// Why a field has its value.
package struct FieldOrigin: Sendable {
  package enum Reason: Sendable {
    /// The reader set it, in this journal entry.
    case edit(entry: Int)
    case onlySource
    case preferredSource
    case sourceRank
    /// Among sources of one rank.
    case tieBreak
    case latestChange
    /// No source changed the value, and this row has the newest dates.
    case newestRow
    /// The source that would have won has the same rating, rounded.
    case partStars
    case earliest
    case lookup(entry: Int, providerName: String)
    case attachedCover(entry: Int)
  }

  package var field: Field
  /// Nil for edits and lookups.
  package var record: RecordKey?
  package var reason: Reason
}

/// Everything that is said about one book, and the rules for whose value wins.
struct Claims {
  /// Best first.
  let states: [RecordState]
  let changes: [RecordedChange]
  let sourceRules: SourceRules
  /// Whether the reader has ever put something of their own on the book.
  let hasOwnWork: Bool
  /// Empty or one. In place, a record would make every book's claims slow to set up.
  private var editedRecords: [Record] = []
  var edited: Record { editedRecords.first ?? Record() }
  private(set) var edits: [Field: RecordedChange] = [:]
  /// Newest first.
  private(set) var lookups: [(found: Lookup, entry: Int)] = []
  /// Collected only when not nil.
  var origins: [FieldOrigin]?

  init(states: [RecordState], changes: [RecordedChange], sourceRules: SourceRules) {
    self.sourceRules = sourceRules
    hasOwnWork = changes.contains(where: \.isOwnWork)
    self.states = states
    self.changes = changes.isEmpty ? changes : Self.withoutReleased(changes)
    for recorded in changes {
      switch recorded.change {
      case .set(let edit):
        if editedRecords.isEmpty { editedRecords = [Record()] }
        edit.apply(to: &editedRecords[0])
        edits[edit.field] = recorded
      case .release(let field): edits[field] = nil
      case .lookup(Lookup()): lookups = []
      case .lookup(let found): lookups.insert((found, recorded.entry), at: 0)
      default: break
      }
    }
  }

  /// Handing back the tags, readings or extras drops all that the reader did to them before.
  private static func withoutReleased(_ changes: [RecordedChange]) -> [RecordedChange] {
    var released: FieldSet = []
    return changes.reversed().filter { recorded in
      switch recorded.change {
      case .release(let field): released.add(field)
      case .tag, .untag: return !released.has(.tags)
      case .addReading, .removeReading, .dropReading: return !released.has(.readings)
      case .setExtra: return !released.has(.extras)
      default: break
      }
      return true
    }.reversed()
  }

  /// The one record, if nothing else has a say and nobody asks why. Most books are so.
  var soleState: RecordState? { states.count == 1 && changes.isEmpty && origins == nil ? states[0] : nil }

  func isEdited(_ field: Field) -> Bool { !edits.isEmpty && edits[field] != nil }

  /// The reader's edit, then the best source that has a value, then a lookup.
  @inline(__always)
  mutating func ranked<Value>(
    _ field: Field, _ value: (borrowing Record) -> Value?, lookup: (Lookup) -> Value? = { _ in nil }
  ) -> Value? {
    if takesEdit(field) { return value(edited) }
    for state in states {
      guard let found = value(state.record) else { continue }
      if origins != nil { note(field, state, reason(for: state, among: states.filter { value($0.record) != nil })) }
      return found
    }
    for (found, entry) in lookups {
      guard let value = lookup(found) else { continue }
      note(field, nil, .lookup(entry: entry, providerName: found.providerName))
      return value
    }
    return nil
  }

  /// The reader's edit, else the earliest date that any source gives.
  mutating func earliest(_ field: Field) -> FieldValue? {
    if takesEdit(field) { return edited[field] }
    var best: (date: PartialDate, state: RecordState)?
    for state in states {
      if case .date(let date) = state.record[field], best.map({ date < $0.date }) ?? true { best = (date, state) }
    }
    if let best { note(field, best.state, states.count == 1 ? .onlySource : .earliest) }
    return best.map { .date($0.date) }
  }

  /// The latest change, by the reader or a source. With none, the row with the newest dates, then the best source.
  mutating func latest(_ field: Field) -> FieldValue? {
    if let soleState { return soleState.record[field] }
    guard let winner = latestState(field, among: statesToBelieve(on: field)) else {
      return takesEdit(field) ? edited[field] : nil
    }
    guard field == .rating, let finer = stateWithPartStars(roundedBy: winner) else { return winner.record[field] }
    origins?.removeLast()
    note(field, finer, .partStars)
    return finer.record[field]
  }

  /// Those of the best preferred source that has said anything on the field. With no such source, all.
  private func statesToBelieve(on field: Field) -> [RecordState] {
    for source in sourceRules.preferred {
      let own = states.filter { $0.key.source == source }
      if own.contains(where: { !$0.record.isEmpty(field) || $0.changes[field] != nil }) { return own }
    }
    return states
  }

  /// A source that has only whole stars says nothing new with the 4 that it was given for 4.25.
  private func stateWithPartStars(roundedBy winner: RecordState) -> RecordState? {
    guard let whole = winner.record.rating, !SourceRank.hasPartStars(winner.kind) else { return nil }
    return states.first { $0.key.source != winner.key.source && $0.record.rating?.rounds(to: whole) == true }
  }

  mutating func note(_ field: Field, _ state: RecordState?, _ reason: FieldOrigin.Reason) {
    origins?.append(FieldOrigin(field: field, record: state.map { sourceRules.shown($0.key) }, reason: reason))
  }

  /// Nil when the reader's edit wins, or nobody says anything.
  private mutating func latestState(_ field: Field, among believed: [RecordState]) -> RecordState? {
    let filled = believed.filter { !$0.record.isEmpty(field) }
    func activity(_ state: RecordState) -> Int32 { state.record.latestActivity?.packed ?? 0 }
    let changed = believed.compactMap { state in state.changes[field].map { (state: state, moment: $0) } }
      .max { $0.moment.stamp < $1.moment.stamp }
    if let edit = edits[field], changed.map({ $0.moment.stamp <= edit.stamp || isEcho(field, in: $0.state) }) ?? true {
      return nil
    }
    let sighted = filled.filter { $0.changes[field] == nil }.max { activity($0) < activity($1) }
    if let changed {
      // Another service's row that is dated after the changed file, or the same row under a new key, tells what happened since.
      let isOvertaken =
        sighted.map {
          activity($0) > changed.moment.asOf?.packed ?? .max
            || SourceRank.superseded(among: [$0, changed.state]) == [changed.state.id]
        } ?? false
      if !isOvertaken || isEdited(field) {
        note(field, changed.state, .latestChange)
        return changed.state
      }
    }
    guard let sighted else { return nil }
    if believed.count < states.count {
      note(field, sighted, .preferredSource)
      return sighted
    }
    let peers = filled.filter { activity($0) == activity(sighted) }
    note(field, sighted, peers.count == 1 && filled.count > 1 ? .newestRow : reason(for: sighted, among: peers))
    return sighted
  }

  /// Whether the source only hands back what the reader gave it, which is no change of mind: an earlier draft of a
  /// text, or 4 for 4.25 from a service with whole stars.
  private func isEcho(_ field: Field, in state: RecordState) -> Bool {
    if field.row.kind == .text, let text = state.record[field] {
      return changes.contains { $0.change == .set(to: Edit(field, text)) }
    }
    return field == .rating && state.record.rating.map { edited.rating?.rounds(to: $0) } == true
  }

  private mutating func takesEdit(_ field: Field) -> Bool {
    guard !edits.isEmpty, let edit = edits[field] else { return false }
    note(field, nil, .edit(entry: edit.entry))
    return true
  }

  private func reason(for winner: RecordState, among rivals: [RecordState]) -> FieldOrigin.Reason {
    guard origins != nil, let rival = rivals.first(where: { $0 !== winner }) else { return .onlySource }
    if rival.key.source != winner.key.source, sourceRules.preference(for: winner.key.source) != nil {
      return .preferredSource
    }
    return SourceRank(rival.kind) == SourceRank(winner.kind) ? .tieBreak : .sourceRank
  }
}
