import Books
import Collage

/// How a filter reads on a picture.
extension Filter {
  /// What was asked for, as in "Fantasy · Five-star reads". What was left out may be private, and is not named.
  /// `books` are those that match.
  func wording(of books: [CollageBook]) -> String {
    let names = (tags + genres.filter { $0.caseFolded != "all" } + [list].compactMap { $0 }).map {
      Caption(name: $0).heading
    }
    let others = [
      series.map { books.soleSeries(matching: $0) ?? $0 }, isNextInSeries ? "Next in my series" : nil,
      extras.isEmpty ? nil : extras.map(\.description).joined(separator: " · "),
      gaps.isEmpty ? nil : "With no " + gaps.map(\.rawValue).joined(separator: " or "),
      author.map { books.soleAuthor(matching: $0) ?? $0 }, favorite ? "Favourites" : nil, ratingTitle,
      status == .read ? nil : status?.pictureTitle, search.map { "“\($0)”" }, limit.map { _ in "A selection" },
    ]
    return (names + others.compactMap { $0 }).joined(separator: " · ")
  }

  var ratingTitle: String? {
    minimumRating.map { rating in
      let word = [100: "One star", 200: "Two stars", 300: "Three stars", 400: "Four stars"][rating.hundredths]
      return rating.hundredths == 500 ? "Five-star reads" : "\(word ?? "\(rating) stars") and up"
    }
  }

  var ratingWords: String? {
    minimumRating.map { $0.hundredths == 500 ? "with five stars" : "rated \($0) and up" }
  }
}

extension Status {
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
  /// The whole name that the words of `--series` stand for, if the books agree on one.
  func soleSeries(matching words: String?) -> String? {
    guard let words else { return nil }
    let (names, wanted) = (Set(flatMap(\.allSeries).map(\.name)), words.folded.split(separator: " "))
    let fitting = names.filter { name in wanted.allSatisfy { name.folded.contains($0) } }
    return fitting.sorted().first { $0.caseFolded == words.caseFolded } ?? (fitting.count == 1 ? fitting.first : nil)
  }

  /// The whole name that the words of `--author` stand for, if the books agree on one.
  func soleAuthor(matching words: String) -> String? {
    let wanted = words.folded.split(separator: " ")
    let names = Set(flatMap(\.authors).filter { name in wanted.allSatisfy { name.folded.contains($0) } })
    return names.count == 1 ? names.first : nil
  }
}
