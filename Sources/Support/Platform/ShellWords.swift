extension String {
  /// In single quotes, so that it is one word in bash, zsh and fish alike.
  package var shellQuoted: String {
    var quoted = "'"
    for character in self {
      switch character {
      // These two are escaped outside the quotes, since the shells differ on what a backslash means inside them.
      case "'": quoted += #"'\''"#
      case "\\": quoted += #"'\\'"#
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
