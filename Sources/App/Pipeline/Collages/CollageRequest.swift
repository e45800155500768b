import Books
import Collage

/// Which collages to make, and how.
package struct CollageRequest: Sendable {
  package var filter: Filter = Filter()
  /// One picture a group; with none, one picture of all the books that match.
  package var grouping: Grouping? = .tag
  /// In place of the title that follows from the group or the filter.
  package var title: String?
  package var subtitle: String?
  package var handle: String?
  /// A group of fewer books gets no picture.
  package var fewestBooks: Int = 1
  package var format: PictureFormat = .png
  package var options: CollageOptions = CollageOptions()

  package init() {}
}

extension CollageRequest {
  /// A year in books runs from January to December unless the user has chosen an order.
  var effectiveFilter: Filter {
    var filter = filter
    if isDated { filter.sort = .read }
    // "My top seven" must be the best seven, not the first seven by title.
    if options.layout == .ranked, !hasOwnOrder, filter.limit != nil { filter.sort = .rating }
    return filter
  }

  var effectiveOptions: CollageOptions {
    var options = options
    if hasOwnOrder, options.order == .best { options.order = .given }
    if isDated, options.order == .best { options.order = .dated }
    options.booksPerPage = options.booksPerPage ?? filter.limit
    return options
  }

  private var hasOwnOrder: Bool {
    filter.sort != nil || filter.reverse || filter.list != nil || grouping == .list || isBySeries
  }

  var isBySeries: Bool { grouping == .series || filter.order == .series }

  private var isByDate: Bool { filter.readIn != nil || grouping == .year || grouping == .month }

  private var isDated: Bool { isByDate && !hasOwnOrder && filter.limit == nil }

  /// `group` is nil for the picture of all the books that match.
  func caption(group: String?, of books: [CollageBook]) -> Caption {
    let own = period(ofGroup: group, books)
    let period = own.map { own in filter.readIn.map(own.overlap) ?? own } ?? filter.readIn
    let readIn = period.map { "read in \($0.label)" }
    let name = own == nil ? group : nil
    var caption: Caption
    if let title {
      caption = Caption(title: title, detail: Self.words(filter.ratingWords, readIn, name.map { "· " + $0 }))
    } else if let name = name ?? books.soleSeries(matching: filter.series) ?? subject {
      let isStatus = group == nil ? name == filter.status?.rawValue : grouping == .status
      caption = Caption(name: name, detail: Self.words(name == filter.ratingTitle ? nil : filter.ratingWords, readIn))
      if isStatus, let status = Status(rawValue: name) { caption.heading = status.pictureTitle }
      if let author = filter.author, name == author, let full = books.soleAuthor(matching: author) {
        caption.heading = full
      }
    } else {
      caption = Caption(title: period.map { $0.year == nil ? $0.label : "\($0.label) in Books" } ?? "My Library")
      if let year = period?.year { caption.heading = "\(year) \(period?.isUnderWay == true ? "so far" : "in books")" }
      caption.isGeneral = true
    }
    // A year's picture in a folder is known by the year alone.
    if title == nil, grouping == .year, let group { caption.title = group }
    caption.isSearch = title == nil && name == nil && subject != nil && subject == filter.search
    (caption.period, caption.subtitle, caption.handle) = (period, subtitle, handle)
    caption.isRanking = (filter.list != nil || grouping == .list) && filter.sort == nil && !filter.reverse
    return caption
  }

  /// Nil also for a year of publication, which `--by year` gives where no book has been finished.
  private func period(ofGroup group: String?, _ books: [CollageBook]) -> Period? {
    guard grouping == .year || grouping == .month, books.contains(where: { !$0.finishes.isEmpty }) else { return nil }
    return group.flatMap { Period($0) }
  }

  /// What the filter asks for, in a word or two.
  private var subject: String? {
    let labels = filter.tags + filter.genres.filter { $0.caseFolded != "all" }
    if !labels.isEmpty { return labels.joined(separator: " & ") }
    let choices = [
      filter.series, filter.isNextInSeries ? "Next in my series" : nil, filter.list, filter.author,
      filter.favorite ? "Favourites" : nil, filter.search, filter.ratingTitle,
      isByDate ? nil : filter.status?.rawValue,
    ]
    return choices.compactMap { $0 }.first
  }

  private static func words(_ parts: String?...) -> String? {
    let known = parts.compactMap { $0 }
    return known.isEmpty ? nil : known.joined(separator: " ")
  }
}
