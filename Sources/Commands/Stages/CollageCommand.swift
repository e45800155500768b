import Arguments
import Books
import Collage
import Imaging
import JSON
import Pipeline
import Platform

enum CollageCommand: Command {
  static let out = Option.required(
    "out", .file("DIR|FILE"), "A folder for one picture a group, or one .png or .jpg file; {date} becomes today's date")
  static let by = Option.optional(
    "by", ValueType<Grouping>.choice("GROUP"), "What a folder has one picture of (default: tag)")
  static let format = Option.optional(
    "format", ValueType<PictureFormat>.choice("FORMAT", [("png", .png), ("jpeg", .jpeg), ("jpg", .jpeg)]),
    "The format of a folder's pictures (default: png)")
  static let maxBytes = Option.optional("max-bytes", .byteCount, "Keep each file within this size, such as 2MB")

  static let layout = Option.optional(
    "layout", ValueType<CollageOptions.Layout>.choice("LAYOUT"), "How covers are placed (default: rows)")
  static let size = Option.optional(
    "size", .pixels("SIZE", presets: CollageOptions.sizePresets),
    "square (the default), portrait, story, banner, link or WxH")
  static let columns = Option.optional("columns", .integer(in: 1...10_000), "Covers in a row")
  static let cell = Option.optional(
    "cell", .pixels("WxH"), "The size of each cell of a grid; the picture's size follows")
  static let gap = Option.optional("gap", .integer(in: 0...10_000), "Pixels between covers")
  static let title = Option.optional("title", .name("TEXT"), "The title, in place of the group's name")
  static let noTitle = Option.flag("no-title", "Show only the covers")
  static let subtitle = Option.optional("subtitle", .name("TEXT"), "A line under the title")
  static let handle = Option.optional("handle", .name("TEXT"), "Your name or handle, in small type")
  static let theme = Option.optional(
    "theme", ValueType<Theme?>.theme, "The colours (default: light for rows, grid, mosaic and shelf, else covers)")
  static let background = Option.optional("background", .color, "The ground's colour, such as '#203040' or white")
  static let captions = Option.flag("captions", "Write title and author under each cover, for up to 20 books")
  static let labels = Option.optional("labels", .name("A,B,…"), "Your own names for the tiers, from five stars down")
  static let quote = Option.flag("quote", "Put the opening of your review on the card of a single book")
  static let weekStarts = Option.optional(
    "week-starts", ValueType<Bool>.choice("DAY", [("monday", false), ("sunday", true)]),
    "A calendar's first day (default: monday)")
  static let minBooks = Option.optional(
    "min-books", .integer(in: 1 ... .max), "Make no picture of fewer books than this")
  static let stars = Option.flag("stars", "Show your rating under each cover")

  /// The filters' keys and `color`.
  static let sort = Option.optional(
    "sort", .word("KEY", of: Filter.Sort.allCases.map(\.rawValue) + ["color"]), "The order")
  static let page = Option.optional("page", .integer(in: 1...1_000_000_000), "Show this page of a large group")
  static let perPage = Option.optional(
    "per-page", .integer(in: 1...100_000), "Books on a page (default: as many as look good)")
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

      A picture whose books and options have not changed is left untouched. One whose tag is gone is removed; nothing
      else in the folder is, and no picture of your own there is replaced.
      """,
    parameters: [
      out, by, format, maxBytes, layout, size, columns, cell, gap, title, noTitle, subtitle, handle, theme, background,
      stars, captions, labels, quote, weekStarts, minBooks, sort, page, perPage,
      reroll, seed,
    ],
    groups: [Filters.group],
    exclusive: [
      [title, noTitle], [subtitle, noTitle], [handle, noTitle], [captions, cell], [size, cell], [page, reroll, seed],
    ],
    examples: [
      "shelfie collage --out collages",
      "shelfie collage --read-in 2026 --size story --layout shelf --stars --out 2026.png",
      "shelfie collage --status read --layout spines --size portrait --out shelf.png",
      "shelfie collage --read-in 2026 --by month --layout calendar --size portrait --out months",
      "shelfie collage --tag fantasy --sort color --theme dark --max-bytes 1MB --out fantasy.jpg",
    ])

  static func run(_ context: Context) throws {
    let path = try context.placeOnDisk(context[out]).current
    let request = try request(from: context, path: path)
    let library = try context.library()
    try context.explainChoice(by: request.grouping, in: library)
    let bar = context.progress("Painting", counting: .items("collages"))
    defer { bar.finish() }
    let report = try CollageStage(library).run(request, at: path) { done, total in
      if done == 0, total > 500 {
        context.warn("this makes \(total.grouped) pictures; --min-books N leaves out the small groups")
      }
      bar.update(done, of: total)
    }
    bar.finish()
    if report.entries.isEmpty, report.removed.isEmpty, report.smallGroups.isEmpty || !report.blocked.isEmpty {
      if let path = report.blocked.first { throw OverwriteRefusal.foreign(path: path) }
      throw CommandError.failed(request.filter == Filter() ? "the catalog has no books" : "no book matches")
    }
    show(report, request, in: context)
  }

  private static func request(from context: Context, path: String) throws -> CollageRequest {
    var request = CollageRequest()
    request.filter = context.filter
    (request.title, request.subtitle, request.handle) = (context[title], context[subtitle], context[handle])
    request.fewestBooks = context[minBooks] ?? 1
    request.options = try options(from: context)
    if let named = try PictureFormat.ofOutput(path) {
      guard context[by] == nil else {
        throw CommandError.usage("--by makes several pictures, so --out must be a folder")
      }
      guard context[format] ?? named == named else {
        throw CommandError.usage("--format disagrees with the name \(path)")
      }
      (request.grouping, request.format) = (nil, named)
    } else {
      (request.grouping, request.format) = (context[by] ?? .tag, context[format] ?? .png)
    }
    return request
  }

  private static func options(from context: Context) throws -> CollageOptions {
    var options = CollageOptions()
    options.layout = context[layout] ?? (context[cell] == nil && context[columns] == nil ? .rows : .grid)
    guard context[cell] == nil || options.layout == .grid else {
      throw CommandError.usage("--cell needs --layout grid")
    }
    for (isGiven, name) in [
      (context[captions], "captions"), (context[columns] != nil, "columns"), (context[gap] != nil, "gap"),
    ] where isGiven && !options.layout.isBlock {
      context.note("--\(name) has no effect on --layout \(options.layout.rawValue).")
    }
    options.labels =
      context[labels]?.split(separator: ",", omittingEmptySubsequences: false).map { String($0).stripped } ?? []
    guard options.labels.isEmpty || options.layout == .tiers else {
      throw CommandError.usage("--labels needs --layout tiers")
    }
    guard options.labels.count <= 5 else {
      throw CommandError.usage("--labels takes at most five names, from five stars down")
    }
    (options.showsCaptions, options.showsQuote) = (context[captions], context[quote])
    (options.background, options.weekStartsOnSunday) = (context[background], context[weekStarts] ?? false)
    (options.size, options.cell) = (context[size], context[cell])
    (options.columns, options.gap) = (context[columns], context[gap])
    (options.showsTitle, options.showsStars) = (!context[noTitle], context[stars])
    (options.booksPerPage, options.maxBytes) = (context[perPage], context[maxBytes])
    options.colorsSingleCard = context[theme] == nil
    options.theme = context[theme] ?? (options.layout.isBlock ? .light : nil)
    if context[sort] == "color" { options.order = .color }
    let seed = context[seed] ?? (context[reroll] ? Int.random(in: 1...999_999) : nil)
    options.selection = seed.map { .random(seed: UInt64($0)) } ?? .page(context[page] ?? 1)
    return options
  }

  private static func show(_ report: CollageReport, _ request: CollageRequest, in context: Context) {
    context.showProblems(of: report)
    for entry in report.entries {
      let page = entry.collage.page
      let shown = Set(entry.picture.tiles.map(\.book)).count
      let part = shown < page.total ? "\(shown.grouped) of " : ""
      let number = page.pageCount > 1 ? page.number.map { ", page \($0) of \(page.pageCount)" } ?? "" : ""
      let verb = entry.isChanged ? "Wrote" : "Unchanged"
      context.print("\(verb) \(entry.path, .bold) (\(part)\(page.total.counting("book"))\(number))")
      guard entry.picture.isShrunk else { continue }
      let advice = request.format == .png ? "; JPEG would keep more of its size" : ""
      context.note("\(entry.path) was scaled to \(entry.picture.size.description) to fit --max-bytes\(advice)")
    }
    context.showRemarks(of: report)
    if !report.smallGroups.isEmpty {
      context.note(
        "No picture for \(report.smallGroups.count.counting("group")) of fewer than \(request.fewestBooks.grouped) books."
      )
    }
    if let grouping = request.grouping { context.showRemovals(of: report, by: grouping) }
    if let seed = request.options.seed {
      context.print("Seed \(String(seed)); repeat it with --seed \(String(seed))")
    } else if report.entries.contains(where: { $0.collage.page.number == 1 && $0.collage.page.pageCount > 1 }) {
      context.note(
        "Not every book fits one picture: --page 2 shows the next, --reroll a random choice, --per-page N more.")
    }
    context.printJSON([
      "collages": report.entries.map { json($0, seed: request.options.seed) }, "removed": report.removed,
      "blocked": report.blocked, "too_small": report.smallGroups,
    ])
  }

  private static func json(_ entry: CollageReport.Entry, seed: UInt64?) -> JSONObject {
    let (page, artwork, picture) = (entry.collage.page, entry.collage.artwork, entry.picture)
    return [
      "path": entry.path, "title": artwork.title, "alt": artwork.altText, "seed": seed, "width": picture.size.width,
      "height": picture.size.height, "books": page.total, "page": page.number, "pages": page.pageCount,
      "changed": entry.isChanged, "layout": entry.collage.layout.rawValue, "theme": artwork.theme,
      "notes": artwork.remarks, "texts": picture.textsJSON, "tiles": picture.tilesJSON,
    ]
  }
}
