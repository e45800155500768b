import Arguments

/// `shelfie completions` prints a completion script made from the commands' declarations.
enum CompletionsCommand: Command {
  static let shell = Operand.required(ValueType<Shell>.choice("SHELL"), "The shell")

  static let usage: Usage = Usage(
    "completions", "Print a shell's completion script",
    details: "`make install` and the Debian package put these where each shell finds them.",
    parameters: [shell],
    examples: ["shelfie completions fish > ~/.config/fish/completions/shelfie.fish"])

  static let readsSettings: Bool = false

  static func run(_ context: Context) throws {
    let script = context[shell].completions(for: Shelfie.fullUsage)
    context.printDocument(script, jsonKey: "script")
  }
}
