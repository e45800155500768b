import Books
import Collage
import Exporters
import Platform

/// All that a year's cards are made from, besides their books. The manifest keeps it, so that they can be painted again.
///
/// As text it is `2026 story plum 30 k3x9qa7b2m4c Fantasy`, with a dash for each choice that was not made. It has only
/// what the cards themselves show, and nothing of a filter that leaves books out.
struct CardRecipe: Hashable, Sendable {
  let year: Period
  var isPortrait: Bool = false
  var theme: Theme?
  var goal: Int?
  var pick: BookKey?
  /// What was chosen, such as "Fantasy", if these are not all the year's books.
  var subject: String?

  var text: String {
    let choices = [theme?.name, goal?.description, pick?.text].map { $0 ?? "-" }
    return (["\(year)", isPortrait ? "portrait" : "story"] + choices + [subject ?? ""]).joined(separator: " ")
  }

  /// The cards of some of the books never replace those of the whole year.
  func fileName(of card: YearCard) -> String {
    let part = subject.map { "-" + FileName.stem(for: $0.caseFolded) } ?? ""
    return "\(year)\(part)-\(card.number)-\(card.rawValue)\(isPortrait ? "-portrait" : "").png"
  }

  func card(named name: String) -> YearCard? { YearCard.allCases.first { fileName(of: $0) == name } }
}

extension CardRecipe {
  init?(_ text: String) {
    let words = text.unicodeScalars.split(separator: " ", maxSplits: 5, omittingEmptySubsequences: false).map(
      String.init)
    guard words.count == 6, let year = Period(words[0]) else { return nil }
    self.init(
      year: year, isPortrait: words[1] == "portrait", theme: Theme.all.first { $0.name == words[2] },
      goal: Int(words[3]), pick: BookKey(text: words[4]), subject: words[5].isEmpty ? nil : words[5])
  }

  /// For a card that no manifest lists. Its subject cannot be told from its name, so `card(named:)` will not know it.
  init?(fileName: String) {
    guard let year = Period(String(fileName.prefix(while: \.isNumber))) else { return nil }
    self.init(year: year, isPortrait: fileName.hasSuffix("-portrait.png"))
  }
}
