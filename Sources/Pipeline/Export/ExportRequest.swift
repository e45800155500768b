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
  /// For the formats that are meant to be published. The others always hold private notes.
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

  /// Names the record of written files that the export keeps in its folder.
  var job: String { format == .html ? "gallery" : "\(grouping?.rawValue ?? "books")-\(format.rawValue)" }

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
        isNumbered: filter.list != nil || grouping == .list, includesNotes: includesNotes)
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
