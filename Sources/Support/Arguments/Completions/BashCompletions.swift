import Platform

/// Writes the completion script for bash.
struct BashCompletions {
  let root: CommandPath

  var script: String {
    let name = root.command.name
    let allCases = root.tree.flatMap(cases).joined(separator: "\n")
    return """
      # Given a command, or a command and an option that takes a value, sets what compgen should offer.
      _\(name)_offer() {
        case $1 in
      \(allCases)
          *) return 1 ;;
        esac
      }

      _\(name)() {
        local current=${COMP_WORDS[COMP_CWORD]} command=\(name) option= word options
        local -a offer
        for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
          if [[ $word == = ]]; then continue
          elif [[ $option ]]; then option=
          elif ! _\(name)_offer "$command $word"; then continue
          elif [[ $word == -* ]]; then option=" $word"
          else command+=" $word"
          fi
        done
        [[ $current == = ]] && current=
        _\(name)_offer "$command$option"
        [[ ! $option && $current == -* ]] && offer=(-W "$options")
        [[ ${offer[0]} == -[fd] ]] && compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$current")
      }

      complete -F _\(name) \(name)

      """
  }

  /// The lines of the script's `case` for a command: one for the command, and one for each option that takes a value.
  private func cases(for path: CommandPath) -> [String] {
    let options = path.options.map(\.spelling).joined(separator: " ").shellQuoted
    var lines = ["    \(path.fullName.shellQuoted)) \(offer(path.operandCompletion)) options=\(options) ;;"]
    for option in path.optionsWithValues {
      let pattern = "\(path.fullName) \(option.spelling)".shellQuoted
      lines.append("    \(pattern)) \(offer(option.completion)) ;;")
    }
    return lines
  }

  private func offer(_ completion: Completion) -> String {
    switch completion {
    case .nothing: "offer=(-W '')"
    case .files: "offer=(-f)"
    case .folders: "offer=(-d)"
    case .words(let words): "offer=(-W \(words.joined(separator: " ").shellQuoted))"
    }
  }
}
