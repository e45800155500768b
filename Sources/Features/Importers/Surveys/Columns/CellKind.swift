import Books

/// What the cells of a column look like, whatever its heading says.
enum CellKind: Equatable {
  case empty
  case yesOrNo
  case statuses
  case isbns
  case dates
  /// Names of months, or dates such as "Jan 5".
  case datesWithoutYears
  case numbers
  /// Two to four capitalized words for each person, and many different ones.
  case names
  case text

  /// The share of a column's cells that must be of one kind. The rest may be slips or remarks.
  private static let usualShare: Double = 0.8

  /// `texts` are the cells that are not empty.
  init(of texts: [String]) {
    func mostAre(_ test: (String) -> Bool) -> Bool { texts.has(share: Self.usualShare, where: test) }

    if texts.isEmpty {
      self = .empty
    } else if mostAre({ $0.flag != nil }) {
      self = .yesOrNo
    } else if mostAre({ Shelf($0).status != nil || Shelf.isPause($0) }) {
      self = .statuses
    } else if mostAre(Self.isISBN) {
      self = .isbns
    } else if mostAre(Self.isDate) {
      self = .dates
    } else if mostAre({ LooseNumber.decimal($0) != nil }) {
      self = .numbers
    } else if mostAre(Self.isDateWithoutYear) {
      self = .datesWithoutYears
    } else if mostAre(\.looksLikeNames), 3 * Set(texts).count > texts.count {
      self = .names
    } else {
      self = .text
    }
  }

  /// Whether the cells could be titles.
  var isText: Bool { self == .text || self == .names }

  private static func isISBN(_ text: String) -> Bool {
    text.utf8.count >= "0141439580".utf8.count && ISBN(text) != nil
  }

  /// A number of five digits is more often an id than a spreadsheet's count of days.
  private static func isDate(_ text: String) -> Bool {
    guard !(text.isDigits && text.utf8.count == 5) else { return false }
    return ColumnDates([text]).areDates
  }

  private static func isDateWithoutYear(_ text: String) -> Bool {
    YearlessDates.lacksYear(Cell(column: .date, heading: "", text: text))
  }
}

extension String {
  /// Whether the text is like "Jane Austen", "Austen, J." or "Ann Lee and Bo van Dam", and unlike "Penguin Books".
  var looksLikeNames: Bool {
    let longestCredits = 200
    guard utf8.count <= longestCredits, !contains(where: \.isNumber) else { return false }
    guard Self.wordsOfNoPerson.isDisjoint(with: folded.pieces(between: " ")) else { return false }

    let people = Credits(tidied).people
    return !people.isEmpty && people.allSatisfy { $0.name.isShapedLikeName }
  }

  /// The two parts of "Emma by Jane Austen". Nil unless the text ends in "by" and a name.
  var titleAndAuthor: (title: String, author: String)? {
    guard includes(" by "), let mark = ranges(of: " by ").last else { return nil }
    let title = String(self[..<mark.lowerBound]).stripped
    let author = String(self[mark.upperBound...]).stripped
    guard author.looksLikeNames else { return nil }
    return (title.hasSuffix(",") ? String(title.dropLast()) : title, author)
  }

  /// It also starts with a common given name or an initial, which "Book Club" does not.
  var isPlainlyName: Bool {
    guard let firstWord = pieces(between: " .").first else { return false }
    return GivenNames.areAll(firstWord) && looksLikeNames
  }

  private var isShapedLikeName: Bool {
    let words = pieces(between: " ")
    guard (2...4).contains(words.count), let first = words.first?.first, let last = words.last?.first else {
      return false
    }
    return first.isUppercase && last.isUppercase
  }

  /// Words of titles, publishers, genres and places, folded.
  private static let wordsOfNoPerson: Set<String> = wordSet(
    """
    the of in on to for from is my books book press publishing publishers publications house verlag editions editorial
    editora library classics series fiction fantasy science history edition room shelf box office store states kingdom
    """)
}
