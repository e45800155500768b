import Books

extension Change {
  private static let longestBrief: Int = 60

  /// A description that is short enough for the one line that an entry has in the history.
  var brief: String {
    let text = description.tidied
    guard text.count > Self.longestBrief else { return text }
    return text.prefix(Self.longestBrief - 1) + "…"
  }

  /// Whether recording this change would add nothing to the book's earlier changes, which `history` has oldest first.
  ///
  /// It is not enough that the book has the value already. `--rating 4` on a book that its source rates 4 is recorded,
  /// since the edit then holds when the source changes. Only a second `--rating 4` is redundant.
  func isRedundant(in book: Book, after history: [Change]) -> Bool {
    func hasTag(_ name: String) -> Bool { book.tags.contains { $0.caseFolded == name.caseFolded } }
    func lastChange(to field: Field) -> Change? { history.last { $0.field == field } }

    switch self {
    case .set(let edit):
      // A book has its cover as a path and an edit has it as a name, so those two are not compared.
      let bookHasValue = edit.field == .coverFile || Edit(edit.field, asIn: book) == edit
      return bookHasValue && lastChange(to: edit.field) == self
    case .release(let field):
      guard let last = lastChange(to: field) else { return true }
      return last == self
    case .tag(let name):
      return hasTag(name) && history.contains(self)
    case .untag(let name):
      return !hasTag(name)
    case .addReading(let dates):
      return book.readings.contains(dates) && lastChange(to: .readings) == self
    case .setExtra(let name, let value):
      guard book.extra(named: name)?.value == value else { return false }
      return value == nil || history.contains(self)
    default:
      return false
    }
  }

  /// The field of a book that this change is about, if there is one.
  var field: Field? {
    switch self {
    case .set(let edit): edit.field
    case .release(let field): field
    case .tag, .untag: .tags
    case .addReading, .removeReading, .dropReading: .readings
    case .setExtra: .extras
    case .list: .lists
    default: nil
    }
  }
}
