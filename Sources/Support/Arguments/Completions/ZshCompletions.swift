import Platform

/// Writes the completion script for zsh, which has one function for each command.
struct ZshCompletions {
  let root: CommandPath

  var script: String {
    var blocks = ["#compdef \(root.command.name)"]
    blocks += root.tree.map(function)
    blocks.append("\(functionName(for: root)) \"$@\"\n")
    return blocks.joined(separator: "\n\n")
  }

  /// Such as `_git_remote_add`.
  private func functionName(for path: CommandPath) -> String { "_" + path.names.joined(separator: "_") }

  private func function(for path: CommandPath) -> String {
    if path.children.isEmpty { return functionWithOperands(for: path) }
    return functionWithSubcommands(for: path)
  }

  private func functionWithOperands(for path: CommandPath) -> String {
    let specifications = path.options.map(optionSpecification) + path.command.operands.map(operandSpecification)
    return """
      \(functionName(for: path))() {
        _arguments -S\(continuationLines(specifications))
      }
      """
  }

  /// It completes a subcommand's name, and leaves the words after that to the subcommand's own function.
  private func functionWithSubcommands(for path: CommandPath) -> String {
    let name = functionName(for: path)
    let commands = path.command.subcommands.map { "\($0.name):\($0.summary)".shellQuoted }
    let specifications = path.options.map(optionSpecification) + ["(-): :->command", "(-)*:: :->rest"]
    return """
      \(name)() {
        local curcontext=$curcontext state state_descr line
        local -A opt_args
        local -a commands=(
          \(commands.joined(separator: "\n    "))
        )
        _arguments -C\(continuationLines(specifications)) && return
        case $state in
          command) _describe command commands ;;
          rest) (( $+functions[\(name)_$words[1]] )) && \(name)_$words[1] ;;
        esac
      }
      """
  }

  /// The words as further arguments of a command, each quoted and on its own line.
  private func continuationLines(_ words: [String]) -> String {
    words.map { " \\\n    " + $0.shellQuoted }.joined()
  }

  /// Such as `--keep[Keep it]` or `--home=[Where to]:DIR:_files -/`.
  private func optionSpecification(_ option: Declaration) -> String {
    let start = repeatMark(option) + option.spelling
    let help = escaped(option.help)
    guard option.kind == .option else { return "\(start)[\(help)]" }
    return "\(start)=[\(help)]:\(escaped(option.placeholder)):\(action(option.completion))"
  }

  /// Such as `*:FILE:_files`.
  private func operandSpecification(_ operand: Declaration) -> String {
    "\(repeatMark(operand)):\(operand.name):\(action(operand.completion))"
  }

  private func repeatMark(_ parameter: Declaration) -> String { parameter.isRepeated ? "*" : "" }

  private func escaped(_ text: String) -> String { text.backslashEscaping("[]:\\") }

  private func action(_ completion: Completion) -> String {
    switch completion {
    case .nothing: " "
    case .files: "_files"
    case .folders: "_files -/"
    case .words(let words): "(\(words.joined(separator: " ")))"
    }
  }
}
