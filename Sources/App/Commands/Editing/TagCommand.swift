import Arguments
import Books
import JSON
import Pipeline

/// `shelfie tag` and its subcommands. The longer ones have their own files.
enum TagCommand: CommandGroup {
  static let usage: Usage = Usage(
    "tag", "List, add, remove, rename and delete tags, or make them private",
    examples: ["shelfie tag list"])

  static var subcommands: [any Command.Type] {
    [
      List.self, TagAddCommand.self, Remove.self, Rename.self, TagDeleteCommand.self, TagPrivateCommand.self,
      TagPublicCommand.self,
    ]
  }
  static let name = Operand.required(.line("TAG"), "The tag")

  /// `shelfie tag list`.
  enum List: Command {
    static let usage: Usage = Usage("list", "List the tags and how many books each has", examples: ["shelfie tag list"])

    static let onlyShows: Bool = true

    static func run(_ context: Context) throws {
      let library = try context.library()
      let tags = try Labels(library).tallies(of: .tag)
      let rules = try Tags(library).rules()
      context.printJSON([
        "tags": tags.map { JSONObject(["name": $0.name, "books": $0.books, "private": rules.isPrivate($0.name)]) }
      ])
      guard !tags.isEmpty else {
        context.print("No tags yet. Add one with `shelfie tag add TAG [BOOK...]`.")
        return
      }

      let marked = tags.map { tag in
        guard rules.isPrivate(tag.name) else { return tag }
        return Tally(name: "\(tag.name) (private)", books: tag.books)
      }
      context.print(marked, titled: "Tag")
    }
  }

  /// `shelfie tag remove`.
  enum Remove: Command {
    static let books = Operand.oneOrMore(.book, "The books, or - for ids on standard input")

    static let usage: Usage = Usage(
      "remove", "Take a tag from some books",
      details: "Later imports do not give it back to them.",
      parameters: [name, books],
      examples: ["shelfie tag remove owned emma", "shelfie list --status dnf --ids | shelfie tag remove favourites -"])

    static func run(_ context: Context) throws {
      guard let (library, names) = try context.library(withBooks: context[books]) else { return }
      let (tag, untagged) = try Tags(library).untag(names, context[name])
      context.print("Took the tag \(tag, .bold) from \(untagged.count.counting("book")).")
      context.printJSON(["tag": tag, "untagged": untagged.map(\.id)])
    }
  }

  /// `shelfie tag rename`.
  enum Rename: Command {
    static let newName = Operand.required(.line("NEW"), "Its new name")

    static let usage: Usage = Usage(
      "rename", "Rename a tag, or merge it into another",
      details: "Later imports that bring the old name get the new one. If either name is private, the new one is.",
      parameters: [name, newName],
      examples: ["shelfie tag rename scifi science-fiction"])

    static func run(_ context: Context) throws {
      let library = try context.library()
      let renaming = try Labels(library).rename(.tag, from: context[name], to: context[newName])
      context.showRenaming(from: renaming.old, to: renaming.new, isMerge: renaming.isMerge, pronoun: "which")
      guard try Tags(library).rules().isPrivate(renaming.new.name) else { return }
      context.note("\(renaming.new.name) is private, and so are all its books.")
    }
  }
}
