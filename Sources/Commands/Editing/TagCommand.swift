import Arguments
import Books
import Pipeline

enum TagCommand: CommandGroup {
  static let usage: Usage = Usage("tag", "List, add, remove, rename and delete tags", examples: ["shelfie tag list"])

  static var subcommands: [any Command.Type] {
    [List.self, TagAddCommand.self, Remove.self, Rename.self, TagDeleteCommand.self]
  }
  static let name = Operand.required(.line("TAG"), "The tag")

  enum List: Command {
    static let usage: Usage = Usage("list", "List the tags and how many books each has", examples: ["shelfie tag list"])

    static func run(_ context: Context) throws {
      let tags = try Labels(context.library()).tallies(of: .tag)
      context.printJSON(["tags": tags])
      guard !tags.isEmpty else { return context.print("No tags yet. Add one with `shelfie tag add TAG [BOOK...]`.") }
      context.print(tags, titled: "Tag")
    }
  }

  enum Remove: Command {
    static let books = Operand.oneOrMore(.book, "The books, or - for ids on standard input")

    static let usage: Usage = Usage(
      "remove", "Take a tag from some books", details: "Later imports do not give it back to them.",
      parameters: [name, books],
      examples: ["shelfie tag remove owned emma", "shelfie list --status dnf --ids | shelfie tag remove favourites -"])

    static func run(_ context: Context) throws {
      guard let (library, books) = try context.library(withBooks: context[books]) else { return }
      let (tag, untagged) = try Tags(library).untag(books, context[name])
      context.print("Took the tag \(tag, .bold) from \(untagged.count.counting("book")).")
      context.printJSON(["tag": tag, "untagged": untagged.map(\.id)])
    }
  }

  enum Rename: Command {
    static let newName = Operand.required(.line("NEW"), "Its new name")

    static let usage: Usage = Usage(
      "rename", "Rename a tag, or merge it into another",
      details: "Later imports that bring the old name get the new one.", parameters: [name, newName],
      examples: ["shelfie tag rename scifi science-fiction"])

    static func run(_ context: Context) throws {
      let renaming = try Tags(context.library()).renameTag(context[name], to: context[newName])
      context.show(renaming: renaming, pronoun: "which")
    }
  }
}
