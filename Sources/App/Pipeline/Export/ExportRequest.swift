import Books
import Collage
import Exporters

/// Which books to export, and how.
package struct ExportRequest: Sendable {
  package var format: ExportFormat
  package var filter: Filter = Filter()
  /// One file a group. In a gallery, what the shelves are.
  package var grouping: Grouping?
  package var columns: [CSVColumn] = CSVColumn.all
  /// The heading of a reading list or a gallery.
  package var title: String?
  /// Makes it an export for others, whatever its format.
  package var isPublic: Bool = false
  /// Lets notes and extras into an export for others, or into notes for Obsidian.
  package var includesNotes: Bool = false
  package var baseURL: WebLink?
  /// Plain text for a gallery's front page.
  package var introduction: String?

  package init(format: ExportFormat) { self.format = format }

  package var writesFolder: Bool { format == .html || format == .obsidian || grouping != nil }

  /// What the export is called when only its folder is given.
  package var usualName: String {
    switch format {
    case .html: "site"
    case .obsidian: "notes"
    case .goodreads: "goodreads.csv"
    default: "books." + format.fileExtension
    }
  }

  /// What a folder's manifest calls it.
  var job: String {
    if format == .html { return GalleryWriter.job }
    if format == .obsidian { return NotesWriter.job }
    return grouping.map { "\($0.rawValue)-\(format.rawValue)" } ?? "books"
  }

  var mark: FileMark { .export(format, columns: columns) }

  func encoder(group: String? = nil, keys: () throws -> LastingKeys) throws -> any BookEncoder {
    switch format {
    case .json: return JSONExport()
    case .jsonl: return JSONLinesExport()
    case .csv: return CSVExport(columns: columns)
    case .goodreads: return GoodreadsExport()
    case .markdown:
      let headings = [title, group.flatMap { grouping?.heading(for: $0) }].compactMap { $0 }
      return MarkdownExport(
        title: headings.isEmpty ? "Reading list" : headings.joined(separator: ": "),
        isNumbered: filter.list != nil || grouping == .list)
    case .bibtex: return BibTeXExport(keys: try keys())
    case .cslJSON: return CSLExport(keys: try keys())
    case .html, .obsidian: throw StageError("this format is many files; name a folder with --out")
    }
  }
}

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
