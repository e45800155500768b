import Arguments
import Books
import Collage
import JSON
import Pipeline
import Platform

enum YearCommand: Command {
  static let year = Operand.required(
    ValueType<Period>("YEAR", expecting: "a year such as 2026") { Period($0).flatMap { $0.year == nil ? nil : $0 } },
    "The year in which the books were finished")
  static let out = Option.required(
    "out", .file("DIR|FILE"),
    "A folder for the cards, or one .png or .jpg file for the summary; {date} becomes today's date")
  static let size = Option.optional(
    "size", ValueType<Bool>.choice("SIZE", [("story", false), ("portrait", true)]), "The cards' shape (default: story)")
  static let theme = Option.optional("theme", ValueType<Theme?>.theme, "The colours (default: covers)")
  static let pick = Option.optional("pick", .name("BOOK"), "Your book of the year")
  static let goal = Option.optional("goal", .integer(in: 1...100_000), "How many books you meant to read")
  static let card = Option.repeated(
    "card",
    ValueType<YearCard>.choice("NAME", YearCard.allCases.map { ($0.rawValue, $0) } + [("favorite", .favourite)]),
    "Make only this card")

  static let usage: Usage = Usage(
    "year", "Make your year in books, as six cards to post",
    details: """
      The cards are an opener, your favourite, the months, the pages, the genres and a summary. Their numbers are those
      of `stats --read-in YEAR`, without private books. A card that your data cannot carry is skipped, with the reason and
      what would bring it back. Each card has alt text, which is printed and kept in its file.
      """,
    parameters: [year, out, size, theme, pick, goal, card, Filters.includePrivate],
    groups: [OptionGroup("Filters", Filters.besidesPeriod + [Filters.sort, Filters.reverse, Filters.limit])],
    examples: [
      "shelfie year 2026 --out year", "shelfie year 2026 --goal 30 --pick Piranesi --size portrait --out summary.png",
    ])

  static func run(_ context: Context) throws {
    let path = try context.placeOnDisk(context[out]).current
    let format = try PictureFormat.ofOutput(path)
    var request = YearRequest(year: context[year])
    (request.filter, request.goal) = (context.filter, context[goal])
    (request.isPortrait, request.theme) = (context[size] ?? false, context[theme] ?? nil)
    let chosen = YearCard.allCases.filter(context[card].contains)
    request.cards = !chosen.isEmpty ? chosen : format == nil ? YearCard.allCases : [.summary]
    guard format == nil || request.cards.count == 1 else {
      throw CommandError.usage("several cards need a folder as --out")
    }
    let library = try context.library()
    try context.checkChoice(isForOthers: true, in: library)
    request.pick = try context[pick].map { try library.book(named: $0).id }
    let stage = YearStage(library)
    let report =
      try format.map { try stage.run(request, toFile: path, format: $0) } ?? stage.run(request, intoFolder: path)
    show(report, in: context)
    guard report.entries.isEmpty else { return }
    let reason = report.failure?.description ?? "no card was made"
    // Exit status 1 promises that nothing changed.
    guard report.files.isAnyChange else { throw CommandError.failed(reason) }
    context.warn(Text(reason))
    context.isPartial = true
  }

  private static func show(_ report: YearReport, in context: Context) {
    context.show(report.warnings)
    for entry in report.entries {
      context.print("\(entry.isChanged ? "Wrote" : "Unchanged") \(entry.path, .bold)")
      context.print("  Alt text: \(entry.artwork.altText)")
    }
    for (card, reason) in report.skipped { context.print("Skipped the \(card.rawValue) card: \(reason).") }
    for path in report.files.removed { context.print("Removed \(path), which is no longer true") }
    context.show(tidying: report.files)
    guard !report.entries.isEmpty || report.files.isAnyChange else { return }
    let cards = report.entries.map { entry -> JSONObject in
      [
        "name": entry.card.rawValue, "path": entry.path, "alt": entry.artwork.altText,
        "width": entry.picture.size.width,
        "height": entry.picture.size.height, "theme": entry.artwork.theme, "changed": entry.isChanged,
        "texts": entry.picture.textsJSON, "tiles": entry.picture.tilesJSON,
      ]
    }
    context.printJSON([
      "year": context[year].year, "facts": report.statistics.periodJSON, "cards": cards,
      "skipped": report.skipped.map { JSONObject(["name": $0.card.rawValue, "reason": $0.reason]) },
      "removed": report.files.allRemoved, "blocked": report.files.blocked.map(\.path),
      "repainted": report.files.repainted,
    ])
  }
}
