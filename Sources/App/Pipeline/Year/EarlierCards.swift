import Books
import Collage
import Exporters
import Platform

/// The cards in a folder that the present job did not make. A finished year's are worth keeping, so if they show a book
/// that is now hidden or gone, they are painted again without it.
struct EarlierCards {
  private struct CardSet {
    let recipe: CardRecipe
    let entry: ManifestEntry
    var cards: [YearCard] = []
  }

  let library: Library
  let folder: OutputFolder
  let hidden: HiddenBooks

  /// Returns the paths of those that it painted. A card that cannot be painted any more is left to be removed.
  func repaint() throws -> [String] {
    var paths: [String] = []
    for set in try outdatedSets() {
      let remaining = try hidden.remainingBooks(of: set.entry)
      var request = YearRequest(year: set.recipe.year)
      request.filter.among = remaining
      request.isPortrait = set.recipe.isPortrait
      request.theme = set.recipe.theme
      request.goal = set.recipe.goal
      request.pick = try set.recipe.pick.flatMap(hidden.book).flatMap { remaining.contains($0) ? $0 : nil }
      let view = LibraryView(library, for: set.entry.maker.audience)
      do {
        let cards = try YearCards(request, subject: set.recipe.subject, in: view, of: library)
        let report = try cards.write(set.cards, into: folder, maker: set.entry.maker)
        paths += report.entries.filter(\.isChanged).map(\.path)
      } catch is YearError {
        continue
      }
    }
    return paths
  }

  private func outdatedSets() throws -> [CardSet] {
    var sets: [CardSet] = []
    for (name, entry) in folder.earlierFiles {
      guard let recipe = CardRecipe(entry.recipe), let card = recipe.card(named: name),
        Files.exists(folder.path(of: name)), try hidden.areShown(in: name, entry)
      else { continue }
      let place = sets.firstIndex {
        $0.recipe == recipe && $0.entry.books == entry.books && $0.entry.maker == entry.maker
      }
      if place == nil { sets.append(CardSet(recipe: recipe, entry: entry)) }
      sets[place ?? sets.count - 1].cards.append(card)
    }
    return sets
  }
}
