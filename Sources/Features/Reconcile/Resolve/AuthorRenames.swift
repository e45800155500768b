import Books

/// The names that the reader has given to authors throughout the catalog.
package struct AuthorRenames: Sendable {
  private var renames: [(keys: Set<String>, name: String, change: RecordedChange)] = []
  private let aliases: [String: String]

  /// A rename also holds for the spelling under which dedupe has since united the old name.
  package init(_ catalogChanges: [RecordedChange], aliases: [String: String] = [:]) {
    self.aliases = aliases
    for recorded in catalogChanges {
      guard case .renameAuthor(let old, let new) = recorded.change else { continue }
      let key = PersonName.key(old)
      renames.append(([key, aliases[key].map(PersonName.key) ?? key], new, recorded))
    }
  }

  /// The record with its authors' new names after their old ones, so that it matches books under either.
  package func added(to record: Record) -> Record {
    guard !renames.isEmpty else { return record }
    var record = record
    var renamed = record.contributors.map {
      Contributor(name: aliases[PersonName.key($0.name)] ?? $0.name, role: $0.role)
    }
    apply(to: &renamed, after: nil)
    record.contributors.appendMissing(renamed)
    return record
  }

  /// An `edit` of the book's authors is the reader's later word than the renames before it.
  func apply(to people: inout [Contributor], after edit: RecordedChange?) {
    guard !renames.isEmpty else { return }
    for index in people.indices {
      var key = PersonName.key(people[index].name)
      for rename in renames where rename.keys.contains(key) && edit.map({ $0 < rename.change }) ?? true {
        (people[index].name, key) = (rename.name, PersonName.key(rename.name))
      }
    }
  }
}
