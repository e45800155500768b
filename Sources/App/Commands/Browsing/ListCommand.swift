import Arguments
import Books
import JSON
import Pipeline

/// `shelfie list` shows the books that match the filters, as a table, as ids or as JSON.
enum ListCommand: Command {
  static let grouping = Option.optional("by", ValueType<Grouping>.choice("GROUP"), "Show groups, with favourites first")
  static let ids = Option.flag("ids", "Print only the ids, one a line, for a command that takes - as its BOOK")
    .reaching(.presets)
  static let deleted = Option.flag("deleted", "List the deleted books instead, and those that have left their sources")
    .reaching(.presets)
  private static let excludedByDeleted: [any Declared] = Filters.conditions + Filters.ordering + [grouping, ids]

  static let usage: Usage = Usage(
    "list", "List books in a table",
    details:
      "A book must meet every filter. ▲ or ▼ marks the column that gives the order, which is the title by default.",
    parameters: [grouping, ids, deleted, Rating.emoji],
    groups: [Filters.group],
    exclusive: excludedByDeleted.map { [deleted, $0] } + [[ids, grouping]],
    examples: [
      "shelfie list --status to-read --sort acquired",
      "shelfie list --search 'desert planet'",
      "shelfie list --by tag --min-rating 4",
      "shelfie list --missing genre --author austen --ids | shelfie edit - --genre Romance",
    ],
    synonyms: ["ls", "search", "find", "books"])

  static let onlyShows: Bool = true

  static func run(_ context: Context) throws {
    if context[deleted] {
      try RestoreCommand.listDeleted(context)
      return
    }
    let library = try context.library()
    try library.reading {
      try context.explainFilter(by: context[grouping], isForOthers: false, in: library)
      if context[ids] {
        try listIDs(in: library, context)
      } else if let grouping = context[grouping] {
        try listGroups(by: grouping, in: library, context)
      } else {
        try listBooks(in: library, context)
      }
    }
  }

  private static func listIDs(in library: Library, _ context: Context) throws {
    let ids = try library.bookIDs(matching: context.filter)
    if context.wantsJSON {
      context.printJSON(["ids": ids])
    } else {
      let lines = ids.map { "\($0)\n" }.joined()
      try context.output.write(lines.utf8)
    }
  }

  private static func listBooks(in library: Library, _ context: Context) throws {
    let filter = context.filter
    let ids = try library.bookIDs(matching: filter)
    if context.wantsJSON {
      try writeJSON(of: ids, in: library, context)
      context.output.append("\n".utf8)
      return
    }
    if ids.isEmpty, filter.limit != 0 {
      context.print(context.noBooksAdvice)
      return
    }

    var table = BookTable(for: filter, emoji: context[Rating.emoji])
    try table.add([BookTable.Group(heading: nil, ids: ids)], from: library)
    context.print(table.table)

    var count = ids.count.counting("book")
    if ids.count == filter.limit { count += ", as many as --limit allows" }
    context.hint(count)
  }

  private static func listGroups(by grouping: Grouping, in library: Library, _ context: Context) throws {
    let sections = try Browser(library).sections(by: grouping, matching: context.filter)
    if context.wantsJSON {
      context.output.append(#"{"groups": ["#.utf8)
      for (index, section) in sections.enumerated() {
        if index > 0 { context.output.append(",\n".utf8) }
        var nameMember: [UInt8] = []
        nameMember.json(#""name": "#, string: section.name)
        try writeJSON(of: section.bookIDs, after: nameMember + ", ".utf8, in: library, context)
      }
      context.output.append("]}\n".utf8)
      return
    }
    guard !sections.isEmpty else {
      context.print(context.noBooksAdvice)
      return
    }

    let groups = sections.map { section in
      BookTable.Group(heading: section.name ?? "No \(grouping.rawValue)", ids: section.bookIDs)
    }
    var table = BookTable(for: context.filter, by: grouping, emoji: context[Rating.emoji])
    try table.add(groups, from: library)
    context.print(table.table)
  }

  /// Writes an object whose last member is the books. It is streamed, since there can be very many.
  private static func writeJSON(
    of ids: [Int], after members: [UInt8] = [], in library: Library, _ context: Context
  ) throws {
    var bytes = Array("{".utf8) + members + #""books": ["#.utf8
    var separator = "\n"
    try library.forEachBatch(of: ids) { books in
      for book in books {
        bytes += separator.utf8
        book.appendJSON(to: &bytes)
        separator = ",\n"
      }
      try context.output.write(bytes.escapingLayoutControls)
      bytes.removeAll(keepingCapacity: true)
    }
    try context.output.write(bytes.escapingLayoutControls + "]}".utf8)
  }
}
