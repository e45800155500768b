import Books
import JSON

/// Reads the links that vaults write in double brackets.
enum WikiLinks {
  /// The text with each link as it is shown: `[[People/Ann Lee]]` as "Ann Lee", and `[[Lee, Ann|Ann]]` as "Ann".
  static func shown(in text: String) -> String {
    guard text.includes("[[") else { return text }

    var pieces = text.split(separator: "[[", omittingEmptySubsequences: false).map(String.init)[...]
    var shown = pieces.removeFirst()
    for piece in pieces {
      guard let end = piece.firstRange(of: "]]") else {
        shown += "[[" + piece
        continue
      }
      // An exclamation mark embeds a picture or another note.
      if shown.last == "!" {
        shown.removeLast()
      } else {
        shown += name(ofLink: String(piece[..<end.lowerBound]))
      }
      shown += piece[end.upperBound...]
    }
    return shown
  }

  /// The file that `[[emma.jpg]]`, `![[emma.jpg|200]]` or `![](emma.jpg)` leads to. Other text is returned as it is.
  static func target(of text: String) -> String {
    if let link = text.cut(at: "[[")?.after.cut(at: "]]")?.before { return link.cut(at: "|")?.before ?? link }
    guard text.hasPrefix("!["), text.hasSuffix(")"), let address = text.cut(at: "](")?.after else { return text }
    return String(address.dropLast())
  }

  /// The value with its links shown. A text of several links and nothing else becomes a list.
  static func shown(in value: JSONValue) -> JSONValue {
    switch value {
    case .string(let text):
      let links = text.split(separator: "]]").map { String($0.drop { $0 == "," || $0 == " " }) }
      if links.count > 1, links.allSatisfy({ $0.hasPrefix("[[") }) {
        return .array(links.map { .string(shown(in: $0 + "]]")) })
      }
      return .string(shown(in: text))
    case .array(let elements):
      return .array(elements.map { shown(in: $0) })
    case .object(let members):
      return .object(members.map { JSONValue.Member(key: $0.key, value: shown(in: $0.value)) })
    default:
      return value
    }
  }

  /// Restores the links that lack quotation marks, which YAML reads as a list within a list.
  static func restored(in value: JSONValue) -> JSONValue {
    if value.isObject {
      return .object(value.members.map { JSONValue.Member(key: $0.key, value: restored(in: $0.value)) })
    }
    guard value.isArray else { return value }

    if value.elements.count == 1, let inner = value.elements.first, inner.isArray {
      let words = inner.elements.compactMap(\.text)
      if words.count == inner.elements.count { return .string("[[" + words.joined(separator: ", ") + "]]") }
    }
    return .array(value.elements.map(restored))
  }

  private static func name(ofLink link: String) -> String {
    let parts = link.cut(at: "|")
    let target = parts?.before ?? link
    let note = target.pieces(between: "#").first ?? target
    var name = note.pieces(between: "/").last ?? note
    if name.hasSuffix(".md") {
      name.removeLast(".md".count)
    }

    // In `[[Jane Austen|Austen]]` the note has the whole name.
    guard let alias = parts?.after, !name.hasSuffix(" " + alias) else { return name }
    return alias
  }
}
