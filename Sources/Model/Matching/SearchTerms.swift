import Books

/// What to type into a search for a book: its main title and its author's surname, as they are written.
///
/// "Strength to Love: Sermons" by Martin Luther King Jr. gives "Strength to Love" and "King". A catalog remembers a
/// service's answers under these terms, so a change in how they are chosen makes every catalog ask again.
package struct SearchTerms: Hashable, Sendable {
  package let title: String
  /// What is typed for the title. It is the same, except in `respelled` terms.
  package private(set) var phrase: String
  package let surname: String

  /// In characters.
  private static var longestTitle: Int { 150 }
  private static var longestSurname: Int { 50 }

  /// Nil without a title and an author. "Anonymous" counts as one, since libraries file books under it.
  package init?(title: String?, by contributors: [Contributor]) {
    guard let title, let mainTitle = Self.mainTitle(of: title) else { return nil }
    guard let author = Self.author(among: contributors), let surname = Self.surname(of: author) else { return nil }

    self.title = String(mainTitle.prefix(Self.longestTitle))
    phrase = self.title
    self.surname = String(surname.prefix(Self.longestSurname))
  }

  /// The terms as a catalog may have them instead: without the article, and with "and" and "&" exchanged. Nil if those
  /// would be the same.
  package var respelled: SearchTerms? {
    var words = phrase.split(separator: " ")
    if words.count > 1, ["the", "a", "an"].contains(words[0].lowercased()) {
      words.removeFirst()
    }

    // A search drops "&", so it is left out.
    let exchanged = words.filter { $0.lowercased() != "and" }.map { $0 == "&" ? "and" : $0 }
    var terms = self
    terms.phrase = exchanged.joined(separator: " ")
    return terms.phrase.isEmpty || terms == self ? nil : terms
  }

  /// Whether the book is one that a search for these should give. It may still be another book.
  package func fit(_ book: BookProfile) -> Bool {
    guard fitAuthor(of: book), let bookTitle = book.title else { return false }

    let wantedKeys = TitleReader.read(title, by: book.people).keys
    return bookTitle.keys.contains(where: wantedKeys.contains)
  }

  private func fitAuthor(of book: BookProfile) -> Bool {
    guard let author = Person(Contributor(name: surname)) else { return book.isAnonymous }
    return book.people.contains(where: author.hasSurname)
  }

  /// Ends at a colon, a semicolon, a bracket or a dash that is not a hyphen. Quotes and backslashes become spaces.
  private static func mainTitle(of title: String) -> String? {
    let text = title.replacing(" - ", with: ":").replacing(" – ", with: ":").replacing("&", with: " & ")
    let parts = text.split(whereSeparator: ":;([：—".contains)
    guard let main = parts.first(where: { !String($0).folded.isEmpty }) else { return nil }

    let words = main.split { $0.isWhitespace || $0 == "\"" || $0 == "\\" }
    return words.joined(separator: " ")
  }

  /// The first named author, or else the first named contributor in any role.
  private static func author(among contributors: [Contributor]) -> Contributor? {
    let named = contributors.filter { !$0.name.isEmpty && !$0.name.folded.hasPrefix("unknown") }
    return named.first { $0.role == nil } ?? named.first
  }

  /// The word of the name, as it is written, that `Person` takes for the surname.
  private static func surname(of author: Contributor) -> Substring? {
    let foldedSurname = Person(author)?.surname ?? author.name.foldedWords.last
    let words = author.name.split { $0.isWhitespace || ",.\"\\()".contains($0) }

    return words.last { word in
      let folded = String(word).foldedWords.last
      return folded.map(Transliteration.latin) == foldedSurname
    }
  }
}
