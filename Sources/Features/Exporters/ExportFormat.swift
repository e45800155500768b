/// What `export` can write. The raw value is its name on the command line.
package enum ExportFormat: String, CaseIterable, Sendable {
  case json, jsonl, csv, goodreads, markdown, html, obsidian, bibtex
  case cslJSON = "csl-json"

  /// The format that a file name's extension, given in lower case, stands for.
  package init?(fileExtension: String) {
    switch fileExtension {
    case "json": self = .json
    case "jsonl", "ndjson": self = .jsonl
    case "csv": self = .csv
    case "md", "markdown": self = .markdown
    case "html", "htm": self = .html
    case "bib": self = .bibtex
    default: return nil
    }
  }

  package var fileExtension: String {
    switch self {
    case .goodreads: "csv"
    case .markdown, .obsidian: "md"
    case .bibtex: "bib"
    case .cslJSON: "csl.json"
    case .json, .jsonl, .csv, .html: rawValue
    }
  }

  /// Whether a file that starts and ends with these bytes was written in this format by shelfie.
  /// `columns` are those that are being asked for.
  package func recognizes(start: [UInt8], end: [UInt8], columns: [ExportColumn]) -> Bool {
    switch self {
    case .json: start.starts(with: JSONExport.opening.utf8)
    case .jsonl: JSONLinesExport.recognizes(start: start, keys: columns)
    case .csv: CSVExport.recognizes(start: start, columns: columns)
    case .goodreads: GoodreadsExport.recognizes(start: start)
    case .markdown: end.reversed().starts(with: MarkdownExport.closing.utf8.reversed())
    case .html: start.contains(PageFrame.generator.bytes) || start.contains(Gallery.feedGenerator.bytes)
    case .obsidian: start.contains("\n\(NoteFile.keyProperty):".utf8)
    case .bibtex: start.starts(with: BibTeXExport.opening.utf8)
    case .cslJSON: CSLExport.recognizes(start: start)
    }
  }
}
