import Books

/// The new names that the reader has given to authors throughout the catalog.
///
/// Renames apply in the order in which they were made. After "M. Quill" is renamed to "Mara Quill", and that to
/// "Mara J. Quill", a book by "M. Quill" is by "Mara J. Quill".
package struct AuthorRenames: Sendable {
  /// One rename, and the change that made it.
  private struct Rename: Sendable {
    /// The `PersonName.key` of the old name, and of the spelling that dedupe has chosen for it.
    let oldKeys: Set<String>
    let newName: String
    let change: RecordedChange
  }

  /// Oldest first.
  private var renames: [Rename] = []
  /// From a `PersonName.key` to the spelling that dedupe has chosen.
  private let aliases: [String: String]

  /// A rename also applies to the spelling under which dedupe has since united the old name.
  package init(_ catalogChanges: [RecordedChange], aliases: [String: String] = [:]) {
    self.aliases = aliases
    for recorded in catalogChanges {
      guard case .renameAuthor(let oldName, let newName) = recorded.change else { continue }
      let oldKey = PersonName.key(oldName)
      var oldKeys: Set<String> = [oldKey]
      if let alias = aliases[oldKey] {
        oldKeys.insert(PersonName.key(alias))
      }
      renames.append(Rename(oldKeys: oldKeys, newName: newName, change: recorded))
    }
  }

  /// The record with its authors' new names before their old ones, so that it matches books under either.
  package func added(to record: Record) -> Record {
    guard !renames.isEmpty else { return record }

    var renamed = record.contributors.map { $0.respelled(using: aliases) }
    apply(to: &renamed, after: nil)

    renamed.appendMissing(record.contributors)

    var record = record
    record.contributors = renamed
    return record
  }

  /// Renames the people of a book. `edit` is the reader's last edit of its authors, which overrules earlier renames.
  func apply(to people: inout [Contributor], after edit: RecordedChange?) {
    guard !renames.isEmpty else { return }

    for index in people.indices {
      var key = PersonName.key(people[index].name)
      for rename in renames where rename.oldKeys.contains(key) {
        if let edit, rename.change <= edit { continue }
        people[index].name = rename.newName
        key = PersonName.key(rename.newName)
      }
    }
  }
}

extension Contributor {
  /// The name and role alone, in the spelling that dedupe has chosen. `aliases` are keyed by `PersonName.key`.
  func respelled(using aliases: [String: String]) -> Contributor {
    let spelling = aliases[PersonName.key(name)] ?? name
    return Contributor(name: spelling, role: role)
  }
}
