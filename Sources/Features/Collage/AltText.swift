/// Builds the descriptions of pictures for screen readers.
enum AltText {
  /// The most characters that the strictest sites allow.
  static let longest: Int = 1000
  private static let longestOpening: Int = 900
  /// Where a list of books stops, which leaves room for " and 12 more.".
  private static let listLimit: Int = 975
  private static let booksInShortList: Int = 5

  /// `opening`, followed by as many of the books as fit: "Poetry: Ariel by Sylvia Plath; and 12 more."
  static func text(_ opening: String, naming books: [CollageBook]) -> String {
    var text = String(opening.prefix(longestOpening))
    for (index, book) in books.enumerated() {
      guard text.count + book.citation.count < listLimit else {
        return text + " and \(books.count - index) more."
      }
      let punctuation = index == books.count - 1 ? "." : ";"
      text += " " + book.citation + punctuation
    }
    return text
  }

  /// The first five books, and how many more there are.
  static func shortList(of books: [CollageBook]) -> String {
    var list = books.prefix(booksInShortList).map(\.citation).joined(separator: "; ")
    if books.count > booksInShortList {
      list += "; and \(books.count - booksInShortList) more"
    }
    return list
  }
}
