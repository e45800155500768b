import Arguments
import Books
import Exporters
import Pipeline

/// `export --fields`, which picks the columns of a CSV file or the keys of JSON.
enum ExportFields {
  static let option = Option.optional(
    "fields", .name("NAMES"), "The columns or keys, with commas between them; also position, and your own columns"
  ).withCommas()

  private static let formats: [ExportFormat] = [.csv, .json, .jsonl]

  static func choose(for request: inout ExportRequest, goesToFile: Bool, in context: Context) throws {
    guard let names = context[option] else { return }
    guard formats.contains(request.format) else {
      try context.ruleOut(option, because: "--fields picks the columns of --format csv, or the keys of json and jsonl")
      return
    }

    let isJSON = request.format != .csv
    var columns = names.composed.commaSeparatedItems.map { ExportColumn(heading: $0, isForJSON: isJSON) }
    let contents = Set(columns.map(\.content))
    if contents.contains(.position), request.filter.list == nil, request.grouping != .list {
      throw CommandError.usage("--fields: position is a book's place on a reading list; add --list NAME or --by list")
    }

    // A key lets the file be imported as edits. A list that is handed out, and text for a pipe, are better without.
    let isHandout = request.isPublic || contents.contains(.position)
    let mayComeBack = contents.contains(.sources) || (goesToFile && !isHandout)
    if !isJSON, mayComeBack, !contents.contains(.rowKey) {
      columns.append(.rowKey)
    }

    request.columns = isJSON ? columns.withoutRepeats(by: \.heading) : columns
    if columns.contains(where: \.isPersonal) {
      request.includesNotes = true
    }
    if contents.contains(.field(.highlights)) {
      request.includesHighlights = true
    }
  }

  /// Throws for a name that is no column, and that no book has among its extras.
  static func checkExtras(of request: ExportRequest, in library: Library) throws {
    for column in request.columns ?? [] {
      guard case .extra(let name) = column.content else { continue }
      let extras = try library.namesOfExtras()
      if extras.contains(where: { $0.caseFolded == name.caseFolded }) { continue }

      let known = ExportColumn.choices(forJSON: request.format != .csv).map(\.heading) + extras
      let advice =
        if let closest = known.closest(to: name) {
          "Did you mean '\(closest)'?"
        } else {
          "They are \(known.listed(with: "and"))."
        }
      throw CommandError.usage("--fields: there is no column '\(column.heading)'. \(advice)")
    }
  }
}
