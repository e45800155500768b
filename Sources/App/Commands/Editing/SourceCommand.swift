import Arguments
import Books
import JSON
import Pipeline

/// `shelfie source` and its subcommands.
enum SourceCommand: CommandGroup {
  static let usage: Usage = Usage(
    "source", "List, show, rename, prefer and remove the lists that books come from",
    examples: ["shelfie source list"])

  static var subcommands: [any Command.Type] { [List.self, Show.self, Rename.self, Prefer.self, Remove.self] }
  static let name = Operand.required(.line("NAME"), "The source")

  /// `shelfie source list`.
  enum List: Command {
    static let usage: Usage = Usage(
      "list", "List the sources, each with its kind, books, age, file and options",
      examples: ["shelfie source list"])

    static let onlyShows: Bool = true

    static func run(_ context: Context) throws {
      let sources = try Sources(context.library()).all()
      context.printJSON(["sources": sources.map(\.json)])
      guard !sources.isEmpty else {
        context.print("No sources yet. `shelfie import FILE` adds one.")
        return
      }

      var table = Table([
        .init("Source", shrinksTo: 24),
        .init("Kind", dropOrder: 2),
        .init("Books", alignRight: true),
        .init("As of"),
        .init("File", shrinksTo: 16, dropOrder: 3),
        .init("Options", shrinksTo: 12, dropOrder: 1),
      ])
      for source in sources {
        table.add([
          Text(source.name + source.preferenceMark),
          Text(source.kind.name),
          Text(source.books.grouped),
          Text(orEmpty: source.newest.date),
          Text(orEmpty: source.file),
          Text(source.options.joined(separator: " ")),
        ])
      }
      context.print(table)
    }
  }

  /// `shelfie source show`.
  enum Show: Command {
    private static let mostFiles: Int = 10

    static let usage: Usage = Usage(
      "show", "Show one source, and why each of its last files was taken as current or as old",
      parameters: [name],
      examples: ["shelfie source show goodreads-csv"])

    static let onlyShows: Bool = true

    static func run(_ context: Context) throws {
      let sources = Sources(try context.library())
      let source = try sources.source(named: context[name].composed)
      let left = try sources.countLeft(from: source.name)
      context.printJSON(source.json + ["left": left, "files": source.files.map(\.json)])

      var books = source.books.grouped
      if left > 0 { books += ", and \(left.grouped) that left" }
      context.print("\(source.name, .bold)\(source.preferenceMark)")
      context.print("  Kind     \(source.kind.name)")
      context.print("  Books    \(books)")
      if let date = source.newest.date { context.print("  As of    \(date.description)") }
      if let file = source.file { context.print("  File     \(file)") }
      if !source.options.isEmpty { context.print("  Options  \(source.options.joined(separator: " "))") }

      guard source.kind != .manual else { return }
      context.print("  Imports  \(source.files.count.grouped)")
      for file in source.files.suffix(mostFiles).reversed() {
        let day = file.importDay ?? ""
        let name = file.details.fileName ?? "a file"
        context.print("    \(day)  \(name): \(file.ageExplanation, .dim)")
      }
    }
  }

  /// `shelfie source rename`.
  enum Rename: Command {
    static let oldName = Operand.required(.line("OLD"), "The source")
    static let newName = Operand.required(.line("NEW"), "Its new name")

    static let usage: Usage = Usage(
      "rename", "Rename a source",
      details: "Its books keep their ids, citation keys and pages.",
      parameters: [oldName, newName],
      examples: ["shelfie source rename goodreads-csv-2 bo"])

    static func run(_ context: Context) throws {
      let old = context[oldName].composed
      let new = context[newName].composed
      try Sources(context.library()).rename(old, to: new)
      context.print("Renamed the source \(old) to \(new, .bold).")
      context.printJSON(["source": new, "was": old])
    }
  }

  /// `shelfie source prefer`.
  enum Prefer: Command {
    static let names = Operand.zeroOrMore(.line("NAME"), "The source")
    static let none = Option.flag("none", "Prefer no source any more").reaching(.nowhere)

    static let usage: Usage = Usage(
      "prefer", "Believe one source where several disagree",
      details: """
        For a book that it has, its status, rating, review, title and so on then beat those of other sources. \
        Your own edits count as before.
        """,
      parameters: [names, none],
      examples: ["shelfie source prefer storygraph-csv", "shelfie source prefer --none"])

    static func run(_ context: Context) throws {
      let expectedCount = context[none] ? 0 : 1
      guard context[names].count == expectedCount else {
        throw CommandError.usage("name one source, or give --none")
      }
      let name = context[names].first?.composed
      try Sources(context.library()).prefer(name)

      if let name {
        context.print("Where sources disagree, \(name, .bold) is now believed.")
      } else {
        context.print("No source is preferred.")
      }
      context.printJSON(["preferred": name])
    }
  }

  /// `shelfie source remove`.
  enum Remove: Command {
    static let usage: Usage = Usage(
      "remove", "Remove a source, and the books that only it has",
      details: """
        A book stays if you edited it or another source has it. `list --deleted` shows the others, and `undo` takes the \
        removal back. So does importing the source again.
        """,
      parameters: [name],
      examples: ["shelfie source remove wishlist"])

    static func run(_ context: Context) throws {
      let source = context[name].composed
      let (left, kept) = try Sources(context.library()).remove(source)
      context.print("Removed the source \(source, .bold), and \(left.counting("book")) with it.")
      if kept > 0 { context.print("\(kept.counting("book")) stayed, for your own edits or another source.") }
      context.printJSON(["source": source, "removed": left, "kept": kept])
    }
  }
}

extension SourceDescription {
  /// What follows the name of the preferred source.
  fileprivate var preferenceMark: String { isPreferred ? " (preferred)" : "" }

  fileprivate var json: JSONObject {
    [
      "name": name,
      "kind": kind.name,
      "books": books,
      "as_of": newest.date?.description,
      "file": file,
      "imported": files.last?.importDay,
      "options": options,
      "preferred": isPreferred,
    ]
  }
}

extension ImportedFile {
  fileprivate var importDay: String? { PartialDate.day(at: time)?.description }

  /// Whether the file was taken as old or as current, and why.
  fileprivate var ageExplanation: String {
    let age = details.age
    guard age.reason != .upgraded else { return age.reason.explanation }
    let verdict = age.isOld ? "old" : "current"
    return "\(verdict), since \(age.reason.explanation)"
  }

  fileprivate var json: JSONObject {
    [
      "file": details.fileName,
      "imported": importDay,
      "as_of": date?.description,
      "rows": details.rows,
      "stale": details.age.isOld,
      "age_reason": details.age.reason.explanation,
    ]
  }
}
