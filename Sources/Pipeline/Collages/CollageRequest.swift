import Books
import Collage

/// Which collages to make, and how.
package struct CollageRequest: Sendable {
  package var filter: Filter = Filter()
  /// One picture a group; with none, one picture of all the books that match.
  package var grouping: Grouping? = .tag
  /// In place of the title that follows from the group or the filter.
  package var title: String?
  package var format: PictureFormat = .png
  package var options: CollageOptions = CollageOptions()

  package init() {}
}

extension CollageRequest {
  /// A year in books runs from January to December unless the user has chosen an order.
  var effectiveFilter: Filter {
    var filter = filter
    if filter.readIn != nil || grouping == .year, !hasOwnOrder, filter.limit == nil { filter.sort = .read }
    return filter
  }

  var effectiveOptions: CollageOptions {
    var options = options
    if hasOwnOrder, options.order == .best { options.order = .given }
    options.booksPerPage = options.booksPerPage ?? filter.limit
    return options
  }

  private var hasOwnOrder: Bool { filter.sort != nil || filter.reverse || filter.list != nil || grouping == .list }

  /// `group` is nil for the picture of all the books that match.
  func caption(group: String?) -> Caption {
    let readIn = filter.readIn.flatMap { grouping == .year ? nil : "read in \($0.label)" }
    if let title {
      let details = [readIn, group.map { "· " + $0 }].compactMap { $0 }
      return Caption(title: title, detail: details.isEmpty ? nil : details.joined(separator: " "))
    }
    if let name = group ?? subject { return Caption(name: name, detail: readIn) }
    return Caption(title: filter.readIn.map { "\($0) in Books" } ?? "My Library")
  }

  /// What the filter asks for, in a word or two.
  private var subject: String? {
    let labels = filter.tags + filter.genres.filter { $0.caseFolded != "all" }
    if !labels.isEmpty { return labels.joined(separator: " & ") }
    return filter.list ?? filter.author ?? (filter.favorite ? "Favourites" : nil)
      ?? (filter.readIn == nil ? filter.status?.rawValue : nil) ?? filter.search
  }
}
