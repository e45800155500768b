import Books
import Collage
import Exporters
import Platform

/// Repaints the year's cards in a folder that the present job did not make, if they show a book that is hidden or gone.
///
/// Any other such file is simply removed, but a finished year's cards are worth keeping. Say a book read in 2019 is
/// made private. The next job for others in that folder paints the cards of 2019 again without it, with the theme and
/// goal that their `CardRecipe` holds.
struct EarlierCards {
  /// Cards with the same recipe, books and maker, which are painted together.
  private struct CardSet {
    let recipe: CardRecipe
    /// The entry of the first card.
    let entry: ManifestEntry
    var cards: [YearCard]

    func matches(_ otherRecipe: CardRecipe, _ otherEntry: ManifestEntry) -> Bool {
      recipe == otherRecipe && entry.books == otherEntry.books && entry.maker == otherEntry.maker
    }
  }

  let library: Library
  let folder: OutputFolder
  let hidden: HiddenBooks

  /// Returns the paths of the cards that changed.
  func repaint() throws -> [String] {
    var paths: [String] = []
    for set in try setsShowingHiddenBooks() {
      let request = try request(toRepaint: set)
      let view = LibraryView(library, for: set.entry.maker.audience)
      do {
        let cards = try YearCards(request, subject: set.recipe.subject, in: view, of: library)
        let report = try cards.write(set.cards, into: folder, maker: set.entry.maker)
        paths += report.changedPaths
      } catch is YearError {
        // These cards cannot be painted any more, so they are left to be removed.
        continue
      }
    }
    return paths
  }

  private func setsShowingHiddenBooks() throws -> [CardSet] {
    var sets: [CardSet] = []
    for file in folder.earlierFiles {
      guard let recipe = CardRecipe(file.entry.recipe), let card = recipe.card(named: file.name) else { continue }
      guard Files.exists(folder.path(of: file.name)) else { continue }
      guard try hidden.areShown(in: file.name, file.entry) else { continue }

      if let index = sets.firstIndex(where: { $0.matches(recipe, file.entry) }) {
        sets[index].cards.append(card)
      } else {
        sets.append(CardSet(recipe: recipe, entry: file.entry, cards: [card]))
      }
    }
    return sets
  }

  private func request(toRepaint set: CardSet) throws -> YearRequest {
    let remainingBooks = try hidden.remainingBooks(of: set.entry)

    var request = YearRequest(year: set.recipe.year)
    request.filter.among = remainingBooks
    request.isPortrait = set.recipe.isPortrait
    request.theme = set.recipe.theme
    request.isFinal = set.recipe.isFinal
    request.handle = set.recipe.handle
    request.choices.goal = set.recipe.goal
    if let key = set.recipe.pick, let pick = try hidden.book(with: key), remainingBooks.contains(pick) {
      request.choices.pick = pick
    }
    return request
  }
}
