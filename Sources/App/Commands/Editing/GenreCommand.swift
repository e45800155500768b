import Arguments
import Books
import Pipeline

/// `shelfie genre` and its subcommands, which keep the list of genres. `GenresCommand` derives the books' genres.
enum GenreCommand: CommandGroup {
  static let usage: Usage = Usage(
    "genre", "List, add, rename and delete genres",
    details:
      "A genre appears by itself once a book uses it. `genres` finds the books' genres; `edit --genre` sets them.",
    examples: ["shelfie genre list"])

  static var subcommands: [any Command.Type] { [List.self, Add.self, Rename.self, Delete.self] }
  static let name = Operand.required(.line("GENRE"), "The genre")

  /// `shelfie genre list`.
  enum List: Command {
    static let usage: Usage = Usage(
      "list", "List the genres and how many books each has",
      examples: ["shelfie genre list"])

    static let onlyShows: Bool = true

    static func run(_ context: Context) throws {
      let genres = try Labels(context.library()).tallies(of: .genre)
      context.printJSON(["genres": genres])
      context.print(genres, titled: "Genre")
      // The genre that holds all books is always listed.
      if genres.count == 1 {
        context.print("No other genre yet. Find them with `shelfie genres`, or add one with `shelfie genre add NAME`.")
      }
    }
  }

  /// `shelfie genre add`.
  enum Add: Command {
    static let usage: Usage = Usage(
      "add", "Add a genre, which stays while no book uses it",
      parameters: [name],
      examples: ["shelfie genre add Solarpunk"])

    static func run(_ context: Context) throws {
      let (genre, isNew) = try Labels(context.library(creating: true)).declare(.genre, context[name])
      if isNew {
        context.print("Added the genre \(genre, .bold).")
      } else {
        context.print("The genre \(genre, .bold) is already there.")
      }
      context.printJSON(["genre": genre, "added": isNew])
    }
  }

  /// `shelfie genre rename`.
  enum Rename: Command {
    static let newName = Operand.required(.line("NEW"), "Its new name")

    static let usage: Usage = Usage(
      "rename", "Rename a genre, or merge it into another",
      details: "Books that get the genre later, from an import or from the rules, get the new name.",
      parameters: [name, newName],
      examples: ["shelfie genre rename 'Science Fiction' SF"])

    static func run(_ context: Context) throws {
      let renaming = try Labels(context.library()).rename(.genre, from: context[name], to: context[newName])
      context.showRenaming(from: renaming.old, to: renaming.new, isMerge: renaming.isMerge, pronoun: "which")
    }
  }

  /// `shelfie genre delete`.
  enum Delete: Command {
    static let usage: Usage = Usage(
      "delete", "Delete a genre that no book uses",
      parameters: [name],
      examples: ["shelfie genre delete Solarpunk"])

    static func run(_ context: Context) throws {
      let genre = try Labels(context.library()).discard(.genre, context[name])
      context.printJSON(["genre": genre.name, "deleted": genre.books == 0, "books": genre.books])
      guard genre.books > 0 else {
        context.print("Deleted the genre \(genre.name, .bold).")
        return
      }
      let users = genre.books == 1 ? "1 still does" : "\(genre.books.grouped) still do"
      context.print("The genre \(genre.name, .bold) stays while books use it, and \(users).")
      context.hint("`shelfie list --genre GENRE` shows them, and `shelfie edit BOOK --genre OTHER` changes one.")
    }
  }
}
