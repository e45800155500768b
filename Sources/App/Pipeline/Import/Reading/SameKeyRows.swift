import Books
import Catalog
import Reconcile

/// Combines the rows of one file that are about one book, as the rows of a log are for a book that was read twice.
enum SameKeyRows {
  /// One book of a file.
  struct Group {
    var row: Snapshot.Row
    /// How many of the file's rows it stands for, and how many of them only repeat the first.
    var count: Int = 1
    var repeats: Int = 0
  }

  private struct OpenGroup {
    var record: Record
    var place: Int
  }

  /// These two keep the work linear when a file gives thousands of rows one id.
  private static let mostRows: Int = 64
  private static let mostCompared: Int = 16

  /// In the order of their first rows. Groups have one key if their titles or languages tell them apart.
  static func groups(of rows: [Snapshot.Row]) throws -> [Group] {
    var firstRows = [String: Int](minimumCapacity: rows.count)
    var laterRows: [Int: [Int]] = [:]
    var groups: [Group?] = []
    for (place, row) in rows.enumerated() {
      if let first = firstRows[row.key] {
        laterRows[first, default: []].append(place)
        groups.append(nil)
      } else {
        firstRows[row.key] = place
        groups.append(Group(row: row))
      }
    }
    for (first, later) in laterRows { try combine([first] + later, of: rows, into: &groups) }
    return groups.compactMap { $0 }
  }

  private static func combine(_ places: [Int], of rows: [Snapshot.Row], into groups: inout [Group?]) throws {
    var open: [OpenGroup] = []
    var byName: [String: Int] = [:]
    for place in places {
      let record = try RecordCoding.decode(rows[place].body)
      let name = record.distinguishingName.folded
      let match = byName[name] ?? open.prefix(mostCompared).firstIndex { $0.record.name.mayBe(record.name) }
      guard let match, var group = groups[open[match].place], group.count < mostRows else {
        byName[name] = open.count
        open.append(OpenGroup(record: record, place: place))
        groups[place] = Group(row: rows[place])
        continue
      }
      open[match].record.absorb(record)
      group.count += 1
      if rows[place].digest == group.row.digest { group.repeats += 1 }
      groups[open[match].place] = group
    }
    for group in open where groups[group.place]?.count ?? 0 > 1 {
      var row = Snapshot.Row(group.record, key: rows[group.place].key)
      row.isKeyedByTitle = rows[group.place].isKeyedByTitle
      row.storedAs = rows[group.place].storedAs
      groups[group.place]?.row = row
    }
  }
}
