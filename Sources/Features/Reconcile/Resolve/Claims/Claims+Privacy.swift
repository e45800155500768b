import Books

/// Whether a book is private. In doubt it is, since a picture that was posted cannot be taken back.
///
/// Every record of a merged book counts, and one that is private is enough. So a book that was marked with
/// `edit --private` stays private when it is merged with a public copy, until `edit --no-private` names them both.
extension Claims {
  /// `records` are all of the book's records, including those that have left their source.
  mutating func isPrivate(records: [RecordState], tags: ResolvedTags, rules: TagRules) -> Bool {
    if tags.names.contains(where: rules.isPrivate) { return true }
    if let soleState, records.count == 1, soleState.isListed, tags.deleted.isEmpty {
      return soleState.record.isMarkedPrivate
    }

    // Deleting a private tag from the catalog does not make its books public.
    let deletedPrivateTags = tags.deleted.filter { rules.isPrivate($0.name) }
    let lastTagDeletion = deletedPrivateTags.map(\.stamp).max()

    let editsByRecord = lastPrivacyEditsByRecord
    for state in records {
      let edit = editsByRecord[state.id]
      if let edit, edit.change == .set(to: Edit(.isPrivate, .yes)) {
        noteOrigin(of: .isPrivate, .edit(entry: edit.entry))
        return true
      }

      // Any other edit is a `--no-private`.
      let lastChangeInSource = state.changes[.isPrivate]?.stamp
      if sourceSaysPrivate(state, rules: rules), !Self.isOverruled(lastChangeInSource, by: edit) {
        noteOrigin(of: .isPrivate, in: state, .onlySource)
        return true
      }
      if let lastTagDeletion, !Self.isOverruled(lastTagDeletion, by: edit) { return true }
    }
    return false
  }

  /// A `--no-private` overrules every reason for privacy that came before it. A reason with no stamp was always there.
  private static func isOverruled(_ stamp: Stamp?, by edit: RecordedChange?) -> Bool {
    guard let edit else { return false }
    guard let stamp else { return true }
    return stamp <= edit.stamp
  }

  /// The `--private` or `--no-private` that is in force for each record, by the record's id.
  private var lastPrivacyEditsByRecord: [Int: RecordedChange] {
    var edits: [Int: RecordedChange] = [:]
    for recorded in changes {
      switch recorded.change {
      case .set(let edit) where edit.field == .isPrivate:
        for record in recorded.records {
          edits[record] = recorded
        }
      case .release(.isPrivate):
        for record in recorded.records {
          edits[record] = nil
        }
      default:
        break
      }
    }
    return edits
  }

  /// Whether the record is private, or was when it left its source.
  ///
  /// A private book that leaves its source may stay in the catalog through another, and must not become public.
  private func sourceSaysPrivate(_ state: RecordState, rules: TagRules) -> Bool {
    if state.isListed { return state.record.isMarkedPrivate }

    // A record whose imports are undone matters only if the book still takes its values from it.
    if state.presence == .undone, !states.contains(where: { $0 === state }) { return false }
    if state.record.isMarkedPrivate { return true }

    return state.lastTags.contains { tag in
      let names = rules.names(following: tag)
      let currentName = names.last ?? tag
      return rules.isPrivate(currentName) && !hasUntagged(anyOf: names)
    }
  }

  /// Whether the reader has taken one of these tags off the book. The names are case-folded.
  private func hasUntagged(anyOf names: [String]) -> Bool {
    changes.contains { recorded in
      guard case .untag(let name) = recorded.change else { return false }
      return names.contains(name.caseFolded)
    }
  }
}
