import Arguments

/// The program itself, and the list of its commands.
enum Shelfie: Command {
  static let version: String = "1.0.0"

  /// In the order of the help.
  static var subcommands: [any Command.Type] {
    [
      // The stages

      // Looking

      // Keeping the catalog

      // Looking after the catalog

    ]
  }

  static let usage: Usage = Usage(
    "shelfie", "Turn scattered book exports into one clean catalog, pictures of it, and lists to take elsewhere",
    details: """
      Exit status: 0 done; 1 failed, with nothing changed; 2 wrong usage; 3 done in part.
      """,
    groups: [GlobalOptions.group],
    examples: [
      "shelfie run goodreads_library_export.csv --out shelf",
      "shelfie list --status to-read --sort acquired",
      "shelfie edit 'wizard of earthsea' --rating 4.5 --favorite",
    ])

  static func run(_ context: Context) throws { context.printHelp() }
}
