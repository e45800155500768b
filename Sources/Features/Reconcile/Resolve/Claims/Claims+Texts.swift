import Books

/// The reader's own texts that no single value can hold: extras, and the reviews and notes that did not win.
extension Claims {
  // MARK: Extras

  /// The reader's own columns, in the order of their case-folded headings.
  ///
  /// The best source's value goes under the plain heading. If another source has a different value, that goes under a
  /// heading with the source's name, such as "Lent to (books)".
  var extras: [Record.Extra] {
    guard !changes.isEmpty || states.contains(where: { !$0.record.extras.isEmpty }) else { return [] }
    if isOneUnchangedRecord, states[0].record.extras.count == 1 { return states[0].record.extras }

    var extras = extrasFromSources()
    for recorded in changes {
      guard case .setExtra(let name, let value) = recorded.change else { continue }
      let key = name.caseFolded
      if let value {
        let heading = extras[key]?.name ?? name
        extras[key] = Record.Extra(name: heading, value: value)
      } else {
        extras[key] = nil
      }
    }
    return extras.sorted { $0.key < $1.key }.map(\.value)
  }

  /// The extras of all records, by their case-folded headings.
  private func extrasFromSources() -> [String: Record.Extra] {
    var extras: [String: Record.Extra] = [:]
    let superseded = SourceRank.superseded(among: states)
    for state in states {
      for (key, extra) in Self.byHeading(state.record.extras) {
        guard let best = extras[key] else {
          extras[key] = extra
          continue
        }
        guard best.value != extra.value, !superseded.contains(state.id) else { continue }

        let sourceName = sourceRules.shownName(of: state.key.source)
        let labelled = Record.Extra(name: "\(extra.name) (\(sourceName))", value: extra.value)
        extras.merge([labelled.name.caseFolded: labelled], uniquingKeysWith: Self.joined)
      }
    }
    return extras
  }

  /// Joins the values that a record has under one heading, as combined rows and repeated columns give it.
  private static func byHeading(_ extras: [Record.Extra]) -> [String: Record.Extra] {
    Dictionary(extras.map { ($0.name.caseFolded, $0) }, uniquingKeysWith: joined)
  }

  private static func joined(_ first: Record.Extra, _ second: Record.Extra) -> Record.Extra {
    if first.value == second.value { return first }
    return Record.Extra(name: first.name, value: first.value + "; " + second.value)
  }

  // MARK: Reviews and notes

  /// The reviews or notes of a merged book besides `winner`, each once. Clearing the field with an edit hides them.
  ///
  /// `exportedField` is the field in which a row of shelfie's own export carries such texts.
  func otherTexts(_ field: Field, exportedIn exportedField: Field, besides winner: String?) -> [String] {
    if winner == nil, isEdited(field) { return [] }

    var texts = states.flatMap { $0.record[exportedField]?.items ?? [] }
    if states.count > 1 {
      texts += lastEditedTexts(of: field)

      let superseded = SourceRank.superseded(among: states)
      let current = states.filter { !superseded.contains($0.id) }
      let corrected = correctedTexts(of: field)
      texts += current.compactMap { $0.record[field]?.text }.filter { !corrected.contains($0) }
    }
    guard !texts.isEmpty else { return [] }

    var seen: Set<String> = []
    if let winner {
      seen.insert(Review(marked: winner).plain)
    }
    return texts.filter { seen.insert(Review(marked: $0).plain).inserted }
  }

  /// The sources' texts that the reader has written over: for each edit, the one that its book would otherwise show.
  private func correctedTexts(of field: Field) -> [String] {
    guard isEdited(field) else { return [] }
    return changes.compactMap { recorded in
      guard case .set(let edit) = recorded.change, edit.field == field else { return nil }

      let statesOfBook = states.filter { recorded.records.contains($0.id) }
      var unedited = Claims(states: statesOfBook, changes: [], sourceRules: sourceRules)
      return unedited.latest(field)?.text
    }
  }

  /// The last text that the reader gave to each of the books that were merged into this one, sorted.
  ///
  /// An edit names the records that its book had at the time, so those identify the book.
  private func lastEditedTexts(of field: Field) -> [String] {
    var textsByRecords: [[Int]: String] = [:]
    for recorded in changes {
      switch recorded.change {
      case .set(let edit) where edit.field == field:
        textsByRecords[recorded.records.sorted()] = edit.value?.text
      case .release(field):
        textsByRecords = [:]
      default:
        break
      }
    }
    return textsByRecords.values.sorted()
  }

  /// The winning review, with its spoilers marked if any source marks them.
  ///
  /// One review may reach a book from two sources, of which only one can mark spoilers.
  func withKnownSpoilers(_ text: String) -> Review {
    let review = Review(marked: text)
    guard states.count > 1, !review.hasSpoilers, !isEdited(.review) else { return review }

    for state in states {
      guard let otherText = state.record.review else { continue }
      let other = Review(marked: otherText)
      if other.hasSpoilers, other.plain.folded == review.plain.folded { return other }
    }
    return review
  }
}
