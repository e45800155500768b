/// A shell for which completions can be written.
package enum Shell: String, CaseIterable, Sendable {
  case bash, zsh, fish

  /// The script that completes the commands, options and values of a program.
  package func completions(for program: Usage) -> String {
    let root = CommandPath(program)
    return switch self {
    case .bash: BashCompletions(root: root).script
    case .zsh: ZshCompletions(root: root).script
    case .fish: FishCompletions(root: root).script
    }
  }
}

extension CommandPath {
  /// What to offer for an operand in any position.
  var operandCompletion: Completion {
    guard command.subcommands.isEmpty else { return .words(command.subcommands.map(\.name)) }
    let operand = command.operands.first { $0.completion != .nothing }
    return operand?.completion ?? .nothing
  }

  var optionsWithValues: [Declaration] { options.filter { $0.kind == .option } }
}
