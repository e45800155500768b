import Books

/// A book's tags, once the reader's changes have been applied.
struct ResolvedTags {
  /// A tag that the book would have, had the reader not deleted it from the catalog.
  struct Deleted {
    let name: String
    /// When it was deleted.
    let stamp: Stamp
  }

  /// In the order of their case-folded names.
  var names: [String] = []
  var deleted: [Deleted] = []
}

/// Tags and lists start as the sources give them, and the reader's changes are then replayed in order.
///
/// The sources always come first, so a change also holds for later imports. After `tag rename sf sci-fi`, a book that
/// a later file tags "sf" has the tag "sci-fi".
extension Claims {
  /// A tag while the changes are replayed.
  private struct Tag {
    let name: String
    /// When it was given to an import with `--tag`. Only a deletion after that removes it.
    var importStamp: Stamp?
  }

  /// `catalogChanges` are the renames and deletions of tags that apply to every book.
  func tags(applying catalogChanges: [RecordedChange]) -> ResolvedTags {
    if catalogChanges.isEmpty, let names = tagsOfOneUnchangedRecord() {
      return ResolvedTags(names: names)
    }

    var tags = tagsFromSources()
    var deleted: [ResolvedTags.Deleted] = []
    for recorded in timeline(with: catalogChanges) {
      switch recorded.change {
      case .tag(let name):
        tags[name.caseFolded] = Tag(name: name)
      case .untag(let name):
        tags[name.caseFolded] = nil
      case .discard(.tag, let name):
        guard let tag = tags[name.caseFolded] else { continue }
        if let importStamp = tag.importStamp, importStamp >= recorded.stamp { continue }
        tags[name.caseFolded] = nil
        deleted.append(ResolvedTags.Deleted(name: name, stamp: recorded.stamp))
      case .renameTag(let oldName, let newName):
        guard let tag = tags.removeValue(forKey: oldName.caseFolded) else { continue }
        tags[newName.caseFolded] = Tag(name: newName, importStamp: tag.importStamp)
      default:
        break
      }
    }

    let sorted = tags.sorted { $0.key < $1.key }
    return ResolvedTags(names: sorted.map(\.value.name), deleted: deleted)
  }

  /// The fast path, for tags that need only to be sorted. Nil if more has to be done.
  private func tagsOfOneUnchangedRecord() -> [String]? {
    guard isOneUnchangedRecord, states[0].record.importTags.isEmpty else { return nil }
    let tags = states[0].record.tags
    guard tags.count > 1 else { return tags }

    let sorted = tags.map { (key: $0.caseFolded, name: $0) }.sorted { $0.key < $1.key }
    let hasDuplicates = zip(sorted, sorted.dropFirst()).contains { tag, next in tag.key == next.key }
    if hasDuplicates { return nil }
    return sorted.map(\.name)
  }

  /// The tags of all records, by their case-folded names.
  private func tagsFromSources() -> [String: Tag] {
    var tags: [String: Tag] = [:]

    // Going backwards lets the best source's first spelling overwrite the others.
    for state in states.reversed() {
      for name in state.record.tags.reversed() {
        tags[name.caseFolded] = Tag(name: name)
      }
    }

    for state in states {
      for name in state.record.importTags {
        var tag = tags[name.caseFolded] ?? Tag(name: name)
        let stamps = [tag.importStamp, state.importTagStamps[name]]
        tag.importStamp = stamps.compactMap { $0 }.max()
        tags[name.caseFolded] = tag
      }
    }
    return tags
  }

  /// The book's places on lists. `catalogChanges` hold the deletions of whole lists.
  func lists(applying catalogChanges: [RecordedChange]) -> [ListPlace] {
    guard !changes.isEmpty || states.contains(where: { !$0.record.lists.isEmpty }) else { return [] }

    // Going backwards lets the best source's place overwrite the others.
    var places: [String: ListPlace] = [:]
    for state in states.reversed() {
      for place in state.record.lists {
        places[place.name.caseFolded] = place
      }
    }

    for recorded in timeline(with: catalogChanges) {
      switch recorded.change {
      case .list(let name, let position?):
        places[name.caseFolded] = ListPlace(name: name, position: position)
      case .list(let name, nil), .discard(.list, let name):
        places[name.caseFolded] = nil
      default:
        break
      }
    }
    return places.sorted { $0.key < $1.key }.map(\.value)
  }

  /// Whether a source has the book on a shelf such as "poetry-to-read" in place of a status, as Goodreads allows.
  var isOnPileToRead: Bool {
    guard !isEdited(.status) else { return false }
    return states.contains { state in
      state.record.stated.has(.status) && state.record.tags.contains(where: Shelf.isPileToRead)
    }
  }

  /// The book's own changes and the catalog's, oldest first.
  private func timeline(with catalogChanges: [RecordedChange]) -> [RecordedChange] {
    if changes.isEmpty { return catalogChanges }
    if catalogChanges.isEmpty { return changes }
    return (changes + catalogChanges).sorted()
  }
}
