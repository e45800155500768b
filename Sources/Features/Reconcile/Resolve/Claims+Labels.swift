import Books

struct ResolvedTags {
  var names: [String] = []
  /// Those that the book would have, had the reader not deleted them from the catalog.
  var deleted: [(name: String, stamp: Stamp)] = []
}

/// Tags and lists: the sources' claims, with the reader's changes played over them in order.
extension Claims {
  /// `rules` are the catalog's renames and discards. Since claims come first, these hold for later imports too.
  func tags(under rules: [RecordedChange]) -> ResolvedTags {
    if states.count == 1, changes.isEmpty, rules.isEmpty, states[0].record.importTags.isEmpty {
      let tags = states[0].record.tags
      if tags.count < 2 { return ResolvedTags(names: tags) }
      let keyed = tags.map { (key: $0.caseFolded, name: $0) }.sorted { $0.key < $1.key }
      if !zip(keyed, keyed.dropFirst()).contains(where: { $0.key == $1.key }) {
        return ResolvedTags(names: keyed.map(\.name))
      }
    }
    // A tag given to an import outlives the discards that came before that import.
    var tags: [String: (name: String, since: Stamp?)] = [:]
    for state in states.reversed() {
      for name in state.record.tags.reversed() { tags[name.caseFolded] = (name, nil) }
    }
    for state in states {
      for name in state.record.importTags {
        let known = tags[name.caseFolded]
        tags[name.caseFolded] = (
          known?.name ?? name, [known?.since, state.importTagStamps[name]].compactMap { $0 }.max()
        )
      }
    }
    var deleted: [(name: String, stamp: Stamp)] = []
    for recorded in timeline(with: rules) {
      switch recorded.change {
      case .tag(let name): tags[name.caseFolded] = (name, nil)
      case .untag(let name): tags[name.caseFolded] = nil
      case .discard(.tag, let name):
        guard let tag = tags[name.caseFolded] else { continue }
        if let since = tag.since, since >= recorded.stamp { continue }
        tags[name.caseFolded] = nil
        deleted.append((name, recorded.stamp))
      case .renameTag(let old, let new):
        if let tag = tags.removeValue(forKey: old.caseFolded) { tags[new.caseFolded] = (new, tag.since) }
      default: break
      }
    }
    return ResolvedTags(names: tags.sorted { $0.key < $1.key }.map(\.value.name), deleted: deleted)
  }

  func lists(under rules: [RecordedChange]) -> [ListPlace] {
    guard !changes.isEmpty || states.contains(where: { !$0.record.lists.isEmpty }) else { return [] }
    var places: [String: ListPlace] = [:]
    for state in states.reversed() {
      for place in state.record.lists { places[place.name.caseFolded] = place }
    }
    for recorded in timeline(with: rules) {
      switch recorded.change {
      case .list(let name, let position): places[name.caseFolded] = position.map { ListPlace(name: name, position: $0) }
      case .discard(.list, let name): places[name.caseFolded] = nil
      default: break
      }
    }
    return places.sorted { $0.key < $1.key }.map(\.value)
  }

  /// Whether a source has it on a shelf such as "poetry-to-read" in place of a status, as Goodreads allows.
  var isOnPileToRead: Bool {
    guard !isEdited(.status) else { return false }
    return states.contains { $0.record.stated.has(.status) && $0.record.tags.contains(where: Shelf.isPileToRead) }
  }

  private func timeline(with rules: [RecordedChange]) -> [RecordedChange] {
    changes.isEmpty ? rules : rules.isEmpty ? changes : (changes + rules).sorted()
  }
}
