import Books

/// Whether a book is private. In doubt it is, since a picture that was posted cannot be taken back.
///
/// Each record of a merged book has a say, and one "private" among them is enough. So a book that was marked with
/// `edit --private` stays private when it is merged with a public copy, until `edit --no-private` names them both.
extension Claims {
  /// `records` are all those of the book, also the ones that have left their source.
  mutating func isPrivate(records: [RecordState], tags: ResolvedTags, rules: TagRules) -> Bool {
    if tags.names.contains(where: rules.isPrivate) { return true }
    if let soleState, records.count == 1, soleState.isListed, tags.deleted.isEmpty {
      return soleState.record.saysPrivate
    }
    let deletion = tags.deleted.filter { rules.isPrivate($0.name) }.map(\.stamp).max()
    let lastEdits = lastPrivacyEdits
    for state in records {
      let edit = lastEdits[state.id]
      if let edit, edit.change == .set(to: Edit(.isPrivate, .yes)) {
        note(.isPrivate, nil, .edit(entry: edit.entry))
        return true
      }
      // Any other edit is a `--no-private`, which overrules what came before it.
      func outlastsEdit(_ stamp: Stamp?) -> Bool {
        guard let edit else { return true }
        guard let stamp else { return false }
        return stamp > edit.stamp
      }
      if sourceSaysPrivate(state, rules: rules), outlastsEdit(state.changes[.isPrivate]?.stamp) {
        note(.isPrivate, state, .onlySource)
        return true
      }
      if deletion != nil, outlastsEdit(deletion) { return true }
    }
    return false
  }

  /// By record.
  private var lastPrivacyEdits: [Int: RecordedChange] {
    var edits: [Int: RecordedChange] = [:]
    for recorded in changes {
      switch recorded.change {
      case .set(let edit) where edit.field == .isPrivate:
        for record in recorded.records { edits[record] = recorded }
      case .release(.isPrivate):
        for record in recorded.records { edits[record] = nil }
      default:
        break
      }
    }
    return edits
  }

  /// A private book that leaves its source may stay in the catalog through another, and must not become public.
  private func sourceSaysPrivate(_ state: RecordState, rules: TagRules) -> Bool {
    guard !state.isListed else { return state.record.saysPrivate }
    guard state.presence != .undone || states.contains(where: { $0 === state }) else { return false }
    return state.record.saysPrivate
      || state.lastTags.contains { tag in
        let names = rules.names(following: tag)
        return rules.isPrivate(names.last ?? tag) && !hasUntagged(anyOf: names)
      }
  }

  private func hasUntagged(anyOf names: [String]) -> Bool {
    changes.contains { recorded in
      guard case .untag(let name) = recorded.change else { return false }
      return names.contains(name.caseFolded)
    }
  }
}
