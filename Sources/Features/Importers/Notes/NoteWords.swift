import Books

/// The words by which notes, their tags and their folders say what they are about.
enum NoteWords {
  /// A tag or a folder's name as plain words: "#📚Book" gives "book", and "20_BookNotes" gives "book notes".
  static func words(in name: String) -> [String] {
    let letters = String(name.spacingCamelCase.map { $0.isLetter ? $0 : " " })
    return letters.folded.pieces(between: " ")
  }

  /// Whether a name says "one book", as "Book", "audiobook" and "book-review" do, and "books" does not.
  static func namesOneBook(_ name: String) -> Bool {
    let words = words(in: name).filter { !kindsOfNote.contains($0) }
    return words.count == 1 && words.allSatisfy(forOneBook.contains)
  }

  /// Whether a name is one for books or for reading, such as "Books", "book-reviews" or "My reading list".
  static func namesBooks(_ name: String) -> Bool {
    if name.stripped == "📚" { return true }
    let words = words(in: name).filter { !fillers.contains($0) }
    return !words.isEmpty && words.allSatisfy(forBooks.contains)
  }

  /// Whether a name is one for films, people, articles, days or the like.
  static func namesOtherThings(_ name: String) -> Bool {
    let words = words(in: name).filter { !fillers.contains($0) }
    guard words.count <= 2, let last = words.last else { return false }
    return forOtherThings.contains(last) || (last.hasSuffix("s") && forOtherThings.contains(String(last.dropLast())))
  }

  /// Whether only a film, a paper, a person or the like has this key.
  static func isKeyOfOtherThing(_ key: String) -> Bool { keysOfOtherThings.contains(key.headingKey) }

  static func namesTemplates(_ name: String) -> Bool { words(in: name).contains(where: forTemplates.contains) }

  /// Whether a folder's name says that what is in it is not published.
  static func namesUnpublished(_ name: String) -> Bool { words(in: name).contains(where: forUnpublished.contains) }

  private static let kindsOfNote: Set<String> = wordSet("note review summary single")
  private static let fillers: Set<String> = kindsOfNote.union(wordSet("notes reviews summaries my all the list log to"))

  private static let forOneBook: Set<String> = wordSet(
    "book booknote bookreview ebook audiobook novel buch livre libro livro boek книга 本 书 책 도서")

  private static let forBooks: Set<String> = forOneBook.union(Column.wordsForBooks).union(
    wordSet(
      """
      booknotes bookreviews ebooks audiobooks novels bookshelf booklist library reading readings reads read
      goodreads 読書 读书 读书笔记 독서
      """))

  private static let forOtherThings: Set<String> = wordSet(
    """
    movie film show tv anime episode podcast video youtube album song game boardgame recipe restaurant place trip product
    app course talk paper article clipping newsletter tweet person people author contact company meeting project task
    daily weekly monthly journal quote highlight chapter character moc index dashboard
    """)

  private static let keysOfOtherThings: Set<String> = wordSet(
    """
    director directors cast actors starring imdb imdbid scoreimdb tmdb tmdbid letterboxd watched seasons episodes episode
    artist album developer platforms ingredients cuisine servings doi arxiv arxivid journal venue conference birthday
    born attendees coordinates host guests channel
    """)

  private static let forTemplates: Set<String> = wordSet(
    "template templates templater archetypes vorlagen modeles plantillas 模板 テンプレート 템플릿")

  private static let forUnpublished: Set<String> = wordSet("draft drafts private unpublished hidden secret")
}
