import Arguments
import Books
import Pipeline

/// `shelfie reading-list` and its subcommands.
enum ReadingListCommand: CommandGroup {
  static let list = Option.optional("list", .line("NAME"), "The list; by default the one named reading")

  static let usage: Usage = Usage(
    "reading-list", "Keep ordered lists of books",
    details: "`list`, `export` and `collage` keep a list's order when they are given --list.",
    parameters: [list],
    examples: ["shelfie reading-list add emma", "shelfie reading-list show --list holiday"])

  static var subcommands: [any Command.Type] { [Show.self, Add.self, Remove.self, Move.self, Lists.self, Delete.self] }
  static let books = Operand.oneOrMore(.book, "The books, or - for ids on standard input")
  private static let defaultName: String = "reading"

  private static func name(in context: Context) -> String { context[list] ?? defaultName }

  private static func printPosition(of book: Book, on list: String, in context: Context) {
    let position = book.position(onList: list) ?? 0
    context.print("\(book.mention) is now number \(position) on the list \(list, .bold).")
  }

  /// `shelfie reading-list show`.
  enum Show: Command {
    static let operand = Operand.optional(.line("NAME"), "The same as --list")
    static let usage: Usage = Usage(
      "show", "Show a list in its order",
      parameters: [operand, Rating.emoji],
      examples: ["shelfie reading-list show"])

    static let onlyShows: Bool = true

    static func run(_ context: Context) throws {
      let library = try context.library()
      let name = context[operand] ?? name(in: context)
      if name != defaultName {
        // This throws if there is no such list.
        _ = try Labels(library).tally(of: .list, named: name)
      }

      var filter = Filter()
      filter.list = name
      let books = try library.books(matching: filter)
      context.printJSON(["list": name, "books": books])
      if books.isEmpty {
        let option = name == defaultName ? "" : " --list NAME"
        context.print("The list \(name, .bold) is empty. Add to it with `shelfie reading-list add BOOK\(option)`.")
      } else {
        var table = BookTable(for: filter, emoji: context[Rating.emoji])
        table.add(books)
        context.print(table.table)
      }

      let allNames = try Labels(library).tallies(of: .list).map(\.name)
      let others = allNames.filter { $0.caseFolded != name.caseFolded }
      if !others.isEmpty { context.hint("Other lists: " + others.joined(separator: ", ")) }
    }
  }

  /// `shelfie reading-list add`.
  enum Add: Command {
    static let position = Option.optional("at", .integer(in: 1 ... .max), "The place on the list; by default the end")
    static let usage: Usage = Usage(
      "add", "Put books on a list, making it if need be",
      parameters: [books, position],
      examples: ["shelfie reading-list add emma kim --list holiday --at 1"])

    static func run(_ context: Context) throws {
      let name = name(in: context)
      guard let (library, bookNames) = try context.library(withBooks: context[books]) else { return }
      let (added, present) = try ReadingLists(library).add(bookNames, toList: name, at: context[position])
      for book in added {
        printPosition(of: book, on: name, in: context)
      }
      for book in present {
        context.print("\(book.mention) is already on the list \(name, .bold).")
      }
      context.printJSON(["list": name, "added": added.map(\.id), "present": present.map(\.id)])
    }
  }

  /// `shelfie reading-list remove`.
  enum Remove: Command {
    static let usage: Usage = Usage(
      "remove", "Take books off a list",
      parameters: [books],
      examples: ["shelfie reading-list remove emma"])

    static func run(_ context: Context) throws {
      let name = name(in: context)
      guard let (library, bookNames) = try context.library(withBooks: context[books]) else { return }
      let removed = try ReadingLists(library).remove(bookNames, fromList: name)
      for book in removed {
        context.print("Took \(book.mention) off the list \(name, .bold).")
      }
      context.printJSON(["list": name, "removed": removed.map(\.id)])
    }
  }

  /// `shelfie reading-list move`.
  enum Move: Command {
    static let book = Operand.required(.book, "The book")
    static let position = Operand.required(.integer("POSITION", in: 1 ... .max), "Its new place, counting from 1")
    static let usage: Usage = Usage(
      "move", "Move a book up or down a list",
      parameters: [book, position],
      examples: ["shelfie reading-list move emma 1"])

    static func run(_ context: Context) throws {
      let name = name(in: context)
      let moved = try ReadingLists(context.library()).move(context[book], onList: name, to: context[position])
      printPosition(of: moved, on: name, in: context)
      context.printJSON(["list": name, "book": moved.id, "position": moved.position(onList: name)])
    }
  }

  /// `shelfie reading-list lists`.
  enum Lists: Command {
    static let usage: Usage = Usage(
      "lists", "Name every list and how many books it has",
      examples: ["shelfie reading-list lists"])

    static let onlyShows: Bool = true

    static func run(_ context: Context) throws {
      let lists = try Labels(context.library()).tallies(of: .list)
      context.printJSON(["lists": lists])
      guard !lists.isEmpty else {
        context.print("No lists yet. Start one with `shelfie reading-list add BOOK`.")
        return
      }
      context.print(lists, titled: "List")
    }
  }

  /// `shelfie reading-list delete`.
  enum Delete: Command {
    static let operand = Operand.required(.line("NAME"), "The list")
    static let usage: Usage = Usage(
      "delete", "Delete a list, but not its books",
      parameters: [operand],
      examples: ["shelfie reading-list delete holiday"])

    static func run(_ context: Context) throws {
      let list = try Labels(context.library()).discard(.list, context[operand])
      context.print("Deleted the list \(list.name, .bold), which had \(list.books.counting("book")).")
      context.printJSON(["list": list.name, "books": list.books])
    }
  }
}
