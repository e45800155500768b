import Books
import Catalog
import Reconcile

/// What one row of a file did to its record.
enum RowOutcome: Equatable {
  /// The record is new, or has come back.
  case added
  case changed(FieldSet)
  /// The row has a new key and is the same book. The fields are those that changed too.
  case continued(FieldSet)
  case unchanged
  /// A newer file says otherwise, or lacks the record.
  case overruled
  /// A cell that has not changed keeps its value, although the rest of its column is read differently this time.
  case keptAsRead
  /// The record is new, but is a book that the reader deleted.
  case stillDeleted

  /// Judges a row by the state of its record before and after the file was stored.
  init(of row: Record, before: RecordState, after: RecordState, isOld: Bool, isContinued: Bool) {
    let changed = FieldSet(fields: Field.values.filter { !before.record.hasSame($0, as: after.record) })
    // These are the fields in which the row has a value that the record did not take.
    let notTaken = Field.values.filter { !row.isEmpty($0) && !row.hasSame($0, as: after.record) }

    if !after.isListed {
      self = .overruled
    } else if !before.isListed {
      self = .added
    } else if isContinued {
      self = .continued(changed)
    } else if !changed.isEmpty {
      self = .changed(changed)
    } else if isOld {
      let isOverruled = notTaken.contains { $0 != .readings }
      self = isOverruled ? .overruled : .unchanged
    } else if notTaken.contains(.rating) || row.hasDatesReadOtherwise(than: after.record) {
      self = .keptAsRead
    } else {
      self = .unchanged
    }
  }

  var changedFields: FieldSet {
    switch self {
    case .changed(let fields), .continued(let fields): fields
    case .added, .unchanged, .overruled, .keptAsRead, .stillDeleted: []
    }
  }

  /// Whether the row added or changed a record.
  var isChange: Bool {
    switch self {
    case .added, .changed, .continued, .stillDeleted: true
    case .unchanged, .overruled, .keptAsRead: false
    }
  }
}

extension RecordState {
  convenience init(_ stored: StoredRecord) throws {
    self.init(id: stored.id, key: stored.key, versions: try stored.decoded())
  }
}

extension Record {
  /// Whether this row reads an unchanged date such as 03/04/2021 with day and month the other way from the record.
  fileprivate func hasDatesReadOtherwise(than record: Record) -> Bool {
    writtenCells.contains { cell in
      if cell.field == .readings { return Readings.merged(record.readings, readings) != record.readings }
      return !hasSame(cell.field, as: record)
    }
  }
}
