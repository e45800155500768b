import Books
import Pipeline
import Platform
import Reconcile

/// Shows doubtful pairs side by side, and on a terminal takes the reader's answer to each.
struct DoubtReview {
  let doubts: [DedupeSummary.Doubt]
  let library: Library
  let context: Context

  /// Two books, by their ids.
  private struct Pair {
    let one: Int
    let other: Int
  }

  /// One row of the comparison, for one of the two books.
  private struct Row {
    let name: String
    let value: String
    /// Title and author say which book this is about, so they are shown even where they agree.
    var isAlwaysShown: Bool = false
  }

  private static let narrowestSide: Int = 16
  /// The width of the longest row name, and of the gaps between the three columns.
  private static let marginWidth: Int = 13
  private static let mostValuesShown: Int = 3

  /// Shows every pair, and asks nothing.
  func list() throws {
    guard !doubts.isEmpty else {
      context.print("No doubtful pairs.")
      return
    }
    let books = try library.booksByID(doubts.flatMap { [$0.left, $0.right] })
    for (index, doubt) in doubts.enumerated() {
      guard let left = books[doubt.left], let right = books[doubt.right] else { continue }
      show(doubtAt: index, left, right)
    }
    context.print("\n`shelfie merge BOOK BOOK` joins a pair. On a terminal, `shelfie dedupe --review` asks about each.")
  }

  /// Asks about each pair. Each answer is saved at once, so stopping loses none.
  func ask() throws {
    guard !doubts.isEmpty else {
      context.print("No doubtful pairs.")
      return
    }
    let question: Text = "The same book? \("y", .bold)es, \("n", .bold)o, \("s", .bold)kip, \("q", .bold)uit:"
    var merged = 0
    var remaining = doubts.count
    var keptApart: [Pair] = []

    asking: for (index, doubt) in doubts.enumerated() {
      guard let (one, other) = try undecidedBooks(of: doubt, keptApart: keptApart) else {
        remaining -= 1
        continue
      }
      show(doubtAt: index, one, other)
      switch context.askKey(question, among: "ynsq") {
      case "y":
        try Merger(library).merge([one, other])
        merged += 1
        remaining -= 1
      case "n":
        try Merger(library).keepApart(one, other)
        keptApart.append(Pair(one: one.id, other: other.id))
        remaining -= 1
      case "s": continue
      default: break asking
      }
    }

    let apart = keptApart.count.grouped
    context.print("\nMerged \(merged.counting("pair")), kept \(apart) apart and left \(remaining.grouped) for later.")
    if merged + keptApart.count > 0 { context.hint("`shelfie undo` takes back the last answer.") }
  }

  /// The two books of a doubt after the merges so far, or nil if earlier answers have decided this pair too.
  private func undecidedBooks(of doubt: DedupeSummary.Doubt, keptApart: [Pair]) throws -> (Book, Book)? {
    guard let one = try library.currentBook(doubt.left), let other = try library.currentBook(doubt.right) else {
      return nil
    }
    guard one.id != other.id else { return nil }

    for pair in keptApart {
      let currentIDs: Set = [try library.currentBook(pair.one)?.id, try library.currentBook(pair.other)?.id]
      if currentIDs == [one.id, other.id] { return nil }
    }
    return (one, other)
  }

  private func show(doubtAt index: Int, _ left: Book, _ right: Book) {
    let position = "\(index + 1) of \(doubts.count):"
    context.print("\n\(position, .bold) \(doubts[index].reason.explanation)")

    var table = Table([
      .init(),
      .init("Book \(left.id)", shrinksTo: Self.narrowestSide),
      .init("Book \(right.id)", shrinksTo: Self.narrowestSide),
    ])
    for (leftRow, rightRow) in zip(Self.rows(of: left), Self.rows(of: right)) {
      let differs = leftRow.value != rightRow.value
      guard differs || leftRow.isAlwaysShown else { continue }

      let style: Text.Style = differs ? .yellow : .plain
      let leftLines = lines(of: leftRow.value)
      let rightLines = lines(of: rightRow.value)
      for line in 0..<max(leftLines.count, rightLines.count) {
        let name = line == 0 ? leftRow.name : ""
        let leftPart = leftLines.dropFirst(line).first ?? ""
        let rightPart = rightLines.dropFirst(line).first ?? ""
        table.add([Text(name, .dim), Text(leftPart, style), Text(rightPart, style)])
      }
    }
    context.print(table)
  }

  /// Titles often differ only at their ends, so values are wrapped rather than cut.
  private func lines(of value: String) -> [String] {
    guard !value.isEmpty else { return ["-"] }
    guard let width = context.output.terminal.width else { return value.wrapped(to: .max) }
    return value.wrapped(to: max((width - Self.marginWidth) / 2, Self.narrowestSide))
  }

  private static func rows(of book: Book) -> [Row] {
    [
      Row(name: "Title", value: book.displayTitle, isAlwaysShown: true),
      Row(name: "Author", value: firstFew(book.contributors.map(\.description)), isAlwaysShown: true),
      Row(name: "Series", value: book.text(of: .series) ?? ""),
      Row(name: "Year", value: book.year?.description ?? ""),
      Row(name: "ISBN", value: firstFew(book.editions.compactMap(\.isbn?.description))),
      Row(name: "Publisher", value: firstFew(book.editions.compactMap(\.publisher))),
      Row(name: "Pages", value: firstFew(book.editions.compactMap(\.pages?.description))),
      Row(name: "Language", value: firstFew(book.editions.compactMap(\.language))),
      Row(name: "Status", value: book.status?.rawValue ?? ""),
      Row(name: "Rating", value: book.rating?.description ?? ""),
      Row(name: "Records", value: firstFew(book.sources.map(\.description))),
    ]
  }

  private static func firstFew(_ values: [String]) -> String {
    let distinct = values.withoutRepeats { $0 }
    let shown = distinct.prefix(mostValuesShown).joined(separator: "; ")
    return distinct.count > mostValuesShown ? shown + "; …" : shown
  }
}
