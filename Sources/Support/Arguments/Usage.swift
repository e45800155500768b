/// All that is declared about a command. Parsing, help, completions and the manual all follow from it.
package struct Usage: Sendable {
  package let name: String
  /// One line, without a full stop.
  package let summary: String
  /// Paragraphs, a blank line apart. Other line breaks count as spaces.
  package let details: String
  /// A command's options also hold for its subcommands.
  package let parameters: [Declaration]
  package let groups: [OptionGroup]
  /// Sets of options of which at most one may be given.
  package let exclusive: [[Declaration]]
  /// Whole command lines.
  package let examples: [String]
  /// Other words that people try for this command. They only earn a suggestion.
  let synonyms: [String]
  /// Below the top level, the first runs when none is named.
  package var subcommands: [Usage]
  private(set) var heading: String = "Commands"

  package init(
    _ name: String, _ summary: String, details: String = "", parameters: [any Declared] = [],
    groups: [OptionGroup] = [], exclusive: [[any Declared]] = [], examples: [String], synonyms: [String] = [],
    subcommands: [Usage] = []
  ) {
    self.name = name
    self.summary = summary
    self.details = details
    self.parameters = parameters.map(\.declaration)
    self.groups = groups.map { $0.without(parameters) }
    self.exclusive = exclusive.map { $0.map(\.declaration) }
    self.examples = examples
    self.synonyms = synonyms
    self.subcommands = subcommands
  }

  /// The same command, which the help of the one above it lists under a heading.
  package func listed(under heading: String) -> Usage {
    var usage = self
    usage.heading = heading
    return usage
  }

  package var operands: [Declaration] { parameters.filter { $0.kind == .operand } }
  package var ownOptions: [Declaration] { parameters.filter { $0.kind != .operand } }
  package var options: [Declaration] { ownOptions + groups.flatMap(\.options) }
}

/// Options that several commands share. A command's own option replaces one of the same name.
package struct OptionGroup: Sendable {
  package let title: String
  package private(set) var options: [Declaration]

  package init(_ title: String, _ options: [any Declared]) {
    self.title = title
    self.options = options.map(\.declaration)
  }

  fileprivate func without(_ others: [any Declared]) -> OptionGroup {
    var group = self
    group.options.removeAll { option in others.contains { $0.declaration.name == option.name } }
    return group
  }
}

/// A command together with those above it.
package struct CommandPath: Sendable {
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

  var options: [Declaration] { command.options + parents.flatMap(\.options) + [Self.help] }
  var defaultChild: CommandPath? { parents.isEmpty ? nil : children.first }

  func child(_ name: String) -> CommandPath? { children.first { $0.command.name == name } }

  static let help: Declaration = Option.flag("help", short: "h", "Show help, with examples").declaration
}
