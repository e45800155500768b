import Arguments

/// One thing that shelfie does: options in, a stage called, the result shown.
protocol Command {
  static var usage: Usage { get }
  /// The subcommands, under their headings in the help.
  static var sections: [CommandSection] { get }
  /// False for a command that has to work whatever the settings file holds.
  static var readsSettings: Bool { get }
  /// True if all that it does is to print. The `quiet` of a settings file is not meant for such a command.
  static var onlyShows: Bool { get }
  static func run(_ context: Context) throws
}

/// Some commands that the help lists under one heading.
struct CommandSection {
  let heading: String
  let commands: [any Command.Type]
}

extension Command {
  static var sections: [CommandSection] { [] }
  static var readsSettings: Bool { true }
  static var onlyShows: Bool { false }

  /// The usage with that of every subcommand filled in.
  static var fullUsage: Usage {
    var usage = usage
    usage.subcommands = sections.flatMap { section in
      section.commands.map { $0.fullUsage.listed(under: section.heading) }
    }
    return usage
  }

  /// The subcommand that `names` lead to, such as `["tag", "add"]`. With no names, it is this command.
  static func descendant(_ names: ArraySlice<String>) -> any Command.Type {
    let children = sections.flatMap { $0.commands }
    guard let child = children.first(where: { $0.usage.name == names.first }) else { return Self.self }
    return child.descendant(names.dropFirst())
  }
}

/// A command that only holds others.
protocol CommandGroup: Command {
  /// The first runs when none is named.
  static var subcommands: [any Command.Type] { get }
}

extension CommandGroup {
  static var sections: [CommandSection] { [CommandSection(heading: "Commands", commands: subcommands)] }

  /// Only a fallback, since the parser picks the first subcommand when none is named.
  static func run(_ context: Context) throws { context.printHelp() }
}
