/// A piece of a cell of names.
enum CreditToken: Equatable {
  case word(String)
  case comma
  /// A semicolon, bar or stroke, which ends a person and any role.
  case stop
  /// What brackets hold, and the same with its brackets.
  case aside(String, whole: String)
  /// A Japanese, Chinese or Korean role mark.
  case role(RoleWords.Mark)

  var isWord: Bool { if case .word = self { true } else { false } }
  var folded: String? { if case .word(let word) = self { word.folded } else { nil } }

  private static let closers: [Character: Character] = ["(": ")", "[": "]", "（": "）", "［": "］", "【": "】", "〔": "〕"]

  static func all(in text: String) -> [CreditToken] {
    var (tokens, word, rest) = ([CreditToken](), "", text[...])
    func endWord(before next: CreditToken? = nil) {
      tokens += Self.tokens(ofWord: word) + (next.map { [$0] } ?? [])
      word = ""
    }
    while let character = rest.popFirst() {
      switch character {
      case "\\" where rest.first.map("\\;,#:|".contains) == true: word.append(rest.removeFirst())
      case " ": endWord()
      case ",": endWord(before: .comma)
      // These part people, never a surname from a given name.
      case "、", "，", "＆": endWord(before: .word(RoleWords.listMark))
      case "/" where word == "w":
        word.append(character)
        endWord()
      case ";", "|", "/", "；", "／": endWord(before: .stop)
      case ":", "：":
        word.append(":")
        endWord()
      default:
        guard let closer = closers[character], let end = rest.firstIndex(of: closer) else {
          word.append(character)
          continue
        }
        let inner = String(rest[..<end])
        endWord(before: .aside(inner.stripped, whole: "\(character)\(inner)\(closer)"))
        rest = rest[end...].dropFirst()
      }
    }
    endWord()
    return tokens
  }

  private static func tokens(ofWord word: String) -> [CreditToken] {
    guard !word.isASCII, let (name, mark) = RoleWords.unspaced(endOf: word) else {
      return word.isEmpty ? [] : [.word(word)]
    }
    return (name.isEmpty ? [] : [.word(name)]) + [.role(mark)]
  }
}
