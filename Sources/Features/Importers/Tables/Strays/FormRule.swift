import Books

/// A reason to take a row that has a title and an author for a part of the list's template, rather than for a book.
enum FormRule {
  /// The title's text fills four cells or more: "Example, Example, Example, Example".
  case repeatedText
  /// Both the title and the author say what to fill in: "Enter the title, Enter the author".
  case hints
  /// Both are headings again, perhaps in other words: "Book title, Written by".
  case headings

  private static let mostRepeats: Int = 3
  private static let firstWordsOfHints: [Substring] = ["enter", "type", "insert", "your"]

  /// The first rule that fits the row, or nil for a book.
  ///
  /// Throws if the row is the header of a table that has its titles and its authors the other way round.
  static func first(fitting cells: [Cell], title: Cell, author: Cell, at place: Place) throws -> FormRule? {
    let repeats = cells.count { $0.text == title.text }
    if repeats > mostRepeats { return .repeatedText }
    if isHint(title.text), isHint(author.text) { return .hints }

    switch (Column(heading: title.text), Column(heading: author.text)) {
    case (.title, .authors):
      return .headings
    case (.authors, .title):
      throw Refusal(
        "another table starts here, with its columns in another order; save it as a file of its own", at: place)
    default:
      return nil
    }
  }

  private static func isHint(_ text: String) -> Bool {
    let firstWord = text.folded.prefix { $0 != " " }
    return firstWordsOfHints.contains(firstWord) && text.has(" ")
  }
}
