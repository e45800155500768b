import Books

/// The shelves of one grouping in a gallery.
///
/// A shelf is a group of books with a page of its own, such as `tags/gothic.html`. A gallery has a section for the
/// grouping that was asked for, and also for years and for series.
struct GallerySection {
  let grouping: Grouping
  let groups: [BookGroup]

  /// `ids` are the gallery's books, which `filter` has chosen.
  static func all(askedFor: Grouping, of ids: [Int], filter: Filter, in view: LibraryView) throws -> [GallerySection] {
    let groupings = [askedFor, .year, .series].withoutRepeats(by: \.self)
    return try groupings.map { grouping in
      try GallerySection(grouping, isAskedFor: grouping == askedFor, of: ids, filter: filter, in: view)
    }
  }

  /// A section that was not asked for takes only the books and the period from the filter.
  private init(_ grouping: Grouping, isAskedFor: Bool, of ids: [Int], filter: Filter, in view: LibraryView) throws {
    self.grouping = grouping

    var shelfFilter = isAskedFor ? filter : Filter()
    shelfFilter.readIn = filter.readIn
    // A limit applies to the gallery as a whole, so that no shelf links to a book without a page.
    let hasAllBooks = filter == Filter()
    shelfFilter.among = hasAllBooks ? nil : ids
    shelfFilter.limit = nil

    let isByPublication = try grouping == .year && view.groupsByPublication(matching: shelfFilter)
    if isByPublication, !isAskedFor {
      groups = []
      return
    }

    if grouping == .year, !isByPublication, shelfFilter.sort == nil {
      shelfFilter.sort = .read
    }
    groups = try view.groups(by: grouping, matching: shelfFilter)
  }

  func path(of group: BookGroup) -> String { "\(grouping.plural)/\(group.fileStem).html" }
}

extension [GallerySection] {
  /// The pages of the shelves that each book is on, by the book's id.
  var pathsByBook: [Int: [String]] {
    var paths: [Int: [String]] = [:]
    for section in self {
      for group in section.groups {
        let path = section.path(of: group)
        for id in group.bookIDs {
          paths[id, default: []].append(path)
        }
      }
    }
    return paths
  }
}
