import SQLite

/// A `WHERE` clause that is built up from parts, with the values for its `?` in order.
///
/// It starts as `1`, which every row meets. `require("b.status = ?", "read")` makes it `1 AND b.status = ?`.
struct SQLCondition {
  /// The SQL of a condition that every row meets.
  static let alwaysTrue: String = "1"

  private(set) var sql: String = alwaysTrue
  private(set) var values: [any SQLValue] = []

  /// Whether nothing has been required.
  var isEmpty: Bool { sql == Self.alwaysTrue }

  /// Adds a clause with `AND`. One that has an `OR` must bring its own parentheses.
  mutating func require(_ clause: String, _ values: any SQLValue...) {
    sql += " AND " + clause
    self.values += values
  }
}
