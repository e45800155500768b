import Arguments

/// The program itself, and the list of its commands.
enum Shelfie: Command {
  static let version: String = "2.0.0"

  /// In the order of the help.
  static var sections: [CommandSection] {
    [
      CommandSection(
        heading: "From files to pictures",
        commands: [
          RunCommand.self, ImportCommand.self, DedupeCommand.self, EnrichCommand.self, GenresCommand.self,
          CollageCommand.self, YearCommand.self, ExportCommand.self,
        ]),
      CommandSection(
        heading: "Looking at books",
        commands: [
          ListCommand.self, ShowCommand.self, HighlightsCommand.self, ExplainCommand.self, OpenCommand.self,
          StatsCommand.self,
          HistoryCommand.self, DoctorCommand.self,
        ]),
      CommandSection(
        heading: "Keeping books by hand",
        commands: [
          AddCommand.self, EditCommand.self, DeleteCommand.self, RestoreCommand.self, MergeCommand.self,
          SplitCommand.self, TagCommand.self, AuthorCommand.self, GenreCommand.self, ReadingListCommand.self,
          SourceCommand.self, UndoCommand.self,
        ]),
      CommandSection(
        heading: "Looking after the catalog",
        commands: [SyncCommand.self, BackupCommand.self, CheckCommand.self, RebuildCommand.self]),
      CommandSection(
        heading: "The program itself",
        commands: [ConfigCommand.self, CompletionsCommand.self, ManualCommand.self]),
    ]
  }

  static let usage: Usage = Usage(
    "shelfie", "Turn scattered book exports into one clean catalog, pictures of it, and lists to take elsewhere",
    details: """
      Results go to standard output, progress and warnings to standard error. Options may come before or after the
      command. A BOOK is an id, an ISBN or words of a title; when several match, they are listed and nothing changes.
      """,
    groups: [GlobalOptions.group],
    examples: [
      "shelfie run goodreads_library_export.csv --out shelf",
      "shelfie list --status to-read --sort acquired",
      "shelfie edit 'wizard of earthsea' --rating 4.5 --favorite",
    ])

  static let readsSettings: Bool = false

  static func run(_ context: Context) throws { context.printHelp() }
}
