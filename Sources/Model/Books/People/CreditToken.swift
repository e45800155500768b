/// A piece of a cell of names.
///
/// "Homer; Robert Fagles (trans.)" is the word "Homer", a semicolon, the words "Robert" and "Fagles", and the
/// bracketed text "trans.".
enum CreditToken: Equatable {
  case word(String)
  case comma
  /// A semicolon, or a bar or slash in its place. It ends a person and any role.
  case semicolon
  /// The text between brackets, and the same with its brackets.
  case bracketed(String, whole: String)
  /// A Japanese, Chinese or Korean role mark.
  case role(RoleWords.Mark)

  var isWord: Bool {
    if case .word = self { return true }
    return false
  }

  /// Nil unless the token is a word.
  var foldedWord: String? {
    guard case .word(let word) = self else { return nil }
    return word.folded
  }

  var isCommaOrDash: Bool { self == .comma || self == .word("-") || self == .word("–") }

  /// Splits a cell into its tokens.
  static func all(in text: String) -> [CreditToken] {
    var tokens: [CreditToken] = []
    var word = ""
    var rest = text[...]

    func endWord(before next: CreditToken? = nil) {
      append(word: word, to: &tokens)
      if let next { tokens.append(next) }
      word = ""
    }

    while let character = rest.popFirst() {
      switch character {
      case "\\" where isEscapable(rest.first):
        word.append(rest.removeFirst())
      case " ":
        endWord()
      case ",":
        endWord(before: .comma)
      case "、", "，", "＆":
        // These separate people, never a surname from a given name.
        endWord(before: .word(RoleWords.eastAsianComma))
      case "/" where word == "w":
        // "w/" is short for "with".
        word.append(character)
        endWord()
      case ";", "|", "/", "；", "／":
        endWord(before: .semicolon)
      case ":", "：":
        word.append(":")
        endWord()
      default:
        guard let closer = closingBrackets[character], let end = rest.firstIndex(of: closer) else {
          word.append(character)
          continue
        }
        let inner = String(rest[..<end])
        endWord(before: .bracketed(inner.stripped, whole: "\(character)\(inner)\(closer)"))
        rest = rest[end...].dropFirst()
      }
    }
    endWord()
    return tokens
  }

  private static let closingBrackets: [Character: Character] = [
    "(": ")", "[": "]", "（": "）", "［": "］", "【": "】", "〔": "〕",
  ]

  /// Whether a backslash before the character makes it ordinary text.
  private static func isEscapable(_ character: Character?) -> Bool {
    guard let character else { return false }
    return String.escapableCharacters.contains(character)
  }

  /// A word that ends in a role mark, as "高見浩訳" does, makes two tokens.
  private static func append(word: String, to tokens: inout [CreditToken]) {
    guard !word.isEmpty else { return }

    if !word.isASCII, let (name, mark) = RoleWords.splitUnspacedMark(from: word) {
      if !name.isEmpty { tokens.append(.word(name)) }
      tokens.append(.role(mark))
    } else {
      tokens.append(.word(word))
    }
  }
}
