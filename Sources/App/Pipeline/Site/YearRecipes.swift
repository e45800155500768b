import Books

/// What the totals and cards of each year are made from, gathered book by book.
///
/// The cards of 2023 show the books that were finished then, compare them with those of 2022, and count the time that
/// was spent on any book. So they are not made again when a book of 2024 is rated.
struct YearRecipes {
  private var ofFinishedBooks: [Int: Recipe] = [:]
  private var ofTimedBooks: Recipe = Recipe()

  mutating func add(_ book: Book, listedAs recipe: Recipe) {
    for reading in book.readings {
      guard let year = reading.finished?.year else { continue }
      ofFinishedBooks[year, default: Recipe()].add(recipe)
    }

    let isTimed = book.minutesRead != nil || book.lengthMinutes != nil || !book.readingDays.isEmpty
    if isTimed {
      ofTimedBooks.add(recipe)
    }
  }

  func recipe(of year: Int) -> Recipe {
    var recipe = ofTimedBooks
    recipe.add(ofFinishedBooks[year])
    recipe.add(ofFinishedBooks[year - 1])
    return recipe
  }
}
