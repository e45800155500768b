/// Whether two records are one book, and why.
package enum Verdict: Hashable, Sendable {
  case same(MatchRule)
  case doubtful(DoubtReason)
  case different(Difference)

  private static let ranks: [Verdict: Int] = {
    let mostAlikeFirst = MatchRule.allCases.map(Verdict.same) + DoubtReason.allCases.map(Verdict.doubtful)
    return Dictionary(uniqueKeysWithValues: zip(mostAlikeFirst, 0...))
  }()

  package var isSame: Bool {
    guard case .same = self else { return false }
    return true
  }

  /// Lower is more alike. All that are different share the last rank.
  package var rank: Int { Self.ranks[self] ?? .max }
}

/// Why two records are different books.
package enum Difference: Hashable, Sendable {
  case authors, titles
  /// The titles and authors are alike, but something else tells the two apart.
  case conflict(Conflict)
}

/// A reason to take two records for one book, strongest first. The names are stored in catalogs.
package enum MatchRule: String, CaseIterable, Sendable {
  case sameISBN = "same-isbn"
  case sameEditionID = "same-edition-id"
  case sameWorkID = "same-work-id"
  case sameTitle = "same-title"
  case sameWords = "same-words"
  case similarSubtitle = "similar-subtitle"
  case seriesInTitle = "series-in-title"
  case addedSubtitle = "added-subtitle"
  case sameVolume = "same-volume"
  case sameSubtitle = "same-subtitle"
  case samePrinting = "same-printing"
  case titleOnDevice = "title-on-device"
  case listedISBN = "listed-isbn"

  package var explanation: String {
    switch self {
    case .sameISBN: "the same ISBN"
    case .sameEditionID: "the same id for the edition"
    case .sameWorkID: "the same id for the work"
    case .sameTitle: "the same title and author"
    case .sameWords: "the same author, and the same words in the title"
    case .similarSubtitle: "the same title and author, with nearly the same subtitle"
    case .seriesInTitle: "the same title and author, with the series' name in one title"
    case .addedSubtitle: "the same title and author, with a subtitle on one"
    case .sameVolume: "the same title, volume and author"
    case .sameSubtitle: "the same author and long subtitle, with nearly the same title"
    case .samePrinting: "nearly the same title and author, in the same year"
    case .titleOnDevice: "the same title, on a device that names no author"
    case .listedISBN: "one lists the other's ISBN among its editions"
    }
  }

  package var isByIdentifier: Bool { self == .sameISBN || self == .sameEditionID || self == .sameWorkID }
}

/// Why two records that may be one book are left for the reader to judge, likeliest first.
package enum DoubtReason: String, CaseIterable, Sendable {
  case identifierOnly = "identifier-only"
  case nearSpelling = "near-spelling"
  case severalFit = "several-fit"
  case samePlace = "same-place"
  case missingAuthor = "missing-author"
  case uncertainAuthor = "uncertain-author"
  case differentYears = "different-years"
  case differentLengths = "different-lengths"
  case possibleAdaptation = "possible-adaptation"
  case missingVolume = "missing-volume"
  case differentNumbers = "different-numbers"
  case differentContents = "different-contents"
  case possibleSequel = "possible-sequel"
  case titleAsSubtitle = "title-as-subtitle"
  case longerTitle = "longer-title"
  case differentSubtitles = "different-subtitles"

  /// Whether it is a `Reservation` about two records that match.
  package var isReservation: Bool {
    self == .differentYears || self == .differentLengths || self == .possibleAdaptation
  }

  package var explanation: String {
    switch self {
    case .identifierOnly: "they share an ISBN or id, but their titles differ"
    case .nearSpelling: "the titles differ by a letter"
    case .severalFit: "they match, but one also matches a book that the other cannot be"
    case .samePlace: "the titles differ, but they have the same author and the same number in a series"
    case .differentYears: "the titles match, but the works first appeared in different years"
    case .differentLengths: "the titles match, but one has far more pages"
    case .possibleAdaptation: "the titles match, but the years differ, and one names the other's author only second"
    case .missingAuthor: "the titles match, but an author is missing"
    case .uncertainAuthor: "the titles match, and the authors only in part"
    case .missingVolume: "a volume number is missing"
    case .differentNumbers: "the titles match, but their numbers in the series differ"
    case .differentContents: "one is a selection, a collection or a critical edition"
    case .possibleSequel: "one has a subtitle that could be the name of a sequel"
    case .titleAsSubtitle: "the title of one is the subtitle of the other"
    case .longerTitle: "one title goes on where the other ends"
    case .differentSubtitles: "the subtitles differ"
    }
  }
}
