import Books
import Collage

/// How a filter is worded on a picture.
extension Filter {
  static let nextInSeriesTitle: String = "Next in my series"
  static let favoritesTitle: String = "Favourites"

  /// What was asked for, as in "Fantasy · Five-star reads". `books` are those that match.
  ///
  /// What was left out, as with `--not-tag`, may be private, and is not named.
  func wording(of books: [CollageBook]) -> String {
    var labels = tags + genresOtherThanAll
    if let list { labels.append(list) }
    var parts = labels.map { Caption(name: $0).heading }
    if !anyTags.isEmpty { parts.append(anyTags.map { Caption(name: $0).heading }.joined(separator: " or ")) }

    if let series { parts.append(books.soleSeries(matching: series) ?? series) }
    if isNextInSeries { parts.append(Self.nextInSeriesTitle) }
    parts += extras.map(\.description)
    if !gaps.isEmpty { parts.append("With no " + gaps.map(\.rawValue).joined(separator: " or ")) }
    if let author { parts.append(books.soleAuthor(matching: author) ?? author) }
    if favorite { parts.append(Self.favoritesTitle) }
    if let ratingTitle { parts.append(ratingTitle) }
    if let status, status != .read { parts.append(status.pictureTitle) }
    if let search { parts.append("“\(search)”") }
    if limit != nil || source != nil || !problems.isEmpty { parts.append("A selection") }
    return parts.joined(separator: " · ")
  }

  /// The genre All stands for every book, and so says nothing about a picture.
  var genresOtherThanAll: [String] { genres.filter { !Labels.isGenreAll($0) } }

  /// The minimum rating as a picture's title: "Four stars and up".
  var ratingTitle: String? {
    guard let minimumRating else { return nil }
    switch minimumRating.hundredths {
    case 100: return "One star and up"
    case 200: return "Two stars and up"
    case 300: return "Three stars and up"
    case 400: return "Four stars and up"
    case 500: return "Five-star reads"
    default: return "\(minimumRating) stars and up"
    }
  }

  /// The minimum rating as words that follow a count of books: "rated 4 and up".
  var ratingWords: String? {
    guard let minimumRating else { return nil }
    if minimumRating.hundredths == 500 { return "with five stars" }
    return "rated \(minimumRating) and up"
  }
}

extension Status {
  /// The heading of a picture of the books that have this status.
  var pictureTitle: String {
    switch self {
    case .toRead: "My to-read pile"
    case .reading: "Reading now"
    case .read: "Books I've read"
    case .abandoned: "Did not finish"
    }
  }
}

extension [CollageBook] {
  var hasFinishedBook: Bool { contains { !$0.finishes.isEmpty } }

  /// The whole name that the words of `--series` stand for: that of a series named just so, or of the only one that
  /// fits.
  func soleSeries(matching words: String?) -> String? {
    guard let words else { return nil }
    let fitting = Self.names(flatMap(\.allSeries).map(\.name), containing: words)

    if let exact = fitting.sorted().first(where: { $0.caseFolded == words.caseFolded }) { return exact }
    return fitting.count == 1 ? fitting.first : nil
  }

  /// The whole name that the words of `--author` stand for, if only one of the books' authors fits.
  func soleAuthor(matching words: String) -> String? {
    let fitting = Self.names(flatMap(\.authors), containing: words)
    return fitting.count == 1 ? fitting.first : nil
  }

  /// The different names that contain each of the words.
  private static func names(_ names: [String], containing words: String) -> Set<String> {
    let wanted = words.folded.split(separator: " ")
    return Set(names).filter { name in
      let folded = name.folded
      return wanted.allSatisfy { word in folded.contains(word) }
    }
  }
}
