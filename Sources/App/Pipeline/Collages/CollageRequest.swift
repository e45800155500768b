import Books
import Collage

/// Which collages to make, and how.
///
/// `filter` and `options` hold what the reader typed, and `effectiveFilter` and `effectiveOptions` add what follows
/// from it. `--read-in 2026` puts the books in the order in which they were read, for example, unless `--sort` is given
/// too.
package struct CollageRequest: Sendable {
  package var filter: Filter = Filter()
  /// Makes one picture for each group. With none, there is one picture of all the books that match.
  package var grouping: Grouping? = .tag
  /// Replaces the title that follows from the group or the filter.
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
  var effectiveFilter: Filter {
    var filter = filter
    if isChronological {
      filter.sort = .read
    }
    // "My top seven" must be the best seven, not the first seven by title.
    if options.layout == .ranked, !hasOwnOrder, filter.limit != nil {
      filter.sort = .rating
    }
    return filter
  }

  var effectiveOptions: CollageOptions {
    var options = options
    if options.order == .best {
      if hasOwnOrder {
        options.order = .given
      } else if isChronological {
        options.order = .dated
      }
    }
    if options.booksPerPage == nil {
      options.booksPerPage = filter.limit
    }
    return options
  }

  var isBySeries: Bool { grouping == .series || filter.order == .series }
  var isOfReadingList: Bool { filter.list != nil || grouping == .list }
  var isGroupedByPeriod: Bool { grouping == .year || grouping == .month }

  /// Whether each picture shows the books of some period.
  var isOfPeriod: Bool { filter.readIn != nil || isGroupedByPeriod }

  /// Whether the reader gave `--sort` or `--reverse`.
  var isSortedByOption: Bool { filter.sort != nil || filter.reverse }

  /// Whether the books come in an order that the picture should keep.
  private var hasOwnOrder: Bool { isSortedByOption || isOfReadingList || isBySeries }

  /// A year in books runs from January to December, unless it has another order or is only a selection.
  private var isChronological: Bool { isOfPeriod && !hasOwnOrder && filter.limit == nil }
}
