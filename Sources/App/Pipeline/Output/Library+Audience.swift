import Books
import Exporters

/// The one place that decides whom each output is for.
extension Library {
  /// Pictures are always for others.
  func view(forPicturesOf filter: Filter) throws -> LibraryView { try viewForOthers(filter, seesNotes: false) }

  func view(for request: ExportRequest) throws -> LibraryView {
    guard request.isForOthers else {
      // A vault of notes is often synced or published, so even the reader's own has private notes only on request.
      return LibraryView(self, for: .reader(seesNotes: request.format != .obsidian || request.includesNotes))
    }
    return try viewForOthers(request.filter, seesNotes: request.includesNotes)
  }

  /// To ask for private books by a tag or a filter is to let them in.
  func viewForOthers(_ filter: Filter, seesNotes: Bool) throws -> LibraryView {
    let namesPrivateTag = try filter.tags.contains(where: catalog.tagRules().isPrivate)
    let seesPrivateBooks = filter.includesPrivate || filter.isPrivate || namesPrivateTag
    let audience = Audience.others(seesPrivateBooks: seesPrivateBooks, seesNotes: seesNotes)
    return LibraryView(self, for: audience, excludedTags: filter.excludedTags)
  }

  /// How many of the books that match are in no output for others.
  package func countLeftOut(matching filter: Filter) throws -> (privateBooks: Int, guessedGenres: Int) {
    try reading {
      let view = try view(forPicturesOf: filter)
      var hidden = filter
      hidden.isPrivate = true
      let privateBooks = view.audience.seesPrivateBooks ? 0 : try count(matching: hidden)
      guard !filter.genres.isEmpty else { return (privateBooks, 0) }
      return (privateBooks, try count(matching: filter) - privateBooks - view.count(matching: filter))
    }
  }
}

extension ExportRequest {
  package var isForOthers: Bool {
    switch format {
    case .html, .markdown: true
    case .json, .jsonl, .csv, .goodreads, .obsidian, .bibtex, .cslJSON:
      isPublic || filter.list != nil || grouping != nil
    }
  }
}
