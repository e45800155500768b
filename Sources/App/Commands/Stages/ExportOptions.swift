import Arguments
import Books
import Exporters
import Pipeline
import Platform

/// The options that `export` and `run` share.
enum ExportOptions {
  static let keep = Option.optional(
    "keep", .integer(in: 1 ... .max), "With {date} in --out, keep only this many, the newest")
  static let title = Option.optional("title", .name("TEXT"), "The heading of a Markdown list or a gallery")
  static let notes = Option.flag(
    "notes", "Let private notes and extras into an output for others, or into notes for Obsidian"
  ).reaching(.presets)
  static let highlights = Option.flag(
    "highlights", "Let highlights into an output for others; your notes on them also need --notes"
  ).reaching(.presets)
  static let baseURL = Option.optional(
    "base-url", ValueType("URL", expecting: "an http or https address") { WebLink($0) },
    "Where the gallery will be published, for link previews and its feed")
  static let intro = Option.optional("intro", .file(), "A file of plain text to open the gallery's front page")

  /// These let in what is private, so a settings file cannot turn them on for every command at once.
  static let revealing: [any Declared] = [notes, highlights, Filters.includePrivate]
  static let publishing: [any Declared] = [title] + revealing + [baseURL, intro]
  static let keepNeedsDate: String = "--keep needs {date} in --out"
}

extension Context {
  private static let mostIntroductionBytes: Int = 20_000

  /// A request with the options that `export` and `run` share.
  func exportRequest(format: ExportFormat) throws -> ExportRequest {
    var request = ExportRequest(format: format)
    request.title = self[ExportOptions.title]?.composed
    request.includesNotes = self[ExportOptions.notes]
    request.includesHighlights = self[ExportOptions.highlights]
    request.baseURL = self[ExportOptions.baseURL]
    if let path = self[ExportOptions.intro], format == .html {
      let bytes = try Files.read(path, limit: Self.mostIntroductionBytes)
      guard let text = String(validating: bytes, as: UTF8.self) else {
        throw CommandError.failed("\(path): an introduction must be text in UTF-8")
      }
      request.introduction = text.composed
    }
    return request
  }

  /// Refuses options that none of the `formats` would use. `pattern` is the value of `--out`.
  func checkPublishingOptions(for formats: [ExportFormat], at pattern: String?) throws {
    if formats.contains(.obsidian), let pattern, DatedPath(pattern).isDated {
      throw CommandError.usage("notes keep what you write in them, so they need one folder; take {date} out of --out")
    }
    guard !formats.contains(.html) else { return }
    try ruleOut(ExportOptions.baseURL, because: "--base-url needs --format html")
    try ruleOut(ExportOptions.intro, because: "--intro needs --format html")
    if !formats.contains(.markdown) {
      try ruleOut(ExportOptions.title, because: "--title needs --format markdown or html")
    }
  }
}
