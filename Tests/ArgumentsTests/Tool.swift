import Arguments

/// A small program that uses every kind of declaration.
enum Tool {
  static let verbose = Option.flag("verbose", short: "v", "Say more")
  static let home = Option.optional("home", .folder(), "Where it's kept")
  static let sources = Operand.oneOrMore(.file("SOURCE"), "What to copy")
  static let target = Operand.required(.folder("TARGET"), "Where to")
  static let count = Option.optional("count", .integer(in: -5...5), "How many [at most]")
  static let mode = Option.optional("mode", .word("MODE", of: ["fast", "safe"]), "How")
  static let label = Option.repeated("label", .text("TEXT"), "A label")
  static let keep = Option.flag("keep", "Keep it")
  static let drop = Option.flag("drop", "Drop it")
  static let address = Option.required("address", .name("URL"), "Its address")

  static let usage = Usage(
    "tool", "Do things", groups: [OptionGroup("Global options", [verbose, home])], examples: ["tool copy a b"],
    subcommands: [
      Usage(
        "copy", "Copy files", details: "One\nparagraph.\n\n.Another.",
        parameters: [sources, target, count, mode, label, keep, drop], exclusive: [[keep, drop]],
        examples: ["tool copy a b --mode fast"], synonyms: ["duplicate"]),
      Usage(
        "remote", "Keep remotes", examples: ["tool remote"],
        subcommands: [
          Usage("list", "List them", parameters: [count], examples: ["tool remote list"]),
          Usage("add", "Add one", parameters: [address], examples: ["tool remote add --address x"]),
        ]),
    ])

  static func parse(_ line: String) throws -> Invocation {
    try usage.parse(line.split(separator: " ").map(String.init))
  }
}
