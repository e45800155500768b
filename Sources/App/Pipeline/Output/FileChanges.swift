/// What a job did to files.
package struct FileChanges: Sendable {
  package var written: Int = 0
  /// How many files already held what the job would have written.
  package var unchanged: Int = 0
  /// Files that were removed because the job no longer makes them.
  package var removed: [String] = []
  /// Files of any job that were removed because they showed a book which is now hidden or gone.
  package var withdrawn: [String] = []
  /// Cards of other years that were painted again without such a book.
  package var repainted: [String] = []
  /// Files that stay as they are, because they are the reader's.
  package var blocked: [OverwriteRefusal] = []

  package var allRemoved: [String] { removed + withdrawn }
  package var hasChanges: Bool { written > 0 || !removed.isEmpty || !withdrawn.isEmpty || !repainted.isEmpty }

  /// Counts one file as written or as unchanged.
  mutating func count(changed: Bool) {
    if changed {
      written += 1
    } else {
      unchanged += 1
    }
  }
}
