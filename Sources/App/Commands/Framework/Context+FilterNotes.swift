import Books
import Pipeline

/// What commands say about the books that the filters select.
extension Context {
  /// For a command that writes an output. It stops at a misspelt `--not-tag`, which would publish what it should hide.
  func checkFilter(by grouping: Grouping? = nil, isForOthers: Bool, in library: Library) throws {
    try Tags(library).refuseMistypedTags(among: filter.excludedTags, option: "--not-tag")
    try explainFilter(by: grouping, isForOthers: isForOthers, in: library)
  }

  /// Points out where the selected books may not be those that the user expects.
  func explainFilter(by grouping: Grouping? = nil, isForOthers: Bool, in library: Library) throws {
    try warnOfUnknownExcludedTags(in: library)
    if isForOthers, !isQuiet {
      try noteBooksLeftOut(in: library)
    }
    if !filter.excludedStatuses.isEmpty {
      try noteBooksWithoutStatus(in: library)
    }
    if grouping == .year {
      try noteYearsOfPublication(in: library)
    }
  }

  /// What to say when a command that takes filters finds nothing.
  var noBooksAdvice: Text {
    if let period = filter.readIn {
      return "No matching book was finished in \(period.label). --read-in is the date read, not the year published."
    }
    let hasConditions = Filters.conditions.contains { invocation.has($0.declaration) }
    guard hasConditions else {
      return "No books yet. Bring some in with `shelfie import FILE`, or add one with `shelfie add`."
    }
    if !filter.tags.isEmpty || !filter.anyTags.isEmpty || !filter.genres.isEmpty {
      return "No book matches. `shelfie tag list` and `shelfie genre list` show the names in use."
    }
    if filter.series != nil {
      return "No book matches. `shelfie list --by series` shows the series."
    }
    if filter.source != nil {
      return "No book matches. `shelfie source list` shows the sources."
    }
    return "No book matches."
  }

  private func warnOfUnknownExcludedTags(in library: Library) throws {
    let tags = Tags(library)
    for tag in try tags.unknownTags(among: filter.excludedTags) {
      if try tags.rules().isPrivate(tag) { continue }
      warn("no book has the tag '\(tag)', so --not-tag leaves none out")
    }
  }

  private func noteBooksLeftOut(in library: Library) throws {
    let leftOut = try library.countLeftOut(matching: filter)
    if leftOut.privateBooks > 0 {
      note("Left out \(leftOut.privateBooks.counting("private book")); --include-private lets them in.")
    }
    if leftOut.guessedGenres > 0 {
      note("Left out \(leftOut.guessedGenres.counting("book")) whose genre is only a guess.")
    }
  }

  private func noteBooksWithoutStatus(in library: Library) throws {
    var withoutStatus = filter
    withoutStatus.excludedStatuses = Status.allCases
    let count = try library.count(matching: withoutStatus)
    if count > 0 {
      note("--not-status keeps \(count.counting("book")) with no status; --status chooses by status instead.")
    }
  }

  private func noteYearsOfPublication(in library: Library) throws {
    guard try library.groupsByPublication(matching: filter) else { return }
    guard try library.count(matching: filter) > 0 else { return }
    note("None of these books has a date read, so the years are years of publication.")
  }
}
