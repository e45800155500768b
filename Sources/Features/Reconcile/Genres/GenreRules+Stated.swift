import Books

extension GenreRules {
  /// The genres that a stated one stands for: two for "Sci-Fi/Fantasy", and Thriller for "Fiction / Thrillers / Legal".
  /// A name that the rules do not know is the reader's own, and stays.
  package func genres(stated: String) -> [String] {
    if let known = section(called: stated) { return [sections[known].name] }
    let levels = stated.replacing("--", with: "/").replacing(" - ", with: "/").pieces(between: "/>\\")
    let parts = levels.flatMap { level in
      section(called: level) != nil ? [level] : level.replacing(" and ", with: "&").pieces(between: "&+")
    }
    guard (2...8).contains(parts.count) else { return [stated] }
    var book = Book(id: 0)
    book.subjects = [stated]
    var ballot = GenreBallot(rules: self, book: book)
    let leaning = ballot.leaning()
    // The second level of "Music / History & Criticism" or "Politics / History & Theory" only narrows the first.
    let narrows =
      levels.count == 2 && !levels[1].pieces(between: "&").dropFirst().allSatisfy { section(called: $0) != nil }
      && section(called: levels[1]) == nil && !levels[0].folded.hasSuffix("fiction")
    if levels.count > 1,
      narrows || (ballot.isAboutAGenre && section(called: levels[0]).map { sections[$0].form } != .fiction)
    {
      return genres(stated: levels[0])
    }
    if ballot.isAboutAGenre { return [stated] }
    let found = (leaning.basis == .labels ? leaning.leaders : leaning.fallback.map { [$0] } ?? []).map {
      sections[$0].name
    }
    // A bookseller's path starts with the form, or has three levels, and only narrows down from there.
    let isPath =
      levels.count > 2
      || (levels.count == 2
        && (levels[0].folded.hasSuffix("fiction") && section(called: levels[0]) == nil || levels[1].folded == "general"))
    let named = parts.compactMap(section(called:)).map { sections[$0].name }
    if isPath, levels.contains(where: { section(called: $0) == nil }), !found.isEmpty { return found }
    guard !named.isEmpty else { return [stated] }
    return parts.flatMap { part -> [String] in
      if let known = section(called: part) { return [sections[known].name] }
      // "Personal Memoirs" adds nothing to Biography.
      book.subjects = [part]
      var own = GenreBallot(rules: self, book: book)
      return own.leaning().leaders.contains { named.contains(sections[$0].name) } ? [] : [part]
    }
  }
}
