import Arguments
import Books
import Pipeline

/// `shelfie author` and its subcommands.
enum AuthorCommand: CommandGroup {
  static let usage: Usage = Usage("author", "List and rename authors", examples: ["shelfie author list"])

  static var subcommands: [any Command.Type] { [List.self, Rename.self] }

  /// `shelfie author list`.
  enum List: Command {
    static let usage: Usage = Usage(
      "list", "List the authors, translators and editors, and how many books each has",
      examples: ["shelfie author list"])

    static let onlyShows: Bool = true

    static func run(_ context: Context) throws {
      let authors = try Authors(context.library()).tallies()
      context.printJSON(["authors": authors])
      if authors.isEmpty {
        context.print("No book has an author yet.")
      } else {
        context.print(authors, titled: "Author")
      }
    }
  }

  /// `shelfie author rename`.
  enum Rename: Command {
    static let name = Operand.required(.line("OLD"), "The author")
    static let newName = Operand.required(.line("NEW"), "The new name")

    static let usage: Usage = Usage(
      "rename", "Rename an author on every book, or merge two",
      details: "Later imports that bring the old name get the new one.",
      parameters: [name, newName],
      examples: ["shelfie author rename 'Richard Bachman' 'Stephen King'"])

    static func run(_ context: Context) throws {
      let renaming = try Authors(context.library()).rename(context[name], to: context[newName])
      context.showRenaming(from: renaming.old, to: renaming.new, isMerge: renaming.isMerge, pronoun: "who")
    }
  }
}
