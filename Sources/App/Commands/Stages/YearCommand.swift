import Arguments
import Books
import Collage
import JSON
import Pipeline
import Platform

/// `shelfie year` paints the cards of a year's reading.
enum YearCommand: Command {
  static let year = Operand.optional(
    .year, "The year in which the books were finished; by default this one, or the last during January")
  static let out = Option.required(
    "out", .file("DIR|FILE"),
    "A folder for the cards, or one .png or .jpg file for the summary; {date} becomes today's date")
  static let isPortrait = Option.optional(
    "size", ValueType<Bool>.choice("SIZE", [("story", false), ("portrait", true)]), "The cards' shape (default: story)")
  static let theme = Option.optional("theme", ValueType<Theme?>.theme, "The colours (default: covers)")
  static let pick = Option.optional("pick", .name("BOOK"), "Your book of the year")
  static let goal = Option.optional("goal", .integer(in: 1...100_000), "How many books you meant to read")
  static let quote = Option.optional(
    "quote", .integer(in: 1 ... .max), "Add a card with this highlight, by the number that `highlights` shows"
  ).reaching(.presets)
  static let handle = LookOptions.handle
  static let isFinal = Option.flag("final", "Call the year done, and leave out \"so far\"")
  static let card = Option.repeated(
    "card",
    ValueType<YearCard>.choice("NAME", YearCard.allCases.map { ($0.rawValue, $0) } + [("favorite", .favourite)]),
    "Make only this card")

  static let usage: Usage = Usage(
    "year", "Make your year in books, as cards to post",
    details: """
      The cards are an opener, your favourite, the months, the pages, the genres, a summary and your hours. Their
      numbers are those of `stats --read-in YEAR`, without private books. A card that your data cannot carry is skipped,
      with the reason and what would bring it back. Each card has alt text, which is printed and kept in its file.
      """,
    parameters: [year, out, isPortrait, theme, pick, goal, quote, handle, isFinal, card, Filters.includePrivate],
    groups: [Filters.group(of: Filters.besidesPeriod + Filters.ordering)],
    examples: [
      "shelfie year --out year --handle @ann --final",
      "shelfie year 2026 --goal 30 --pick Piranesi --size portrait --out summary.png",
    ])

  static func run(_ context: Context) throws {
    let path = try context.pathOnDisk(context[out]).current
    let fileFormat = try PictureFormat.ofOutput(path)
    var request = YearRequest(year: try context[year] ?? year(monthsAgo: 1))
    request.filter = context.filter
    request.choices.goal = context[goal]
    request.quote = context[quote]
    request.handle = context[handle]
    request.isFinal = context[isFinal]
    request.isPortrait = context[isPortrait] ?? false
    // Both no `--theme` and `--theme covers` give nil.
    request.theme = context[theme] ?? nil
    request.cards = try cards(in: context, isSingleFile: fileFormat != nil)

    let library = try context.library()
    try context.checkFilter(isForOthers: true, in: library)
    if let name = context[pick] {
      request.choices.pick = try library.book(named: name).id
    }

    let stage = YearStage(library)
    let undated = try stage.countUndated(matching: request.filter)
    if undated > 0 {
      let books = undated.counting("read book")
      context.note("Left out \(books) for want of a date; `shelfie doctor` says how to mend that.")
    }

    let report: YearReport
    if let fileFormat {
      report = try stage.run(request, toFile: path, format: fileFormat)
    } else {
      report = try stage.run(request, intoFolder: path)
    }
    show(report, of: request.year, undated: undated, in: context)
    if report.entries.isEmpty { try reportNoCards(report, in: context) }
  }

  /// The year that it was so many months ago, for a number below twelve.
  static func year(monthsAgo: Int) throws -> Period {
    guard let today = PartialDate.today, let month = today.month,
      let year = PartialDate(year: month > monthsAgo ? today.year : today.year - 1)
    else { throw CommandError.failed("the system's clock gives no date") }
    return Period(year)
  }

  /// Without `--card`, a folder gets the usual cards and any quote, and a single file gets the quote or the summary.
  private static func cards(in context: Context, isSingleFile: Bool) throws -> [YearCard] {
    let hasQuote = context[quote] != nil
    if context[card].contains(.quote), !hasQuote {
      throw CommandError.usage("--card quote needs --quote N; `shelfie highlights` shows the numbers")
    }

    var wanted = context[card]
    if wanted.isEmpty, !isSingleFile {
      wanted = YearCard.usual
    }
    if hasQuote {
      wanted.append(.quote)
    }

    let chosen = YearCard.allCases.filter(wanted.contains)
    if isSingleFile, chosen.count > 1 { throw CommandError.usage("several cards need a folder as --out") }
    return chosen.isEmpty ? [.summary] : chosen
  }

  /// Exit status 1 promises that nothing changed, so this is only a warning if the folder did change.
  private static func reportNoCards(_ report: YearReport, in context: Context) throws {
    let reason = report.failure?.description ?? "no card was made"
    guard report.files.hasChanges else { throw CommandError.failed(reason) }
    context.warn(Text(reason))
    context.isPartial = true
  }

  private static func show(_ report: YearReport, of year: Period, undated: Int, in context: Context) {
    context.show(report.warnings)
    for entry in report.entries {
      context.printWritten(entry.path, isChanged: entry.isChanged)
      context.print("  Alt text: \(entry.artwork.altText)")
    }
    for skipped in report.skipped {
      context.print("Skipped the \(skipped.card.rawValue) card: \(skipped.reason).")
    }
    context.showRemovals(of: report)

    guard !report.entries.isEmpty || report.files.hasChanges else { return }
    context.printJSON([
      "year": year.year,
      "facts": report.statistics.periodJSON,
      "cards": report.entries.map(json(of:)),
      "skipped": report.skipped.map { JSONObject(["name": $0.card.rawValue, "reason": $0.reason]) },
      "removed": report.files.allRemoved,
      "blocked": report.files.blocked.map(\.path),
      "repainted": report.files.repainted,
      "undated": undated,
    ])
  }

  private static func json(of entry: YearReport.Entry) -> JSONObject {
    [
      "name": entry.card.rawValue,
      "path": entry.path,
      "alt": entry.artwork.altText,
      "width": entry.picture.size.width,
      "height": entry.picture.size.height,
      "theme": entry.artwork.theme,
      "changed": entry.isChanged,
      "texts": entry.picture.textsJSON,
      "tiles": entry.picture.tilesJSON,
    ]
  }
}
