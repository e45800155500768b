import Platform

/// Writes the completion script for fish.
struct FishCompletions {
  let root: CommandPath

  private var name: String { root.command.name }

  var script: String {
    let commands = root.tree
    let optionsWithValues = Set(commands.flatMap(\.optionsWithValues).map(\.spelling)).sorted()
    let commandNames = commands.map(\.fullName.shellQuoted)
    let allRules = commands.flatMap(rules)
    return """
      # Whether the words so far name this command.
      function __\(name)_at
        set -l path \(name)
        set -l words (commandline -opc)[2..-1]
        while set -q words[1]
          if contains -- $words[1] \(optionsWithValues.joined(separator: " "))
            set -e words[1]
          else if contains -- "$path $words[1]" \(commandNames.joined(separator: " "))
            set path "$path $words[1]"
          end
          set -e words[1]
        end
        test "$path" = "$argv"
      end

      complete -c \(name) -f
      \(allRules.joined(separator: "\n"))

      """
  }

  /// The `complete` lines for a command's subcommands or operands, and for its options.
  private func rules(for path: CommandPath) -> [String] {
    var rules = path.command.subcommands.map { "-a \($0.name) -d \($0.summary.shellQuoted)" }
    if rules.isEmpty, path.operandCompletion != .nothing {
      rules.append(offer(path.operandCompletion))
    }
    rules += path.options.map(rule)
    return rules.map { "complete -c \(name) -n '__\(name)_at \(path.fullName)' \($0)" }
  }

  private func rule(for option: Declaration) -> String {
    var rule = "-l \(option.name)"
    if let short = option.short {
      rule += " -s \(short)"
    }
    if option.kind == .option {
      rule += " -r " + offer(option.completion)
    }
    return rule + " -d \(option.help.shellQuoted)"
  }

  private func offer(_ completion: Completion) -> String {
    switch completion {
    case .nothing: "-f"
    case .files: "-F"
    case .folders: "-f -a '(__fish_complete_directories)'"
    case .words(let words): "-f -a \(words.joined(separator: " ").shellQuoted)"
    }
  }
}
