import Books
import Exporters

/// The one place that decides whom each output is for. `docs/privacy.md` has the same rules as a table.
///
/// For example, `export --format csv` is for the reader and holds everything. With `--by tag` it is for others, and has
/// no private books or notes. With `--tag diary` as well, a private tag, it is still for others but has private books.
extension Library {
  /// Pictures are always for others.
  func view(forPicturesOf filter: Filter) throws -> LibraryView {
    try viewForOthers(filter, seesNotes: false, seesHighlights: false)
  }

  func view(for request: ExportRequest) throws -> LibraryView {
    if request.isForOthers {
      return try viewForOthers(
        request.filter, seesNotes: request.includesNotes, seesHighlights: request.includesHighlights)
    }

    // An Obsidian vault is often synced or published, so even the reader's own has private notes only on request.
    let seesNotes = request.format != .obsidian || request.includesNotes
    return LibraryView(self, for: .reader(seesNotes: seesNotes))
  }

  /// The view has private books only if the filter asks for them, by an option or by naming a private tag.
  func viewForOthers(_ filter: Filter, seesNotes: Bool, seesHighlights: Bool) throws -> LibraryView {
    let tagRules = try catalog.tagRules()
    let namesPrivateTag = filter.tags.contains(where: tagRules.isPrivate)
    let seesPrivateBooks = filter.includesPrivate || filter.isPrivate || namesPrivateTag

    let audience = Audience.others(
      seesPrivateBooks: seesPrivateBooks, seesNotes: seesNotes, seesHighlights: seesHighlights)
    return LibraryView(self, for: audience, excludedTags: filter.excludedTags)
  }

  /// Counts the books that match but are in no output for others: private ones, and those that match only by a guessed
  /// genre.
  package func countLeftOut(matching filter: Filter) throws -> (privateBooks: Int, guessedGenres: Int) {
    try reading {
      let view = try view(forPicturesOf: filter)

      var privateCount = 0
      if !view.audience.seesPrivateBooks {
        var onlyPrivate = filter
        onlyPrivate.isPrivate = true
        privateCount = try count(matching: onlyPrivate)
      }
      guard !filter.genres.isEmpty else { return (privateBooks: privateCount, guessedGenres: 0) }

      let matchingCount = try count(matching: filter)
      let shownCount = try view.count(matching: filter)
      return (privateBooks: privateCount, guessedGenres: matchingCount - privateCount - shownCount)
    }
  }
}

extension ExportRequest {
  /// A site and Markdown are always for others. Any other format is with `--public`, `--list` or `--by`.
  package var isForOthers: Bool {
    switch format {
    case .html, .markdown: true
    case .json, .jsonl, .csv, .goodreads, .obsidian, .bibtex, .cslJSON:
      isPublic || filter.list != nil || grouping != nil
    }
  }
}
