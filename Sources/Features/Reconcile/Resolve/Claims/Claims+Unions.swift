import Books

/// Lists to which every source and every lookup adds.
extension Claims {
  /// The reader's edit, or else the best source's subjects and then those that the other sources and the lookups add.
  var subjects: [String] {
    if isEdited(.subjects) { return editedValues.subjects }

    let ofOtherSources = states.dropFirst().flatMap(\.record.subjects)
    let ofLookups = lookups.flatMap(\.found.subjects)

    var subjects = states.first?.record.subjects ?? []
    subjects.appendMissing(ofOtherSources + ofLookups)
    return subjects
  }

  /// Sorted, each once. An edit replaces only the reader's own id.
  var identifiers: [Identifier] {
    var identifiers = states.first?.record.identifiers ?? []
    for state in states.dropFirst() {
      identifiers += state.record.identifiers
    }
    for lookup in lookups {
      identifiers += lookup.found.identifiers
    }

    if isEdited(.identifiers) {
      identifiers.removeAll { $0.scheme == .own }
      if let ownID = editedValues.ownID {
        identifiers.append(Identifier(.own, ownID))
      }
    }

    guard identifiers.count > 1 else { return identifiers }
    return Set(identifiers).sorted()
  }
}
