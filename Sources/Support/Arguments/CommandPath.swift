/// A command together with those above it.
package struct CommandPath: Sendable {
  /// The program comes first. Empty for the program itself.
  package let parents: [Usage]
  package let command: Usage

  package init(_ command: Usage, under parents: [Usage] = []) {
    self.command = command
    self.parents = parents
  }

  /// Such as `["git", "remote", "add"]`.
  package var names: [String] { parents.map(\.name) + [command.name] }
  package var fullName: String { names.joined(separator: " ") }
  package var children: [CommandPath] { command.subcommands.map { CommandPath($0, under: parents + [command]) } }

  /// This command and all below it, each before its own subcommands.
  package var tree: [CommandPath] { [self] + children.flatMap(\.tree) }

  /// Every option that may be given to the command: its own, those of the commands above it, and `--help`.
  package var options: [Declaration] {
    let helps = command.common.isEmpty ? [Self.help] : [Self.help, Self.helpAll]
    return command.options + parents.flatMap(\.options) + helps
  }

  /// The parameters that a settings file may give.
  package var settable: [Declaration] { (command.operands + options).filter { $0.key != nil } }

  /// The subcommand that runs when none is named. The program itself has none.
  var defaultChild: CommandPath? {
    guard !parents.isEmpty else { return nil }
    return children.first
  }

  package func child(_ name: String) -> CommandPath? { children.first { $0.command.name == name } }

  static let help: Declaration = Option.flag("help", short: "h", "Show help, with examples").reaching(.nowhere)
    .declaration
  static let helpAll: Declaration = Option.flag("help-all", "Explain every option").reaching(.nowhere).declaration
}
