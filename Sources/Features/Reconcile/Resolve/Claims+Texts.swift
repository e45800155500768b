import Books

/// The reader's own words that no single value can hold: extras, and the reviews and notes that did not win.
extension Claims {
  /// The best source's value goes under a heading. Another source's follows it, as "Heading (source)".
  var extras: [Record.Extra] {
    guard !changes.isEmpty || states.contains(where: { !$0.record.extras.isEmpty }) else { return [] }
    if states.count == 1, changes.isEmpty, states[0].record.extras.count == 1 { return states[0].record.extras }
    var found: [String: Record.Extra] = [:]
    let superseded = SourceRank.superseded(among: states)
    for state in states {
      for (key, extra) in Self.byHeading(state.record.extras) {
        guard let known = found[key] else {
          found[key] = extra
          continue
        }
        guard known.value != extra.value, !superseded.contains(state.id) else { continue }
        let other = Record.Extra(
          name: "\(extra.name) (\(sourceRules.shownName(of: state.key.source)))", value: extra.value)
        found.merge([other.name.caseFolded: other]) { Self.joined($0, $1) }
      }
    }
    for case .setExtra(let name, let value) in changes.map(\.change) {
      found[name.caseFolded] = value.map { Record.Extra(name: found[name.caseFolded]?.name ?? name, value: $0) }
    }
    return found.sorted { $0.key < $1.key }.map(\.value)
  }

  /// The texts of a merged book besides `winner`, and those that its own export carried. Clearing a field hides them.
  func otherTexts(_ field: Field, carriedIn carried: Field, besides winner: String?) -> [String] {
    guard winner != nil || !isEdited(field) else { return [] }
    var texts = states.flatMap { $0.record[carried]?.items ?? [] }
    if states.count > 1 {
      // An edit that was made before a merge is the word of the book that it was made to.
      var edits: [[Int]: String?] = [:]
      for recorded in changes {
        if case .set(let edit) = recorded.change, edit.field == field {
          edits[recorded.records.sorted()] = edit.value?.text
        }
        if recorded.change == .release(field: field) { edits = [:] }
      }
      let superseded = SourceRank.superseded(among: states)
      texts += edits.values.compactMap { $0 }.sorted()
      texts += states.filter { !superseded.contains($0.id) }.compactMap { $0.record[field]?.text }
    }
    guard !texts.isEmpty else { return [] }
    var seen = Set([winner].compactMap { $0.map { Review(marked: $0).plain } })
    return texts.filter { seen.insert(Review(marked: $0).plain).inserted }
  }

  /// One review may reach a book from two sources, of which only one can mark its spoilers.
  func withKnownSpoilers(_ review: String) -> Review {
    let own = Review(marked: review)
    guard states.count > 1, !own.hasSpoilers, !isEdited(.review) else { return own }
    let others = states.compactMap { $0.record.review.map(Review.init) }
    return others.first { $0.hasSpoilers && $0.plain.folded == own.plain.folded } ?? own
  }

  /// Rows that were combined, and columns with one heading, may give a record several values under it.
  private static func byHeading(_ extras: [Record.Extra]) -> [String: Record.Extra] {
    Dictionary(extras.map { ($0.name.caseFolded, $0) }, uniquingKeysWith: joined)
  }

  private static func joined(_ first: Record.Extra, _ second: Record.Extra) -> Record.Extra {
    first.value == second.value ? first : Record.Extra(name: first.name, value: first.value + "; " + second.value)
  }
}
