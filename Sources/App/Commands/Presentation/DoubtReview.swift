import Books
import Pipeline
import Platform
import Reconcile

/// Shows doubtful pairs side by side, and on a terminal takes the reader's answer to each.
struct DoubtReview {
  let doubts: [DedupeSummary.Doubt]
  let library: Library
  let context: Context

  func list() throws {
    guard !doubts.isEmpty else { return context.print("No doubtful pairs.") }
    let books = try library.booksByID(doubts.flatMap { [$0.left, $0.right] })
    for (index, doubt) in doubts.enumerated() {
      if let left = books[doubt.left], let right = books[doubt.right] { show(index, left, right) }
    }
    context.print("\n`shelfie merge BOOK BOOK` joins a pair. On a terminal, `shelfie dedupe --review` asks about each.")
  }

  /// Each answer is saved at once, so stopping loses none.
  func ask() throws {
    guard !doubts.isEmpty else { return context.print("No doubtful pairs.") }
    var (merged, left) = (0, doubts.count)
    var parted: [(Int, Int)] = []
    asking: for (index, doubt) in doubts.enumerated() {
      // Earlier answers may have settled this pair too.
      guard let one = try library.currentBook(doubt.left), let other = try library.currentBook(doubt.right),
        one.id != other.id,
        try !parted.contains(where: {
          try Set([$0, $1].map { try library.currentBook($0)?.id }) == [one.id, other.id]
        })
      else {
        left -= 1
        continue
      }
      show(index, one, other)
      switch context.askKey(
        "The same book? \("y", .bold)es, \("n", .bold)o, \("s", .bold)kip, \("q", .bold)uit:", among: "ynsq")
      {
      case "y":
        try Merger(library).merge([one, other])
        (merged, left) = (merged + 1, left - 1)
      case "n":
        try Merger(library).keepApart(one, other)
        parted.append((one.id, other.id))
        left -= 1
      case "s": continue
      default: break asking
      }
    }
    context.print(
      "\nMerged \(merged.counting("pair")), kept \(parted.count.grouped) apart and left \(left.grouped) for later.")
    if merged + parted.count > 0 { context.hint("`shelfie undo` takes back the last answer.") }
  }

  private func show(_ index: Int, _ left: Book, _ right: Book) {
    context.print("\n\("\(index + 1) of \(doubts.count):", .bold) \(doubts[index].reason.explanation)")
    var table = Table([.init(), .init("Book \(left.id)", shrinksTo: 16), .init("Book \(right.id)", shrinksTo: 16)])
    let room = context.output.terminal.width.map { max(($0 - 13) / 2, 16) }
    for (row, (one, other)) in zip(Self.fields(of: left), Self.fields(of: right)).enumerated() {
      let differs = one.value != other.value
      // Title and author tell which book this is about, even where they agree.
      guard differs || row < 2 else { continue }
      // Titles often differ only at their ends, so they are wrapped rather than cut.
      let sides = [one.value, other.value].map { $0.isEmpty ? ["-"] : $0.wrapped(to: room ?? .max) }
      for line in 0..<max(sides[0].count, sides[1].count) {
        let cells = sides.map { Text($0.dropFirst(line).first ?? "", differs ? .yellow : .plain) }
        table.add([Text(line == 0 ? one.name : "", .dim)] + cells)
      }
    }
    context.print(table)
  }

  private static func fields(of book: Book) -> [(name: String, value: String)] {
    func few(_ values: [String]) -> String {
      let distinct = values.withoutRepeats { $0 }
      return distinct.prefix(3).joined(separator: "; ") + (distinct.count > 3 ? "; …" : "")
    }
    return [
      ("Title", book.displayTitle),
      ("Author", few(book.contributors.map(\.description))),
      ("Series", book.text(of: .series) ?? ""),
      ("Year", book.year.map(String.init) ?? ""),
      ("ISBN", few(book.editions.compactMap(\.isbn?.description))),
      ("Publisher", few(book.editions.compactMap(\.publisher))),
      ("Pages", few(book.editions.compactMap(\.pages?.description))),
      ("Language", few(book.editions.compactMap(\.language))),
      ("Status", book.status?.rawValue ?? ""),
      ("Rating", book.rating?.description ?? ""),
      ("Records", few(book.sources.map(\.description))),
    ]
  }
}
