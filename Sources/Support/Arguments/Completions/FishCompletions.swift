import Platform

struct FishCompletions {
  let root: CommandPath

  private var name: String { root.command.name }

  var script: String {
    let valued = Set(root.tree.flatMap(\.optionsWithValues).map(\.spelling)).sorted()
    return """
      # Whether the words so far name this command.
      function __\(name)_at
        set -l path \(name)
        set -l words (commandline -opc)[2..-1]
        while set -q words[1]
          if contains -- $words[1] \(valued.joined(separator: " "))
            set -e words[1]
          else if contains -- "$path $words[1]" \(root.tree.map(\.fullName.shellQuoted).joined(separator: " "))
            set path "$path $words[1]"
          end
          set -e words[1]
        end
        test "$path" = "$argv"
      end

      complete -c \(name) -f
      \(root.tree.flatMap(rules).joined(separator: "\n"))

      """
  }

  private func rules(for path: CommandPath) -> [String] {
    var rules = path.command.subcommands.map { "-a \($0.name) -d \($0.summary.shellQuoted)" }
    if rules.isEmpty, path.operandCompletion != .nothing { rules.append(offer(path.operandCompletion)) }
    rules += path.options.map { option in
      let value = option.kind == .option ? " -r " + offer(option.completion) : ""
      return "-l \(option.name)\(option.short.map { " -s \($0)" } ?? "")\(value) -d \(option.help.shellQuoted)"
    }
    return rules.map { "complete -c \(name) -n '__\(name)_at \(path.fullName)' \($0)" }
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
