import Books

/// What to type into a search for a book: its main title and its author's surname, as they are written.
///
/// Answers are remembered under these, so a change in how they are cut out makes every catalog ask again.
package struct SearchTerms: Hashable, Sendable {
  package let title: String
  package let surname: String

  /// Nil without a title and an author. "Anonymous" counts as one, since libraries file books under it.
  package init?(title: String?, by contributors: [Contributor]) {
    let named = contributors.filter { !$0.name.isEmpty && !$0.name.folded.hasPrefix("unknown") }
    guard let main = title.flatMap(Self.mainTitle), let author = named.first(where: { $0.role == nil }) ?? named.first
    else { return nil }
    let folded = Person(author)?.surname ?? author.name.foldedWords.last
    let words = author.name.split { $0.isWhitespace || ",.\"\\()".contains($0) }
    guard let surname = words.last(where: { String($0).foldedWords.last.map(Transliteration.latin) == folded })
    else { return nil }
    (self.title, self.surname) = (String(main.prefix(150)), String(surname.prefix(50)))
  }

  /// Whether the book is one that a search for these should give. It may still be another book.
  package func fit(_ book: BookProfile) -> Bool {
    let author = Person(Contributor(name: surname))
    guard author.map({ book.people.contains(where: $0.hasSurname) }) ?? book.isAnonymous else { return false }
    return book.title?.keys.contains(where: TitleReader.read(title, by: book.people).keys.contains) ?? false
  }

  /// Ends at a colon, a semicolon, a bracket or a dash that is not a hyphen.
  private static func mainTitle(of title: String) -> String? {
    title.replacing(" - ", with: ":").replacing(" – ", with: ":").replacing("&", with: " & ")
      .split(whereSeparator: ":;([：—".contains).first { !String($0).folded.isEmpty }?
      .split { $0.isWhitespace || $0 == "\"" || $0 == "\\" }.joined(separator: " ")
  }
}
