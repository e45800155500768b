import Books
import Exporters

/// Which books to export, and how.
package struct ExportRequest: Sendable {
  package var format: ExportFormat
  package var filter: Filter = Filter()
  /// Makes one file for each group. In a gallery, it says what the shelves are.
  package var grouping: Grouping?
  /// The columns of a CSV file, or the keys of JSON. Nil for all of them.
  package var columns: [ExportColumn]?
  /// The heading of a reading list or a gallery.
  package var title: String?
  /// Makes it an export for others, whatever its format.
  package var isPublic: Bool = false
  /// Lets notes and extras into an export for others, or into notes for Obsidian.
  package var includesNotes: Bool = false
  /// Lets highlights into an export for others.
  package var includesHighlights: Bool = false
  package var baseURL: WebLink?
  /// Plain text for a gallery's front page.
  package var introduction: String?
  /// The goal and the pick on a gallery's cards, for each year that has them.
  var yearChoices: [Period: YearChoices] = [:]

  package init(format: ExportFormat) { self.format = format }

  /// A request with no options for each format that is written as one file.
  static var allOfOneFile: [ExportRequest] {
    ExportFormat.allCases.map(ExportRequest.init).filter { !$0.writesFolder }
  }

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

  /// What a folder's manifest calls the export.
  var job: String {
    if format == .html { return GalleryWriter.job }
    if format == .obsidian { return NotesWriter.job }
    guard let grouping else { return "books" }
    return "\(grouping.rawValue)-\(format.rawValue)"
  }

  var mark: FileMark { .export(format, columns: columns ?? ExportColumn.all) }

  /// The encoder for one file. `keys` is called only for the formats of citations, which need them.
  ///
  /// `round` goes into each `RowKey`.
  func encoder(group: String? = nil, round: Int, keys: () throws -> StableKeys) throws -> any BookEncoder {
    let list = grouping == .list ? group : filter.list
    switch format {
    case .json: return JSONExport(JSONKeyChoice(keys: columns, list: list))
    case .jsonl: return JSONLinesExport(JSONKeyChoice(keys: columns, list: list))
    case .csv: return CSVExport(columns: columns ?? ExportColumn.all, list: list, roundOfKeys: isPublic ? nil : round)
    case .goodreads: return GoodreadsExport()
    case .markdown: return markdownEncoder(group: group)
    case .bibtex: return BibTeXExport(keys: try keys())
    case .cslJSON: return CSLExport(keys: try keys())
    case .html, .obsidian: throw StageError("this format is many files; name a folder with --out")
    }
  }

  private func markdownEncoder(group: String?) -> MarkdownExport {
    var headings: [String] = []
    if let title {
      headings.append(title)
    }
    if let group, let grouping {
      headings.append(grouping.heading(for: group))
    }

    let heading = headings.isEmpty ? "Reading list" : headings.joined(separator: ": ")
    let isReadingList = filter.list != nil || grouping == .list
    return MarkdownExport(title: heading, isNumbered: isReadingList)
  }
}
