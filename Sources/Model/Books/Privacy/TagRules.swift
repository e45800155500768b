/// What the journal says about tags as a whole: which were renamed, and which are private.
///
/// Renaming a private tag makes the new name private, and leaves the old one private too. After `tag private diary` and
/// `tag rename diary personal`, a book that another device still tags "diary" stays hidden. That holds in either order,
/// since two devices may have made the two changes without knowing of each other.
package struct TagRules: Sendable {
  /// The tag that is private from the start.
  package static let privateTag: String = "private"

  /// One renaming of a tag.
  private struct Rename {
    let old: String
    let new: String
  }

  /// Oldest first. Here and below, names are case-folded.
  private var renames: [Rename] = []
  private var deletedNames: Set<String> = []
  private var privateNames: Set<String> = [TagRules.privateTag]

  /// `catalogChanges` are those that name no record, oldest first.
  package init(_ catalogChanges: [RecordedChange]) {
    for recorded in catalogChanges {
      switch recorded.change {
      case .renameTag(let old, let new):
        renames.append(Rename(old: old.caseFolded, new: new.caseFolded))
        if isPrivate(old) { privateNames.insert(new.caseFolded) }
      case .markTag(let name, isPrivate: true):
        privateNames.formUnion(names(following: name))
      case .markTag(let name, isPrivate: false):
        privateNames.remove(name.caseFolded)
      case .discard(.tag, let name):
        deletedNames.insert(name.caseFolded)
      default:
        break
      }
    }
  }

  package func isPrivate(_ tag: String) -> Bool { privateNames.contains(tag.caseFolded) }

  /// The tag's own name, and then each name that it has been given since.
  package func names(following tag: String) -> [String] {
    var names = [tag.composed.caseFolded]
    for rename in renames where names.contains(rename.old) && !names.contains(rename.new) {
      names.append(rename.new)
    }
    return names
  }

  /// Whether the reader has deleted the tag, under this name or a later one.
  package func wasDeleted(_ tag: String) -> Bool { names(following: tag).contains(where: deletedNames.contains) }

  /// The names that tags had before they were renamed.
  package var formerNames: [String] { renames.map(\.old) }
}
