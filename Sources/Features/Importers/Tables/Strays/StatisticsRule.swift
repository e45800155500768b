import Books

/// A reason to take a row of a table for totals or statistics, rather than for a book.
///
/// The rules are tried in order, and the first that fits is the reason. Most of them look at the row's *label*, which
/// is its title or, if that has no letters, the first cell that has some. A row is *set off* if it follows a blank row
/// or another row of statistics. Since "Best Books" could be a title, the less certain rules ask for that.
///
/// The examples are rows under the header "Title, Author, Pages".
enum StatisticsRule: CaseIterable {
  // In any table but shelfie's own.

  /// A row of a reader's own list that is set off, and has no letters and nothing that names a book: ", , 9120".
  case bareNumbers
  /// A label that starts with a word for a sum, beside nothing but numbers: "Total, , 9120".
  case sum

  // In a reader's own list, for a label beside nothing but numbers.

  /// The author is a number: "Fantasy, 31". Only in a sheet, since a line of text may just lack one of its cells.
  case countBesideLabel
  /// A label of several words, in a table that has authors: "Pages per day, , 25".
  case labelBesideNumbers
  /// The label starts with a quarter of the year: "Q1, , 2300".
  case quarter

  // In a reader's own list, for a row that is set off and has a person as its author.

  /// A label of three words or more, or any label after statistics: "Most read author, Jane Austen".
  case labelBesidePerson

  // In a reader's own list, for a row that is set off and has no person as its author.

  /// A label of statistics: "Longest book, , 1225".
  case label
  /// A remark alone in its row: "Last updated in May", "Key:" or "x = lent out".
  case note
  /// The caption of a small table: "By genre" or "Month, Count".
  case caption
  /// The author is a number: "Fantasy, 31".
  case count
  /// After statistics, a row without a title: ", , about 300".
  case untitled
  /// After statistics, one common word of labels beside nothing but numbers: "March, , 840".
  case wordWithNumbers
  /// After statistics, in a table that has authors, three words or more that start as a sum does: "Total money spent".
  case longSum

  /// Where a row stands.
  struct Context {
    let table: StrayRows.Table
    let followsBlank: Bool
    let followsStatistics: Bool

    var isSetOff: Bool { followsBlank || followsStatistics }
  }

  /// The first rule that fits the row, or nil if the row may be a book.
  static func first(fitting cells: [Cell], title: Cell?, author: Cell?, in context: Context) -> StatisticsRule? {
    guard context.table.width > 1, !context.table.isVerbatim else { return nil }
    // Nearly all rows end here, before any of their words is looked at.
    if !context.isSetOff, hasTitleAndPerson(title: title, author: author) { return nil }

    guard let label = label(in: cells, title: title) else {
      let isBare = context.table.isHomemade && context.isSetOff && !cells.contains(where: \.column.namesBook)
      return isBare ? .bareNumbers : nil
    }

    // A book may be called "Total", and then its ISBN shows that it is one.
    if label.column == .title, cells.contains(where: holdsISBN) { return nil }

    let row = LabelledRow(cells, label: label.text, hasTitle: title != nil, author: author?.text, context: context)
    return rulesInOrder.first(where: row.fits)
  }

  private static let rulesInOrder: [StatisticsRule] = allCases

  private static func hasTitleAndPerson(title: Cell?, author: Cell?) -> Bool {
    guard let title, let author else { return false }
    return author.text.hasLetterOfAnyScript && title.text != author.text
  }

  private static func label(in cells: [Cell], title: Cell?) -> Cell? {
    if let title, title.text.hasLetterOfAnyScript { return title }
    return cells.first(where: \.text.hasLetterOfAnyScript) ?? title
  }

  private static func holdsISBN(_ cell: Cell) -> Bool {
    cell.column != .title && cell.column.namesBook && ISBN(cell.text) != nil
  }
}

/// What the rules ask about a row that has a label.
private struct LabelledRow {
  private let label: String
  private let hasTitle: Bool
  private let author: String?
  private let context: StatisticsRule.Context
  /// The words of the label, folded.
  private let words: [String]
  /// Every word of the label is common in labels, as in "March" or "Books per month".
  private let hasOnlyLabelWords: Bool
  /// The label has only such words, and one of them is about statistics, as "books" is.
  private let isStatisticsLabel: Bool
  /// No cell holds anything but the label.
  private let isLabelAlone: Bool
  /// Every other cell is a number. In a row without a title, columns that feed no field may hold anything.
  private let hasOnlyNumbers: Bool

  init(_ cells: [Cell], label: String, hasTitle: Bool, author: String?, context: StatisticsRule.Context) {
    self.label = label
    self.hasTitle = hasTitle
    self.author = author
    self.context = context

    words = label.folded.pieces(between: " ")
    hasOnlyLabelWords = !words.isEmpty && words.allSatisfy(LabelWords.contains)
    isStatisticsLabel = hasOnlyLabelWords && words.contains(where: LabelWords.statistics.contains)

    let others = cells.filter { $0.text != label }
    isLabelAlone = others.isEmpty
    hasOnlyNumbers = others.allSatisfy { cell in
      LooseNumber.decimal(cell.text) != nil || (!hasTitle && cell.column.group == .extras)
    }
  }

  func fits(_ rule: StatisticsRule) -> Bool {
    switch rule {
    // This rule is for rows without a label.
    case .bareNumbers: false
    case .sum: isSum
    case .countBesideLabel: isNumbersInOwnList && context.table.isSheet && hasNumberAsAuthor
    case .labelBesideNumbers: isNumbersInOwnList && isStatisticsLabel && context.table.hasAuthors && words.count > 1
    case .quarter: isNumbersInOwnList && startsWithQuarter
    case .labelBesidePerson: isSetOffWithPerson && isStatisticsLabel && (context.followsStatistics || words.count > 2)
    case .label: isSetOffWithoutPerson && isStatisticsLabel
    case .note: isSetOffWithoutPerson && isNote
    case .caption: isSetOffWithoutPerson && hasOnlyLabelWords && (author != nil || words.first == "by")
    case .count: isSetOffWithoutPerson && hasNumberAsAuthor
    case .untitled: continuesStatistics && !hasTitle
    case .wordWithNumbers: continuesStatistics && hasOnlyLabelWords && words.count == 1 && isBesideNumbers
    case .longSum: continuesStatistics && context.table.hasAuthors && words.count > 2 && startsWithSum
    }
  }

  // MARK: Where the rules apply

  private var isNumbersInOwnList: Bool { context.table.isHomemade && isBesideNumbers }
  private var isSetOffInOwnList: Bool { context.table.isHomemade && context.isSetOff }
  private var isSetOffWithPerson: Bool { isSetOffInOwnList && hasPersonAsAuthor }
  private var isSetOffWithoutPerson: Bool { isSetOffInOwnList && !hasPersonAsAuthor }
  private var continuesStatistics: Bool { context.followsStatistics && isSetOffWithoutPerson }

  // MARK: What the row holds

  private var isBesideNumbers: Bool { !isLabelAlone && hasOnlyNumbers }

  private var isSum: Bool {
    guard isStatisticsLabel, startsWithSum, hasOnlyNumbers else { return false }
    // Several words alone among the books may be a title.
    return !isLabelAlone || words.count == 1 || context.isSetOff
  }

  private var startsWithSum: Bool {
    guard let first = words.first else { return false }
    return LabelWords.sums.contains(first)
  }

  private var startsWithQuarter: Bool { words.first?.wholeMatch(of: /q[1-4]/) != nil }

  private var isNote: Bool {
    guard isLabelAlone else { return false }
    if label.includes(" = ") || words.starts(with: ["last", "updated"]) { return true }
    return ["key", "legend"].contains(words.joined()) && label.hasSuffix(":")
  }

  private var hasNumberAsAuthor: Bool {
    guard let author else { return false }
    return LooseNumber.decimal(author) != nil
  }

  /// Beside a label such as "Month", an author such as "Count" is no person.
  private var hasPersonAsAuthor: Bool {
    guard let author, author.hasLetterOfAnyScript else { return false }
    guard hasOnlyLabelWords else { return true }
    return !author.folded.pieces(between: " ").allSatisfy(LabelWords.contains)
  }
}

/// The words that labels of statistics are made of, folded.
private enum LabelWords {
  static let sums: Set<String> = wordSet(
    "total totals grand subtotal average summe gesamt insgesamt totale totaal 合計 合计 总计 합계")

  static let statistics: Set<String> = sums.union(
    wordSet(
      """
      averages avg mean median sum count stats statistics summary books pages goal longest shortest most best worst
      favorite favourite statistik durchschnitt schnitt moyenne statistiques promedio media estadisticas
      """))

  /// These are common in labels, but do not make one by themselves.
  private static let others: Set<String> = wordSet(
    """
    book page read reading finished number no of per by for the this in to so far all a day days week month months year
    years time date rating ratings rated stars score length percentage percent author authors genre genres remaining
    left published format status bucher seiten bewertung livres libros paginas de des leidos lus gelesen
    """)

  /// Numbers and the names of months count too.
  static func contains(_ word: String) -> Bool {
    word.isDigits || statistics.contains(word) || others.contains(word) || LooseDate.month(named: word) != nil
  }
}
