/// A shell for which completions can be written.
package enum Shell: String, CaseIterable, Sendable {
  case bash, zsh, fish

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
  /// What to offer for an operand, wherever it stands.
  var operandCompletion: Completion {
    guard command.subcommands.isEmpty else { return .words(command.subcommands.map(\.name)) }
    return command.operands.map(\.completion).first { $0 != .nothing } ?? .nothing
  }

  var optionsWithValues: [Declaration] { options.filter { $0.kind == .option } }
}
