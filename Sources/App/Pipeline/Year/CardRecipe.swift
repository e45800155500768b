import Books
import Collage
import Exporters
import Platform

/// All that a year's cards are made from, besides their books. The manifest keeps it, so that they can be painted
/// again.
///
/// As text it is the year, shape, theme, goal, pick, `final`, handle and subject, as in
/// `2026 story plum 30 k3x9qa7b2m4c - %40ann Fantasy`. A dash stands for what was not chosen. It has only what the cards
/// themselves show, and nothing of a filter that leaves books out.
struct CardRecipe: Hashable, Sendable {
  private static let wordCount: Int = 8
  private static let notChosen: String = "-"

  let year: Period
  var isPortrait: Bool = false
  var isFinal: Bool = false
  var handle: String?
  var theme: Theme?
  var goal: Int?
  /// The reader's book of the year.
  var pick: BookKey?
  /// What was chosen, such as "Fantasy", if these are not all the year's books.
  var subject: String?

  var text: String {
    let words: [String] = [
      "\(year)",
      isPortrait ? "portrait" : "story",
      theme?.name ?? Self.notChosen,
      goal?.description ?? Self.notChosen,
      pick?.text ?? Self.notChosen,
      isFinal ? "final" : Self.notChosen,
      handle?.percentEncoded() ?? Self.notChosen,
      subject ?? "",
    ]
    return words.joined(separator: " ")
  }

  /// A name such as `2026-1-opener.png` or `2026-fantasy-1-opener-portrait.png`.
  ///
  /// It has the subject, so that the cards of some of the books never replace those of the whole year.
  func fileName(of card: YearCard) -> String {
    var name = "\(year)"
    if let subject {
      name += "-" + FileName.stem(for: subject.caseFolded)
    }
    name += "-\(card.number)-\(card.rawValue)"
    if isPortrait {
      name += "-portrait"
    }
    return name + ".png"
  }

  /// The card for which `fileName(of:)` gives this name.
  func card(named name: String) -> YearCard? { YearCard.allCases.first { fileName(of: $0) == name } }
}

extension CardRecipe {
  /// Reads what `text` wrote.
  init?(_ text: String) {
    // The subject comes last, and may be empty or have spaces.
    let pieces = text.unicodeScalars.split(
      separator: " ", maxSplits: Self.wordCount - 1, omittingEmptySubsequences: false)
    let words = pieces.map(String.init)
    guard words.count == Self.wordCount, let year = Period(words[0]) else { return nil }

    self.init(year: year)
    isPortrait = words[1] == "portrait"
    theme = Theme.all.first { $0.name == words[2] }
    goal = Int(words[3])
    pick = BookKey(text: words[4])
    isFinal = words[5] == "final"
    handle = words[6] == Self.notChosen ? nil : words[6].percentDecoded
    subject = words[7].isEmpty ? nil : words[7]
  }

  /// Reads the year and the shape from the name of a card that no manifest lists.
  ///
  /// A subject cannot be recovered from a name, so `card(named:)` does not recognize a card that has one.
  init?(fileName: String) {
    let digits = fileName.prefix(while: \.isNumber)
    guard let year = Period(String(digits)) else { return nil }
    self.init(year: year, isPortrait: fileName.hasSuffix("-portrait.png"))
  }
}
