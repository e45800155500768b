import Platform

struct ZshCompletions {
  let root: CommandPath

  var script: String {
    (["#compdef \(root.command.name)"] + root.tree.map(function) + ["\(name(of: root)) \"$@\"\n"])
      .joined(separator: "\n\n")
  }

  private func name(of path: CommandPath) -> String { "_" + path.names.joined(separator: "_") }

  private func function(for path: CommandPath) -> String {
    var specifications = path.options.map(specification)
    guard !path.children.isEmpty else {
      specifications += path.command.operands.map { "\($0.isRepeated ? "*" : ""):\($0.name):\(action($0.completion))" }
      return "\(name(of: path))() {\n  _arguments -S\(continued(specifications))\n}"
    }
    let commands = path.command.subcommands.map { "\($0.name):\($0.summary)".shellQuoted }
    return """
      \(name(of: path))() {
        local curcontext=$curcontext state state_descr line
        local -A opt_args
        local -a commands=(
          \(commands.joined(separator: "\n    "))
        )
        _arguments -C\(continued(specifications + ["(-): :->command", "(-)*:: :->rest"])) && return
        case $state in
          command) _describe command commands ;;
          rest) (( $+functions[\(name(of: path))_$words[1]] )) && \(name(of: path))_$words[1] ;;
        esac
      }
      """
  }

  private func continued(_ words: [String]) -> String { words.map { " \\\n    " + $0.shellQuoted }.joined() }

  private func specification(_ option: Declaration) -> String {
    let start = (option.isRepeated ? "*" : "") + option.spelling
    guard option.kind == .option else { return "\(start)[\(escaped(option.help))]" }
    return "\(start)=[\(escaped(option.help))]:\(escaped(option.placeholder)):\(action(option.completion))"
  }

  private func escaped(_ text: String) -> String { text.map { "[]:\\".contains($0) ? "\\\($0)" : String($0) }.joined() }

  private func action(_ completion: Completion) -> String {
    switch completion {
    case .nothing: " "
    case .files: "_files"
    case .folders: "_files -/"
    case .words(let words): "(\(words.joined(separator: " ")))"
    }
  }
}
