/// What became of an import's rows. Every row counts as exactly one of added, updated, unchanged and rejected.
package struct ImportCounts {
  package var added: Int = 0
  package var updated: Int = 0
  package var unchanged: Int = 0
  package var rejected: Int = 0
  /// Rows, counted above too, whose book the reader deleted and which stay out.
  package var deleted: Int = 0

  package var read: Int { added + updated + unchanged + rejected }

  static func + (left: ImportCounts, right: ImportCounts) -> ImportCounts {
    ImportCounts(
      added: left.added + right.added,
      updated: left.updated + right.updated,
      unchanged: left.unchanged + right.unchanged,
      rejected: left.rejected + right.rejected,
      deleted: left.deleted + right.deleted)
  }
}
