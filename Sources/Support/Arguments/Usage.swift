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
  /// If there are any, `--help` explains only these, and names the rest.
  let common: [Declaration]
  /// Sets of options of which at most one may be given.
  package let exclusive: [[Declaration]]
  /// Whole command lines.
  package let examples: [String]
  /// Other words that people try for this command. They do not run it, but the error suggests its name.
  let synonyms: [String]
  /// Below the top level, the first runs when none is named.
  package var subcommands: [Usage]
  /// The heading under which the help of the command above lists this one.
  private(set) var heading: String = "Commands"

  package init(
    _ name: String, _ summary: String, details: String = "", parameters: [any Declared] = [],
    groups: [OptionGroup] = [], common: [any Declared] = [], exclusive: [[any Declared]] = [], examples: [String],
    synonyms: [String] = [],
    subcommands: [Usage] = []
  ) {
    self.name = name
    self.summary = summary
    self.details = details
    self.parameters = parameters.map(\.declaration)
    self.groups = groups.map { $0.without(parameters) }
    self.common = common.map(\.declaration)
    self.exclusive = exclusive.map { options in options.map(\.declaration) }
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
  /// The flags and options that are not in a group.
  package var ownOptions: [Declaration] { parameters.filter { $0.kind != .operand } }
  package var options: [Declaration] { ownOptions + groups.flatMap(\.options) }
}

/// Options that several commands share. A command's own option replaces one of the same name.
package struct OptionGroup: Sendable {
  package let title: String
  package private(set) var options: [Declaration]

  /// `reach` says where a settings file may give them, at most.
  package init(_ title: String, _ options: [any Declared], reach: Declaration.Reach = .topLevel) {
    self.title = title
    self.options = options.map { option in
      var declaration = option.declaration
      declaration.reach = min(declaration.reach, reach)
      return declaration
    }
  }

  /// The group without the options that have the name of one of these parameters.
  fileprivate func without(_ parameters: [any Declared]) -> OptionGroup {
    let names = parameters.map(\.declaration.name)
    var group = self
    group.options.removeAll { names.contains($0.name) }
    return group
  }
}
