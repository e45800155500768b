import Books
import JSON

/// A note's text, and who may see it. A blog's text is the review, and any other is the private notes.
extension Note {
  /// Whether its text is on a public site. In doubt it is not.
  var isPublished: Bool {
    guard home.kind != .vault, !isWithheld, !isWrittenInVault else { return false }
    if home.isPublished || folders.contains("_posts") { return true }

    let isPage = self["layout"].text != nil || self["draft"].text?.flag == false
    let isReviewOfBook = self["book"].isObject && self["review"].isObject
    return isPage || isReviewOfBook
  }

  /// Whether it is a draft, or says in another way that it is not for others.
  var isWithheld: Bool {
    if folders.dropFirst().contains(where: NoteWords.namesUnpublished) { return true }
    if let first = folders.first, NoteWords.words(in: first).count == 1, NoteWords.namesUnpublished(first) {
      return true
    }
    if isHeldBackBySite || hasPrivateTagInText { return true }
    if (labels + texts(under: ["status", "state"])).contains(where: NoteWords.namesUnpublished) { return true }

    return properties.contains { property in
      let answer = property.texts.first ?? ""
      if case .privacy(let column) = property.column, column.isPrivate(answer, flag: answer.flag) == true {
        return true
      }
      if Self.keysThatWithhold.contains(property.name) { return answer.flag != false }
      return Self.keysThatPublish.contains(property.name) && answer.flag == false
    }
  }

  var hasPrivateTagInText: Bool {
    text.body.includes("#") && text.body.lowercased().pieces(between: " \n,.").contains("#private")
  }

  /// Whether the program that makes its site would make no page of it today.
  private var isHeldBackBySite: Bool {
    if home.holdsDrafts || name.hasPrefix("_") || self["permalink"].text?.flag == false { return true }
    if self["build"].isObject || self["expirydate"] != .null { return true }

    let dayInName = JSONValue.string(String(name.prefix("2021-03-04".count)))
    return [self["date"], self["publishdate"], self["pubdate"], dayInName].contains(where: Self.isInFuture)
  }

  static func isInFuture(_ value: JSONValue) -> Bool {
    guard let text = value.text, case .certain(let date)? = LooseDate(text), date.day != nil else { return false }
    return PartialDate.today.map { date > $0 } == true
  }

  /// The first line of the text, if it is a heading such as `# Emma`.
  var heading: String? {
    guard text.body.hasPrefix("# ") else { return nil }
    let line = String(text.body.dropFirst().prefix { $0 != "\n" })
    return Self.isPlaceholder(.string(line)) ? nil : WikiLinks.shown(in: line).stripped
  }

  /// The text as private notes: as it was typed, with links as they are shown.
  func privateText(under title: String?) -> String {
    WikiLinks.shown(in: body(under: title)).stripped
  }

  /// The text as its site shows it, in Markdown.
  func publishedText(under title: String?) -> String {
    var text = body(under: title)
    text = Self.withoutTags(text, from: "{%", to: "%}")
    text = Self.withoutTags(text, from: "{{", to: "}}")
    return Self.unwrapped(text).stripped
  }

  static let keysThatWithhold: Set<String> = wordSet("draft isdraft unlisted password protected secret headless")
  static let keysThatPublish: Set<String> = wordSet("publish published dgpublish share visible listed")

  /// Links in double brackets and comments between `%%` are a vault's.
  private var isWrittenInVault: Bool {
    yaml.includes("[[") || text.body.includes("[[") || text.body.includes("%%")
  }

  /// Leaves out a first heading that only repeats the title.
  private func body(under title: String?) -> String {
    guard let heading, heading.folded == title?.folded else { return text.body }
    return text.body.cut(at: "\n")?.after ?? ""
  }

  /// Drops the tags of a site's templates, and all that is between `{% comment %}` and its end. Spoilers stay marked.
  private static func withoutTags(_ text: String, from opening: String, to closing: String) -> String {
    var pieces = text.split(separator: opening, omittingEmptySubsequences: false).map(String.init)[...]
    var shown = pieces.removeFirst()
    var isInComment = false
    for piece in pieces {
      guard let end = piece.firstRange(of: closing) else {
        shown += isInComment ? "" : opening + piece
        continue
      }

      let tag = String(piece[..<end.lowerBound])
      let name = tag.folded.pieces(between: " ").first ?? ""
      let isEnd = name.hasPrefix("end") || tag.drop { "<%- ".contains($0) }.hasPrefix("/")
      if name == "comment" || name == "endcomment" {
        isInComment = !isEnd
      } else if name == "spoiler" || name == "endspoiler" {
        shown += isEnd ? "</spoiler>" : "<spoiler>"
      }
      if !isInComment {
        shown += piece[end.upperBound...]
      }
    }
    return shown
  }

  /// Joins the lines of each paragraph, as Markdown does.
  private static func unwrapped(_ text: String) -> String {
    var joined = ""
    var isInParagraph = false
    for line in text.split(separator: "\n", omittingEmptySubsequences: false) {
      let words = line.drop { $0 == " " }
      let isNumbered = words.first?.isNumber == true && words.drop(while: \.isNumber).hasPrefix(". ")
      let startsBlock =
        words.isEmpty || isNumbered || ["#", ">", "|", "- ", "* ", "---"].contains(where: words.hasPrefix)

      joined += isInParagraph && !startsBlock ? " " + words : "\n" + line
      isInParagraph = !words.isEmpty && !words.hasPrefix("#") && !words.hasPrefix("---") && !line.hasSuffix("  ")
    }
    return joined
  }
}
