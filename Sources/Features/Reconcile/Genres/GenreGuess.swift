import Books
import Glibc

/// The odds of each genre for a book of which only the title and the author are known.
struct GenreGuess {
  let rules: GenreRules
  let book: Book
  let form: GenreRules.Form?

  /// By section. `total` is more than their sum where a likely genre was ruled out.
  func odds() -> (weights: [Double], total: Double) {
    var (weights, total) = ([Double](repeating: 0, count: rules.sections.count), 0.0)
    guard let title = book.title else { return (weights, 1) }
    let (lift, points) = (rules.model.liftByTitle(of: book), hints(in: title))
    let written = book.contributors.first.map { rules.model.books(by: PersonName.key($0.name)) } ?? []
    let (all, hasSubtitle) = (written.reduce(0) { $0 + $1.books }, title.has(":"))
    for (genre, section) in rules.modelSections.enumerated() where rules.allows(section, in: form) {
      let books = written.first { $0.genre == genre }?.books ?? 0
      let odds = exp(lift[genre]) * (books + rules.model.shares[genre]) * (1 + points[section] / 3)
      total += odds
      // Many a novel is called the life, the diary or the history of something.
      if hasSubtitle || 4 * books > all || !rules.sections[section].needsSubtitle { weights[section] = odds }
    }
    // An author's second genre is mostly that of the same books, as with comic fantasy, and so is no rival.
    let rivals = weights.sorted(by: >).dropFirst().first ?? 0
    return (weights, all >= 3 ? total - rivals / 2 : total)
  }

  /// Any of the rules' phrases in the title, by section. None is evidence there, but each changes the odds.
  private func hints(in title: String) -> [Double] {
    var (words, most) = ([ScannedWord](), [Double](repeating: 0, count: rules.sections.count))
    ScannedWord.scan(String(title.prefix(300)), into: &words)
    for table in [rules.shelves, rules.subtitle, rules.synopsis] {
      var meanings: [PhraseTable.Meaning] = []
      table.search(words) { meanings += table.phrases[$0].meanings }
      for meaning in meanings {
        let sum = meanings.reduce(0) { $0 + ($1.section == meaning.section ? $1.points : 0) }
        most[meaning.section] = max(most[meaning.section], sum)
      }
    }
    return most
  }
}
