import Books
import Catalog
import Reconcile

/// What one row of a file did to its record.
enum RowOutcome: Equatable {
  /// It is new, or has come back.
  case added
  case changed(FieldSet)
  /// It has a new key and is the same book. The fields are those that changed too.
  case continued(FieldSet)
  case unchanged
  /// A newer file says otherwise, or lacks it.
  case overruled
  /// A cell that has not changed keeps its value, although the rest of its column now reads otherwise.
  case keptAsRead
  /// It is new, but is a book that the reader deleted.
  case stillDeleted

  /// From the state of its record before and after the file was stored.
  init(of row: Record, before: RecordState, after: RecordState, isOld: Bool, isContinued: Bool) {
    let changed = FieldSet(fields: Field.values.filter { !before.record.hasSame($0, as: after.record) })
    let untaken = Field.values.filter { !row.isEmpty($0) && !row.hasSame($0, as: after.record) }
    if !after.isListed {
      self = .overruled
    } else if !before.isListed {
      self = .added
    } else if isContinued {
      self = .continued(changed)
    } else if !changed.isEmpty {
      self = .changed(changed)
    } else if isOld {
      self = untaken.contains { $0 != .readings } ? .overruled : .unchanged
    } else {
      self = untaken.contains(.rating) || row.hasDatesReadOtherwise(than: after.record) ? .keptAsRead : .unchanged
    }
  }

  var changedFields: FieldSet {
    switch self {
    case .changed(let fields), .continued(let fields): fields
    case .added, .unchanged, .overruled, .keptAsRead, .stillDeleted: []
    }
  }

  var isNews: Bool {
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
  /// Whether the record kept dates that this row has the same cells for, but reads in the other order.
  fileprivate func hasDatesReadOtherwise(than record: Record) -> Bool {
    writtenCells.contains { cell in
      if cell.field == .readings { return Readings.merged(record.readings, readings) != record.readings }
      return !hasSame(cell.field, as: record)
    }
  }
}
