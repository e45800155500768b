import Books
import Collage

/// The words on a collage. Its title is the first of these that there is:
///
/// 1. The reader's `--title`.
/// 2. The name of its group, unless that is a period: "Fantasy".
/// 3. What the filter asks for: "Favourites" for `--favorite`.
/// 4. A general one: "2026 in Books", or "My Library".
extension CollageRequest {
  /// `group` is nil for the picture of all the books that match.
  func caption(group: String?, of books: [CollageBook]) -> Caption {
    let groupPeriod = period(ofGroup: group, books)
    let groupName = groupPeriod == nil ? group : nil
    let period = shownPeriod(groupPeriod: groupPeriod)

    var caption: Caption
    if let title {
      caption = titledCaption(title, groupName: groupName, period: period)
    } else {
      if let name = groupName ?? books.soleSeries(matching: filter.series) ?? subject {
        caption = namedCaption(name, isOfGroup: group != nil, books: books, period: period)
      } else {
        caption = Self.generalCaption(period: period)
      }

      // A year's picture in a folder is known by the year alone.
      if grouping == .year, let group {
        caption.title = group
      }
      caption.isSearch = groupName == nil && isSubjectTheSearch
    }

    caption.period = period
    caption.subtitle = subtitle
    caption.handle = handle
    caption.isRanking = isOfReadingList && !isSortedByOption
    return caption
  }

  // MARK: The three kinds of caption

  /// Under the reader's title, the group's name moves to the detail, as in "read in 2026 · Fantasy".
  private func titledCaption(_ title: String, groupName: String?, period: Period?) -> Caption {
    var details = [filter.ratingWords, Self.readInWords(period)]
    if let groupName {
      details.append("· " + groupName)
    }
    return Caption(title: title, detail: Self.joined(details))
  }

  /// A caption that is named after the group, or after what the filter asks for.
  private func namedCaption(_ name: String, isOfGroup: Bool, books: [CollageBook], period: Period?) -> Caption {
    // "Five-star reads" needs no "with five stars".
    let ratingWords = name == filter.ratingTitle ? nil : filter.ratingWords
    var caption = Caption(name: name, detail: Self.joined([ratingWords, Self.readInWords(period)]))

    // A tag may be called "read" too, so the name alone does not make it a status.
    let isStatus = if isOfGroup { grouping == .status } else { name == filter.status?.rawValue }
    if isStatus, let status = Status(rawValue: name) {
      caption.heading = status.pictureTitle
    }

    // `--author austen` is headed "Jane Austen".
    if let author = filter.author, name == author, let fullName = books.soleAuthor(matching: author) {
      caption.heading = fullName
    }
    return caption
  }

  private static func generalCaption(period: Period?) -> Caption {
    var caption: Caption
    if let period, let year = period.year {
      caption = Caption(title: "\(period.label) in Books")
      caption.heading = period.isUnderWay ? "\(year) so far" : "\(year) in books"
    } else {
      caption = Caption(title: period?.label ?? "My Library")
    }
    caption.hasDefaultTitle = true
    return caption
  }

  // MARK: The period

  /// The year or month of reading that a group stands for.
  ///
  /// It is nil for a year of publication, which `--by year` gives where no book has been finished.
  private func period(ofGroup group: String?, _ books: [CollageBook]) -> Period? {
    guard let group, isGroupedByPeriod, books.hasFinishedBook else { return nil }
    return Period(group)
  }

  /// When the picture's books were read: within both the group's period and that of `--read-in`.
  private func shownPeriod(groupPeriod: Period?) -> Period? {
    guard let groupPeriod else { return filter.readIn }
    guard let readIn = filter.readIn else { return groupPeriod }
    return groupPeriod.overlap(with: readIn)
  }

  private static func readInWords(_ period: Period?) -> String? {
    guard let period else { return nil }
    return "read in \(period.label)"
  }

  // MARK: The subject

  /// What the filter asks for, in a word or two. Of several conditions, the first in this order is named.
  private var subject: String? {
    let labels = filter.tags + filter.genresOtherThanAll
    if !labels.isEmpty { return labels.joined(separator: " & ") }
    if !filter.anyTags.isEmpty { return filter.anyTags.joined(separator: " & ") }
    if let series = filter.series { return series }
    if filter.isNextInSeries { return Filter.nextInSeriesTitle }
    if let list = filter.list { return list }
    if let author = filter.author { return author }
    if filter.favorite { return Filter.favoritesTitle }
    if let search = filter.search { return search }
    if let ratingTitle = filter.ratingTitle { return ratingTitle }

    // A period makes a better title than a status.
    if isOfPeriod { return nil }
    return filter.status?.rawValue
  }

  private var isSubjectTheSearch: Bool {
    guard let subject else { return false }
    return subject == filter.search
  }

  /// Joins the parts that are there with spaces. Returns nil if there are none.
  private static func joined(_ parts: [String?]) -> String? {
    let present = parts.compactMap { $0 }
    return present.isEmpty ? nil : present.joined(separator: " ")
  }
}
