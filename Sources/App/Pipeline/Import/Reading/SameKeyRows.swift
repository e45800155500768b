import Books
import Catalog
import Reconcile

/// Combines the rows of one file that are about one book, as the rows of a log are for a book that was read twice.
///
/// Rows with one key stay apart if their titles or languages differ. Three rows with one ISBN and the titles *Emma*,
/// *Dracula* and *Emma* give two groups.
enum SameKeyRows {
  /// One book of a file.
  struct Group {
    /// The row, or the rows combined into one.
    var row: Snapshot.Row
    /// How many of the file's rows it stands for.
    var count: Int = 1
    /// How many of them only repeat the first.
    var repeats: Int = 0
  }

  /// A group that later rows may still join.
  private struct OpenGroup {
    /// Its rows so far, combined.
    var record: Record
    /// The index of its first row.
    let place: Int
    /// Its rows without the dates on which they were added and changed. The loans of one book differ only in those.
    var distinctRows: Set<Record>
  }

  // These two limits keep the work linear when a file gives thousands of rows one id. Only distinct rows count.
  private static let mostRowsInGroup: Int = 64
  private static let mostGroupsCompared: Int = 16

  /// Returns the groups in the order of their first rows.
  static func groups(of rows: [Snapshot.Row]) throws -> [Group] {
    var firstPlaceByKey = [String: Int](minimumCapacity: rows.count)
    var laterPlacesByFirst: [Int: [Int]] = [:]
    // Each row has a slot, which holds the group that the row starts, if it starts one.
    var slots: [Group?] = []
    for (place, row) in rows.enumerated() {
      if let first = firstPlaceByKey[row.key] {
        laterPlacesByFirst[first, default: []].append(place)
        slots.append(nil)
      } else {
        firstPlaceByKey[row.key] = place
        slots.append(Group(row: row))
      }
    }

    for (first, later) in laterPlacesByFirst {
      try combine([first] + later, of: rows, into: &slots)
    }
    return slots.compactMap { $0 }
  }

  /// Sorts the rows at `places`, which all have one key, into groups.
  private static func combine(_ places: [Int], of rows: [Snapshot.Row], into slots: inout [Group?]) throws {
    var openGroups: [OpenGroup] = []
    var openGroupByName: [String: Int] = [:]
    for place in places {
      let record = try RecordCoding.decode(rows[place].body)
      let name = record.distinguishingName.folded
      let match = openGroupByName[name] ?? firstGroup(in: openGroups, thatMayBe: record)

      if let match, var group = slots[openGroups[match].place], add(record, to: &openGroups[match], of: group.count) {
        group.count += 1
        if rows[place].digest == group.row.digest {
          group.repeats += 1
        }
        slots[openGroups[match].place] = group
      } else {
        openGroupByName[name] = openGroups.count
        openGroups.append(OpenGroup(record: record, place: place, distinctRows: [undated(record)]))
        slots[place] = Group(row: rows[place])
      }
    }

    for open in openGroups {
      guard let count = slots[open.place]?.count, count > 1 else { continue }
      let firstRow = rows[open.place]
      var combined = Snapshot.Row(open.record, key: firstRow.key)
      combined.isKeyedByTitle = firstRow.isKeyedByTitle
      combined.storedAs = firstRow.storedAs
      slots[open.place]?.row = combined
    }
  }

  /// Combines a row with a group that has `count` rows. Returns false if the group has no room for it.
  private static func add(_ record: Record, to group: inout OpenGroup, of count: Int) -> Bool {
    let row = undated(record)
    let isRepeat = group.distinctRows.contains(row)
    guard isRepeat || group.distinctRows.count < mostRowsInGroup else { return false }
    group.distinctRows.insert(row)

    let lastChange = [group.record.modified, record.modified].compactMap { $0 }.max()
    if isRepeat, count >= mostRowsInGroup {
      group.record.added = [group.record.added, record.added].compactMap { $0 }.min()
    } else {
      group.record.absorb(record)
    }
    group.record.modified = lastChange
    return true
  }

  private static func undated(_ record: Record) -> Record {
    var undated = record
    undated.added = nil
    undated.modified = nil
    return undated
  }

  private static func firstGroup(in groups: [OpenGroup], thatMayBe record: Record) -> Int? {
    groups.prefix(mostGroupsCompared).firstIndex { $0.record.name.mayBe(record.name) }
  }
}
