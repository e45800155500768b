import Arguments
import Books
import Collage
import JSON
import Pipeline
import Platform

/// `shelfie collage` paints covers into one picture, or into a folder with a picture for each group.
enum CollageCommand: Command {
  static let out = Option.required(
    "out", .file("DIR|FILE"), "A folder for one picture a group, or one .png or .jpg file; {date} becomes today's date")
  static let by = Option.optional(
    "by", ValueType<Grouping>.choice("GROUP"), "What a folder has one picture of (default: tag)")
  static let format = Option.optional(
    "format", ValueType<PictureFormat>.choice("FORMAT", [("png", .png), ("jpeg", .jpeg), ("jpg", .jpeg)]),
    "The format of a folder's pictures (default: png)")
  static let title = Option.optional("title", .name("TEXT"), "The title, in place of the group's name")
  /// It takes the place of the filters' `--sort`, and adds `color` to its keys.
  ///
  /// The two have one name, so `Context.filter` reads the same word, and takes `color` for no order.
  static let sort = Option.optional(
    "sort", .word("KEY", of: Filter.Sort.allCases.map(\.rawValue) + ["color"]), "The order")
  static let page = Option.optional("page", .integer(in: 1...1_000_000_000), "Show this page of a large group")
  static let reroll = Option.flag("reroll", "Show a random page, and print its seed")
  static let seed = Option.optional("seed", .integer(in: 0 ... .max), "Repeat the random page of this seed")

  static let usage: Usage = Usage(
    "collage", "Make pictures of your books' covers",
    details: """
      With a folder as --out there is one picture for each tag, or for each group of --by; with a .png or .jpg file,
      one of all the books that match. In a folder, --limit counts for each group. A book with no usable cover gets a
      designed one.

      When a group has more books than look good, the picture shows the best page: favourites first, then by rating.
      With --sort, or for a reading list, pages follow that order instead. --sort color runs a page through the spectrum.

      The layouts spines and wall need no ratings, tiers has a row for each rating, calendar shows one month, and ranked
      names up to ten books. One book gets a card of its own. A layout that the books cannot carry gives way to one that
      they can, with a note that says why.

      Private books are left out. A picture whose books and options have not changed is left untouched. One that is no
      longer made, or shows a book that is now hidden, is removed. No file of your own is replaced or removed.
      """,
    parameters: [out, by, format, title, sort, page, reroll, seed, Filters.includePrivate],
    groups: [LookOptions.group, Filters.group],
    exclusive: LookOptions.exclusive + [[title, LookOptions.noTitle], [page, reroll, seed]],
    examples: [
      "shelfie collage --out collages",
      "shelfie collage --read-in 2026 --size story --layout shelf --stars --out 2026.png",
      "shelfie collage --status read --layout spines --size portrait --out shelf.png",
      "shelfie collage --read-in 2026 --by month --layout calendar --size portrait --out months",
      "shelfie collage --tag fantasy --sort color --theme dark --max-bytes 1MB --out fantasy.jpg",
    ])

  private static let randomSeeds: ClosedRange<Int> = 1...999_999

  static func run(_ context: Context) throws {
    let path = try context.pathOnDisk(context[out]).current
    let request = try request(from: context, path: path)
    let library = try context.library()
    try context.checkFilter(by: request.grouping, isForOthers: true, in: library)

    let bar = context.progress("Painting", counting: .items("collages"))
    defer { bar.finish() }
    let report = try CollageStage(library).run(request, at: path) { done, total in
      if done == 0 { context.warnOfManyPictures(total) }
      bar.update(done, of: total)
    }
    bar.finish()

    try failIfNothingWasDone(report, in: library)
    show(report, request, in: context)
  }

  private static func request(from context: Context, path: String) throws -> CollageRequest {
    var request = try LookOptions.request(in: context)
    request.title = context[title]
    if context[sort] == "color" { request.options.order = .color }
    request.options.selection = selection(from: context)

    guard let fileFormat = try PictureFormat.ofOutput(path) else {
      request.grouping = context[by] ?? .tag
      request.format = context[format] ?? .png
      return request
    }
    try context.ruleOut(by, because: "--by makes several pictures, so --out must be a folder")
    if context[format] != fileFormat {
      try context.ruleOut(format, because: "--format disagrees with the name \(path)")
    }
    request.grouping = nil
    request.format = fileFormat
    return request
  }

  static func selection(from context: Context) -> CollageOptions.Selection {
    if let seed = context[seed] { return .random(seed: UInt64(seed)) }
    if context[reroll] { return .random(seed: UInt64(Int.random(in: randomSeeds))) }
    return .page(context[page] ?? 1)
  }

  /// It is no failure if the only reason is that every group was too small.
  private static func failIfNothingWasDone(_ report: CollageReport, in library: Library) throws {
    guard report.entries.isEmpty, !report.files.hasChanges else { return }
    if let refusal = report.files.blocked.first { throw refusal }
    guard report.smallGroups.isEmpty else { return }
    if try library.count() == 0 { throw CommandError.failed("the catalog has no books") }
    throw CommandError.failed("no book matches")
  }

  private static func show(_ report: CollageReport, _ request: CollageRequest, in context: Context) {
    context.show(report.warnings)
    for entry in report.entries {
      show(entry, format: request.format, in: context)
    }
    context.showRemarks(of: report)
    if !report.smallGroups.isEmpty {
      let groups = report.smallGroups.count.counting("group")
      context.note("No picture for \(groups) of fewer than \(request.fewestBooks.grouped) books.")
    }
    if let grouping = request.grouping { context.showRemovals(of: report, by: grouping) }

    let showsFirstOfSeveralPages = report.entries.contains { entry in
      entry.collage.page.number == 1 && entry.collage.page.pageCount > 1
    }
    if let seed = request.options.seed {
      context.print("Seed \(seed); repeat it with --seed \(seed)")
    } else if showsFirstOfSeveralPages {
      context.note(
        "Not every book fits one picture: --page 2 shows the next, --reroll a random choice, --per-page N more.")
    }

    context.printJSON([
      "collages": report.entries.map { json($0, seed: request.options.seed) },
      "removed": report.files.allRemoved,
      "blocked": report.files.blocked.map(\.path),
      "too_small": report.smallGroups,
    ])
  }

  /// Such as "Wrote fantasy.png (20 of 45 books, page 1 of 3)".
  private static func show(_ entry: CollageReport.Entry, format: PictureFormat, in context: Context) {
    let page = entry.collage.page
    let booksShown = Set(entry.picture.tiles.map(\.book)).count
    var contents = page.total.counting("book")
    if booksShown < page.total { contents = "\(booksShown.grouped) of \(contents)" }
    if page.pageCount > 1, let number = page.number { contents += ", page \(number) of \(page.pageCount)" }
    context.printWritten(entry.path, isChanged: entry.isChanged, contents: contents)

    if entry.picture.isShrunk {
      let advice = format == .png ? "; JPEG would keep more of its size" : ""
      context.note("\(entry.path) was scaled to \(entry.picture.size.description) to fit --max-bytes\(advice)")
    }
  }

  private static func json(_ entry: CollageReport.Entry, seed: UInt64?) -> JSONObject {
    let page = entry.collage.page
    let artwork = entry.collage.artwork
    let picture = entry.picture
    return [
      "path": entry.path,
      "title": artwork.title,
      "alt": artwork.altText,
      "seed": seed,
      "width": picture.size.width,
      "height": picture.size.height,
      "books": page.total,
      "page": page.number,
      "pages": page.pageCount,
      "changed": entry.isChanged,
      "layout": entry.collage.layout.rawValue,
      "theme": artwork.theme,
      "notes": artwork.remarks,
      "texts": picture.textsJSON,
      "tiles": picture.tilesJSON,
    ]
  }
}
