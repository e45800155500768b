extension String {
  /// As one word, in bash, zsh and fish alike.
  package var shellQuoted: String {
    var quoted = "'"
    for character in self {
      switch character {
      case "'": quoted += "'\\''"
      case "\\": quoted += "'\\\\'"
      default: quoted.append(character)
      }
    }
    return quoted + "'"
  }

  /// In quotes only if a shell needs them, so that it can be pasted into a command.
  package var asShellWord: String {
    let isPlain = !isEmpty && allSatisfy { $0.isLetter || $0.isNumber || "=-_.,:/".contains($0) }
    return isPlain ? self : shellQuoted
  }
}
