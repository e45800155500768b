/// What a collage is of.
package struct Caption: Sendable {
  package let title: String
  /// Words that follow the count of books, such as "read in 2026".
  package let detail: String?
  /// The title as it is set in type.
  let heading: String

  /// A title that is set exactly as given.
  package init(title: String, detail: String? = nil) {
    (self.title, self.detail, heading) = (title, detail, title)
  }

  /// A title from the name of a tag or the like: `history-of-science` is set as "History of Science".
  package init(name: String, detail: String? = nil) {
    (title, self.detail) = (name, detail)
    heading = name == name.lowercased() ? Self.headline(from: name) : name
  }

  /// The small line under the title, with the number of books.
  func line(for page: CollagePage) -> String {
    let books = [page.total == 1 ? "1 book" : "\(page.total) books", detail].compactMap { $0 }.joined(separator: " ")
    guard page.books.count < page.total else { return books }
    let part = "\(page.books.count) of \(books)"
    if page.isBest { return "Top " + part }
    return page.number.map { "\(part) · page \($0) of \(page.pageCount)" } ?? part
  }

  /// Names as many books as fit in the 1,000 characters that the strictest sites allow.
  func altText(for page: CollagePage, showing books: [CollageBook]) -> String {
    var text = "\(title.prefix(200)): a collage of book covers, \(line(for: page).prefix(200))."
    for (index, book) in books.enumerated() {
      let entry = "\(book.title.prefix(150))" + (book.byline.isEmpty ? "" : " by \(book.byline.prefix(80))")
      guard text.count + entry.count < 975 else { return text + " and \(books.count - index) more." }
      text += " " + entry + (index == books.count - 1 ? "." : ";")
    }
    return text
  }

  private static let smallWords: Set<Substring> = ["a", "an", "and", "by", "for", "in", "of", "on", "or", "the", "to"]
  private static let prefixes: Set<Substring> = ["anti", "co", "e", "non", "post", "pre", "re", "sci", "self"]

  private static func headline(from name: String) -> String {
    // Names of two letters are nearly always initials: ya, sf, ai.
    guard name.utf8.count > 2 else { return name.uppercased() }
    let words = name.split { "-_ ".contains($0) }
    var headline = ""
    for (index, word) in words.enumerated() {
      if index > 0 {
        let isRange = word.allSatisfy(\.isNumber) && words[index - 1].allSatisfy(\.isNumber)
        headline += name.contains("-") && (isRange || prefixes.contains(words[index - 1])) ? "-" : " "
      }
      headline += index > 0 && smallWords.contains(word) ? String(word) : word.prefix(1).uppercased() + word.dropFirst()
    }
    return headline.isEmpty ? name : headline
  }
}
