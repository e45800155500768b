import Arguments

/// One thing that shelfie does: options in, a stage called, the result shown.
protocol Command {
  static var usage: Usage { get }
  static var subcommands: [any Command.Type] { get }
  static func run(_ context: Context) throws
}

extension Command {
  static var subcommands: [any Command.Type] { [] }

  /// The usage with that of every subcommand filled in.
  static var fullUsage: Usage {
    var usage = usage
    usage.subcommands = subcommands.map { $0.fullUsage }
    return usage
  }

  static func descendant(_ names: ArraySlice<String>) -> any Command.Type {
    subcommands.first { $0.usage.name == names.first }?.descendant(names.dropFirst()) ?? Self.self
  }
}

/// A command that only holds others.
protocol CommandGroup: Command {}

extension CommandGroup {
  static func run(_ context: Context) throws { context.printHelp() }
}
