import Arguments
import Books
import JSON
import Pipeline

enum ListCommand: Command {
  static let grouping = Option.optional("by", ValueType<Grouping>.choice("GROUP"), "Show groups, with favourites first")
  static let ids = Option.flag("ids", "Print only the ids, one a line, for a command that takes - as its BOOK")
  static let deleted = Option.flag("deleted", "List the deleted books instead, and those that have left their sources")

  static let usage: Usage = Usage(
    "list", "List books in a table",
    details:
      "A book must meet every filter. ▲ or ▼ marks the column that gives the order, which is the title by default.",
    parameters: [grouping, ids, deleted, Rating.emoji], groups: [Filters.group],
    exclusive: (Filters.conditions + [Filters.sort, Filters.reverse, Filters.limit, grouping, ids]).map {
      [deleted, $0]
    } + [[ids, grouping]],
    examples: [
      "shelfie list --status to-read --sort acquired", "shelfie list --search 'desert planet'",
      "shelfie list --by tag --min-rating 4",
      "shelfie list --missing genre --author austen --ids | shelfie edit - --genre Romance",
    ], synonyms: ["ls", "search", "find", "books"])

  static func run(_ context: Context) throws {
    guard !context[deleted] else { return try RestoreCommand.listDeleted(context) }
    let library = try context.library()
    try library.reading {
      try context.explainChoice(by: context[grouping], isForOthers: false, in: library)
      if context[ids] {
        let ids = try library.bookIDs(matching: context.filter)
        if context.wantsJSON {
          context.printJSON(["ids": ids])
        } else {
          try context.output.write(Array(ids.map { "\($0)\n" }.joined().utf8))
        }
      } else if let grouping = context[grouping] {
        try listGroups(by: grouping, in: library, context)
      } else if context.wantsJSON {
        try writeJSON(of: library.bookIDs(matching: context.filter), in: library, context)
        context.output.append("\n".utf8)
      } else {
        try list(library, context)
      }
    }
  }

  private static func list(_ library: Library, _ context: Context) throws {
    let filter = context.filter
    let ids = try library.bookIDs(matching: filter)
    guard !ids.isEmpty || filter.limit == 0 else { return context.print(context.noBooksAdvice) }
    var table = BookTable(for: filter, emoji: context[Rating.emoji])
    try table.add([(nil, ids)], from: library)
    context.print(table.table)
    context.hint(ids.count.counting("book") + (ids.count == filter.limit ? ", as many as --limit allows" : ""))
  }

  private static func listGroups(by grouping: Grouping, in library: Library, _ context: Context) throws {
    let sections = try Browser(library).sections(by: grouping, matching: context.filter)
    if context.wantsJSON {
      context.output.append(#"{"groups": ["#.utf8)
      for (index, section) in sections.enumerated() {
        if index > 0 { context.output.append(",\n".utf8) }
        var name: [UInt8] = []
        name.json(#""name": "#, string: section.name)
        try writeJSON(of: section.bookIDs, after: name + ", ".utf8, in: library, context)
      }
      return context.output.append("]}\n".utf8)
    }
    guard !sections.isEmpty else { return context.print(context.noBooksAdvice) }
    var table = BookTable(for: context.filter, by: grouping, emoji: context[Rating.emoji])
    try table.add(sections.map { ($0.name ?? "No \(grouping.rawValue)", $0.bookIDs) }, from: library)
    context.print(table.table)
  }

  /// An object whose last member is the books, streamed since there can be very many.
  private static func writeJSON(of ids: [Int], after members: [UInt8] = [], in library: Library, _ context: Context)
    throws
  {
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
