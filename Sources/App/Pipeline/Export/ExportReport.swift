import Collage
import Exporters

/// What an export did.
package struct ExportReport: Sendable {
  package var books: Int = 0
  /// Books that match the filter but are in no group, and so in no file.
  package var ungrouped: Int = 0
  package var files: FileChanges = FileChanges()
  package var losses: Losses = Losses()
  /// Notes whose text the reader has changed, so that it is no longer brought up to date.
  package var keptNotes: [String] = []
  /// Notes that stay since the reader wrote in them, although their books are gone or left out.
  package var notesWithoutBooks: [String] = []
  package var warnings: [CollageWarning] = []
}
