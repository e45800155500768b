import Arguments
import Books
import Exporters
import JSON
import Pipeline
import Platform

/// The options that `export` and `run` share.
enum ExportOptions {
  static let keep = Option.optional(
    "keep", .integer(in: 1 ... .max), "With {date} in --out, keep only this many, the newest")
  static let title = Option.optional("title", .name("TEXT"), "The heading of a Markdown list or a gallery")
  static let notes = Option.flag(
    "notes", "Let private notes and extras into an output for others, or into notes for Obsidian")
  static let baseURL = Option.optional(
    "base-url", ValueType("URL", expecting: "an http or https address") { WebLink($0) },
    "Where the gallery will be published, for link previews and its feed")
  static let intro = Option.optional("intro", .file(), "A file of plain text to open the gallery's front page")

  static let publishing: [any Declared] = [title, notes, Filters.includePrivate, baseURL, intro]
  static let keepNeedsDate: CommandError = .usage("--keep needs {date} in --out")
}

extension Context {
  func exportRequest(format: ExportFormat) throws -> ExportRequest {
    var request = ExportRequest(format: format)
    request.title = self[ExportOptions.title]?.composed
    request.includesNotes = self[ExportOptions.notes]
    request.baseURL = self[ExportOptions.baseURL]
    if let path = self[ExportOptions.intro], format == .html {
      guard let text = String(validating: try Files.read(path, limit: 20_000), as: UTF8.self) else {
        throw CommandError.failed("\(path): an introduction must be text in UTF-8")
      }
      request.introduction = text.composed
    }
    return request
  }

  func checkPublishingOptions(for formats: [ExportFormat], at pattern: String?) throws {
    if formats.contains(.obsidian), pattern.map({ DatedPath($0) })?.isDated == true {
      throw CommandError.usage("notes keep what you write in them, so they need one folder; take {date} out of --out")
    }
    guard !formats.contains(.html) else { return }
    if self[ExportOptions.baseURL] != nil { throw CommandError.usage("--base-url needs --format html") }
    if self[ExportOptions.intro] != nil { throw CommandError.usage("--intro needs --format html") }
    if self[ExportOptions.title] != nil, !formats.contains(.markdown) {
      throw CommandError.usage("--title needs --format markdown or html")
    }
  }

  /// For an output that cannot go to standard output.
  func placeOnDisk(_ pattern: String) throws -> DatedPath {
    guard pattern != "-", pattern != "/dev/stdout" else {
      throw CommandError.usage("--out \(pattern): pictures do not go to standard output; name a place on disk")
    }
    return DatedPath(pattern)
  }

  func datedPath(_ pattern: String) throws -> DatedPath {
    let path = try placeOnDisk(pattern)
    if self[ExportOptions.keep] != nil, !path.isDated { throw ExportOptions.keepNeedsDate }
    return path
  }

  func show(_ report: ExportReport, of request: ExportRequest, at path: String) {
    let files = report.files
    var counts = [report.books.counting("book")]
    if request.writesFolder {
      counts.append("\(files.written.counting("file")) written, \(files.unchanged.grouped) unchanged")
      if !files.allRemoved.isEmpty { counts.append("\(files.allRemoved.count.grouped) removed") }
    }
    let shown = request.format == .html ? Path.join(path, Gallery.indexPath) : path
    let verb = files.written + files.removed.count > 0 ? "Wrote" : "Unchanged"
    if request.writesFolder || files.written + files.unchanged > 0 {
      print("\(verb) \(shown, .bold) (\(counts.joined(separator: ", ")))")
    }
    if report.ungrouped > 0, let grouping = request.grouping {
      note("Left out \(report.ungrouped.counting("book")) with no \(grouping.rawValue).")
    }
    let blocked = Set(files.blocked.map(\.path))
    for path in report.keptNotes where !blocked.contains(path) {
      note("You changed the text of \(path), so it stays as it is.")
    }
    for path in report.notesWithoutBooks where !blocked.contains(path) {
      note("\(path) stays because you wrote in it, although its book is gone or left out.")
    }
    show(tidying: files)
    showProblems(of: report)
  }

  func showProblems(of report: ExportReport) {
    show(report.warnings)
    guard !report.losses.all.isEmpty else { return }
    note("The Goodreads format cannot carry these; --format json keeps them all:")
    for (loss, books) in report.losses.all { note("  \(loss.rawValue): \(books.counting("book"))") }
  }

  func show(_ pruning: DatedPath.Pruning) {
    for path in pruning.removed { print("Removed \(path)") }
    for path in pruning.foreign { note("Left \(path) alone: its name fits, but it is not this kind of export.") }
  }
}

extension ExportReport {
  func json(of request: ExportRequest, at path: String, pruned: [String] = []) -> JSONObject {
    [
      "format": request.format.rawValue, "path": path, "books": books, "written": files.written,
      "unchanged": files.unchanged, "removed": files.allRemoved + pruned, "kept_notes": keptNotes + notesWithoutBooks,
      "not_carried": losses.all.map { JSONObject(["what": $0.loss.rawValue, "books": $0.books]) },
      "blocked": files.blocked.map(\.path),
    ]
  }
}
