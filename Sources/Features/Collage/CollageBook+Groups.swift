import Books

/// What decides which of two books is the better one to show: how much the reader likes it (its merit), then a real
/// cover, then the later reading.
private struct Rank: Comparable {
  let merit: Int
  let hasRealCover: Bool
  let lastFinish: Int32

  init(_ book: CollageBook) {
    merit = book.merit
    hasRealCover = book.hasRealCover
    lastFinish = book.finishes.last?.packed ?? 0
  }

  static func < (one: Rank, other: Rank) -> Bool {
    if one.merit != other.merit { return one.merit < other.merit }
    if one.hasRealCover != other.hasRealCover { return other.hasRealCover }
    return one.lastFinish < other.lastFinish
  }
}

extension [CollageBook] {
  /// The indices, highest merit first. Among equals a real cover comes first, and then the book read last.
  var ranking: [Int] {
    let ranks = map(Rank.init)
    return indices.sorted { ranks[$0] > ranks[$1] }
  }

  var bestFirst: [CollageBook] { ranking.map { self[$0] } }

  /// The books, adjusted to share a picture. Those of a series get one design of generated cover, and no two different
  /// titles are shortened to the same words, as "Star Wars: Thrawn" and "Star Wars: Lost Stars" would be.
  var shownTogether: [CollageBook] {
    let shortTitles = map { book in
      let hasColon = book.title.utf8.contains(UInt8(ascii: ":"))
      return hasColon ? book.titleParts.main : book.title
    }
    let ambiguous = ambiguousTitles(among: shortTitles)
    let seriesGenres = commonestGenreBySeries

    return zip(self, shortTitles).map { book, shortTitle in
      var book = book
      book.needsSubtitle = ambiguous.contains(shortTitle)
      if let series = book.series, let genre = seriesGenres[series.name] {
        book.coverGenre = genre
      }
      return book
    }
  }

  /// Those of the books' short titles that stand for more than one full title.
  private func ambiguousTitles(among shortTitles: [String]) -> Set<String> {
    var fullTitles = [String: String](minimumCapacity: count)
    var ambiguous: Set<String> = []
    for (book, shortTitle) in zip(self, shortTitles) {
      if let earlier = fullTitles.updateValue(book.title, forKey: shortTitle), earlier != book.title {
        ambiguous.insert(shortTitle)
      }
    }
    return ambiguous
  }

  /// Of genres that are equally common in a series, the first in the alphabet wins.
  private var commonestGenreBySeries: [String: String] {
    var counts: [String: [String: Int]] = [:]
    for book in self {
      if let series = book.series, let genre = book.coverGenre {
        counts[series.name, default: [:]][genre, default: 0] += 1
      }
    }
    return counts.compactMapValues { genres in
      let commonest = genres.max { one, other in
        if one.value != other.value { return one.value < other.value }
        return one.key > other.key
      }
      return commonest?.key
    }
  }

  /// With the generated covers spread among the real ones, and no two of one design side by side if that can be helped.
  var withCoversMixed: [CollageBook] {
    var real = ArraySlice(filter(\.hasRealCover))
    var generated = ArraySlice(filter { !$0.hasRealCover }.map(GeneratedCover.init))
    let generatedShare = Double(generated.count) / Double(Swift.max(1, count))

    var mixed: [CollageBook] = []
    var previousDesign: GeneratedCover.Design?
    while !generated.isEmpty {
      let generatedSoFar = Double(generated.startIndex)
      let isRealCoverDue = generatedSoFar + 0.5 > generatedShare * Double(mixed.count + 1)
      if isRealCoverDue, let book = real.popFirst() {
        mixed.append(book)
        previousDesign = nil
        continue
      }

      if let different = generated.prefix(8).firstIndex(where: { $0.design != previousDesign }) {
        generated.swapAt(generated.startIndex, different)
      }
      let cover = generated.removeFirst()
      mixed.append(cover.book)
      previousDesign = cover.design
    }
    return mixed + real
  }
}
