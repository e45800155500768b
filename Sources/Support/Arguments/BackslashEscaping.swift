extension StringProtocol {
  /// The text with a backslash before each of the given characters.
  func backslashEscaping(_ special: String) -> String {
    var escaped = ""
    for character in self {
      if special.contains(character) {
        escaped.append("\\")
      }
      escaped.append(character)
    }
    return escaped
  }
}
