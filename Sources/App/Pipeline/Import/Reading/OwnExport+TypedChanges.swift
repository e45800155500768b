import Books
import Reconcile

extension OwnExport {
  /// Finds what the reader typed into a row of an export.
  ///
  /// A value that the book has had before may just be old, so only one that it never had counts as typed. If a book was
  /// imported with 3 stars and later with 4, a row with 3 changes nothing, and a row with 5 is an edit.
  struct TypedChanges {
    let row: Record
    /// The row that the book would have if it were exported now.
    let current: Record
    /// The facts of the book's records.
    let facts: [RecordFacts]

    /// The changes that were typed into one field. Empty if the row's value is not taken.
    func changes(in field: Field) -> [Change] {
      // A row never overrules an edit by hand, since the export may be another reader's, of the same books.
      if isEditedByHand(field) { return [] }

      let known = knownItems(of: field)
      func isNew(_ item: String) -> Bool { !known.contains(item.folded) }

      switch field {
      case .tags:
        return row.tags.filter(isNew).map(Change.tag)
      case .readings:
        return row.readings.filter { isNew($0.description) }.map(Change.addReading)
      case .extras:
        let newExtras = row.extras.filter { isNew($0.description) }
        return newExtras.map { .setExtra(name: $0.name, value: $0.value) }
      case .genres, .readCount, .coverFile, .identifiers, .isbn:
        // These follow from other facts, so the book may have had any value.
        return []
      default:
        let isEditable = field.row.option != nil
        guard isEditable, let value = row[field], value.items.contains(where: isNew) else { return [] }
        return [.set(to: Edit(field, value))]
      }
    }

    private func isEditedByHand(_ field: Field) -> Bool {
      facts.flatMap(\.changes).contains { recorded in
        guard case .set(let edit) = recorded.change else { return false }
        return edit.field == field && recorded.kind == .edit
      }
    }

    /// The folded items of every value that the book has or has had in the field.
    private func knownItems(of field: Field) -> Set<String> {
      var values = [current[field]]
      for version in facts.flatMap(\.versions) {
        values.append(version.record[field])
        if field == .year {
          values.append(version.record[.editionYear])
        }
      }
      for recorded in facts.flatMap(\.changes) {
        switch recorded.change {
        case .set(let edit) where edit.field == field: values.append(edit.value)
        case .lookup(let found): values.append(found[field])
        case .tag(let name): values.append(.names([name]))
        case .setExtra(let name, let value?): values.append(.extras([Record.Extra(name: name, value: value)]))
        case .addReading(let dates): values.append(.readings([dates]))
        default: break
        }
      }

      let items = values.flatMap { $0?.items ?? [] }
      return Set(items.map(\.folded))
    }
  }
}
