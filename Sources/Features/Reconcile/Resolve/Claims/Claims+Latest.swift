import Books

/// The rule for fields that change as the reader reads: status, rating, review, notes and favourite.
///
/// The latest change wins, whether the reader made it in shelfie or in a source. Suppose that Goodreads has a book at
/// 4 stars, and the reader edits it to 4.5. A later export that still says 4 has changed nothing, so the edit stays.
/// One that says 3 is a later change, and wins. One that says 5 is only the edit rounded, so the edit stays.
extension Claims {
  /// The last time that a source changed a field.
  private struct SourceChange {
    let state: RecordState
    let version: VersionMetadata
  }

  /// The latest change, by the reader or a source. With none, the row with the newest dates, then the best source.
  mutating func latest(_ field: Field) -> FieldValue? {
    if let soleState { return soleState.record[field] }

    guard let winner = chooseLatestState(for: field) else {
      guard chooseEdit(of: field) else { return nil }
      return editedValues[field]
    }

    if field == .rating, let unrounded = stateWithPartStars(roundedBy: winner) {
      // This takes the place of the origin that was just noted for the winner.
      origins?.removeLast()
      noteOrigin(of: field, in: unrounded, .partStars)
      return unrounded.record[field]
    }
    return winner.record[field]
  }

  /// The record whose value wins, which is noted as the origin. Nil if the reader's edit wins, or none has a value.
  private mutating func chooseLatestState(for field: Field) -> RecordState? {
    let believed = statesToBelieve(on: field)
    let lastChange = Self.lastChange(to: field, among: believed)
    if editWins(on: field, over: lastChange) { return nil }

    let filled = believed.filter { !$0.record.isEmpty(field) }
    let neverChanged = filled.filter { $0.changes[field] == nil }
    let newestUnchanged = neverChanged.max { $0.newestDate < $1.newestDate }

    // At this point an edited field has a later change in a source. Having overruled the edit, that change wins.
    if let lastChange, isEdited(field) || !Self.isOvertaken(lastChange, by: newestUnchanged) {
      noteOrigin(of: field, in: lastChange.state, .latestChange)
      return lastChange.state
    }

    guard let winner = newestUnchanged else { return nil }
    let hasPreference = sourceRules.preference(for: winner.key.source) != nil
    if hasPreference, believed.count < states.count {
      noteOrigin(of: field, in: winner, .preferredSource)
    } else {
      noteOrigin(of: field, in: winner, reason(forNewest: winner, among: filled))
    }
    return winner
  }

  /// The records of the most preferred source that has or has had a value for the field. With no such source, all.
  private func statesToBelieve(on field: Field) -> [RecordState] {
    for source in sourceRules.preferred {
      let statesOfSource = states.filter { $0.key.source == source }
      let hasClaim = statesOfSource.contains { !$0.record.isEmpty(field) || $0.changes[field] != nil }
      if hasClaim { return statesOfSource }
    }
    return field == .status ? statesToBelieveOnStatus : states
  }

  /// Of several changes in one import, this is the best source's.
  private static func lastChange(to field: Field, among states: [RecordState]) -> SourceChange? {
    var last: SourceChange?
    for state in states {
      guard let version = state.changes[field] else { continue }
      if let last, version.stamp <= last.version.stamp { continue }
      last = SourceChange(state: state, version: version)
    }
    return last
  }

  /// Whether the field has an edit, and no source has really changed the value since.
  private func editWins(on field: Field, over change: SourceChange?) -> Bool {
    guard let edit = edits[field] else { return false }
    guard let change else { return true }
    return change.version.stamp <= edit.stamp || onlyRepeatsEdit(of: field, in: change.state)
  }

  /// Whether the source only returns what the reader gave it, which is no change of mind.
  ///
  /// This catches an earlier draft of a text, and a rating of 4 for 4.25 from a service with whole stars.
  private func onlyRepeatsEdit(of field: Field, in state: RecordState) -> Bool {
    if field.row.kind == .text, let text = state.record[field] {
      return changes.contains { $0.change == .set(to: Edit(field, text)) }
    }
    guard field == .rating, let imported = state.record.rating, let edited = editedValues.rating else { return false }
    return edited.rounds(to: imported)
  }

  /// Whether a row whose value never changed is still newer than a change in another row.
  ///
  /// That holds for another service's row that is dated after the changed file, and for the same row of a sheet under
  /// a new key.
  private static func isOvertaken(_ change: SourceChange, by unchanged: RecordState?) -> Bool {
    guard let unchanged else { return false }
    if let fileDate = change.version.asOf, unchanged.newestDate > fileDate.packed { return true }
    return SourceRank.superseded(among: [unchanged, change.state]) == [change.state.id]
  }

  /// Why `winner` is ahead of the other records that have a value: by its dates, or else by its rank.
  private func reason(forNewest winner: RecordState, among filled: [RecordState]) -> FieldOrigin.Reason {
    let equallyNew = filled.filter { $0.newestDate == winner.newestDate }
    if equallyNew.count == 1, filled.count > 1 { return .newestRow }
    return reason(for: winner, among: equallyNew)
  }

  /// A record of another source with a rating such as 4.25, where `winner` has only whole stars and says 4.
  private func stateWithPartStars(roundedBy winner: RecordState) -> RecordState? {
    guard let wholeStars = winner.record.rating, !SourceRank.hasPartStars(winner.kind) else { return nil }
    return states.first { state in
      guard state.key.source != winner.key.source, let rating = state.record.rating else { return false }
      return rating.rounds(to: wholeStars)
    }
  }
}

extension RecordState {
  /// The newest date on which the reader did something with the book, as `YYYYMMDD`. It is 0 if there is none.
  fileprivate var newestDate: Int32 { record.latestActivity?.packed ?? 0 }
}
