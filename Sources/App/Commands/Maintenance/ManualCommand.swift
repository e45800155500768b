import Arguments

/// `shelfie manual` prints the text of `docs/commands.md` or of the man page.
enum ManualCommand: Command {
  /// The markup that the manual is written in.
  enum ManualFormat: String, CaseIterable {
    case markdown, man
  }

  static let format = Option.optional(
    "format", ValueType<ManualFormat>.choice("FORMAT"), "The markup, Markdown by default"
  ).reaching(.nowhere)

  static let usage: Usage = Usage(
    "manual", "Print the reference of every command",
    parameters: [format],
    examples: ["shelfie manual --format man | man -l -"])

  static let readsSettings: Bool = false

  static func run(_ context: Context) throws {
    let manual = text(in: context[format] ?? .markdown)
    context.printDocument(manual, jsonKey: "manual")
  }

  static func text(in format: ManualFormat) -> String {
    switch format {
    case .man: Shelfie.fullUsage.manPage(version: Shelfie.version, topics: topics)
    case .markdown:
      Shelfie.fullUsage.markdownReference(
        introduction: "`make docs` writes this page from the declarations that also give `--help` and `man shelfie`.",
        topics: topics)
    }
  }

  private static let topics: [Topic] = [
    Topic(
      "Exit status",
      [
        ("0", "Done"),
        ("1", "Failed, with nothing changed"),
        ("2", "Wrong usage"),
        ("3", "Done in part: some rows were rejected or some lookups failed"),
      ]),
    Topic(
      "Environment",
      [
        ("SHELFIE_CATALOG", "The catalog, unless --catalog is given"),
        ("XDG_DATA_HOME", "Holds shelfie/catalog.db, the catalog when none is named; ~/.local/share by default"),
        ("XDG_CONFIG_HOME", "Holds shelfie/config.yaml, the settings file; ~/.config by default"),
        ("SHELFIE_OFFLINE", "Set to 1, it forbids all use of the network"),
        ("SHELFIE_CONTACT", "An address at which Open Library can reach you, sent in the User-Agent"),
        ("SHELFIE_GOOGLE_KEY", "Your key for Google Books, which synopses from there need"),
        ("SHELFIE_OPENLIBRARY_URL", "Replaces the address of Open Library"),
        ("SHELFIE_COVERS_URL", "Replaces the address of Open Library's covers"),
        ("SSL_CERT_FILE", "The certificates that HTTPS servers are checked against, in place of the system's"),
        ("NO_COLOR", "Set to anything, it turns colour off"),
      ]),
  ]
}
