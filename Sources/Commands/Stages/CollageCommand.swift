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
  static let theme = Option.optional(
    "theme", ValueType<CollageOptions.Theme>.choice("THEME"), "The colours (default: light)")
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

      A picture whose books and options have not changed is left untouched. One whose tag is gone is removed; nothing
      else in the folder is, and no picture of your own there is replaced.
      """,
    parameters: [
      out, by, format, maxBytes, layout, size, columns, cell, gap, title, noTitle, theme, stars, sort, page, perPage,
      reroll, seed,
    ],
    groups: [Filters.group], exclusive: [[title, noTitle], [size, cell], [page, reroll, seed]],
    examples: [
      "shelfie collage --out collages",
      "shelfie collage --read-in 2026 --size story --layout shelf --stars --out 2026.png",
      "shelfie collage --tag fantasy --sort color --theme dark --max-bytes 1MB --out fantasy.jpg",
    ])

  static func run(_ context: Context) throws {
    let path = try context.placeOnDisk(context[out]).current
    let request = try request(from: context, path: path)
    let library = try context.library()
    let bar = context.progress("Painting", counting: .items("collages"))
    defer { bar.finish() }
    let report = try CollageStage(library).run(request, at: path) { bar.update($0, of: $1) }
    bar.finish()
    if report.entries.isEmpty, report.removed.isEmpty {
      if let path = report.blocked.first { throw OverwriteRefusal.foreign(path: path) }
      throw CommandError.failed(request.filter == Filter() ? "the catalog has no books" : "no book matches")
    }
    show(report, request, in: context)
  }

  private static func request(from context: Context, path: String) throws -> CollageRequest {
    var request = CollageRequest()
    request.filter = context.filter
    request.title = context[title]
    request.options = try options(from: context)
    let isFolder = path.hasSuffix("/") || Files.isFolder(path)
    if !isFolder, let named = PictureFormat(ofPath: path) {
      guard context[by] == nil else {
        throw CommandError.usage("--by makes several pictures, so --out must be a folder")
      }
      guard context[format] ?? named == named else {
        throw CommandError.usage("--format disagrees with the name \(path)")
      }
      (request.grouping, request.format) = (nil, named)
    } else if !isFolder,
      ["avif", "bmp", "gif", "heic", "pdf", "svg", "tif", "tiff", "webp"].contains(Path.fileExtension(of: path))
    {
      throw CommandError.usage("\(path): a collage is written as .png or .jpg")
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
    (options.size, options.cell) = (context[size], context[cell])
    (options.columns, options.gap) = (context[columns], context[gap])
    (options.showsTitle, options.showsStars) = (!context[noTitle], context[stars])
    (options.booksPerPage, options.maxBytes) = (context[perPage], context[maxBytes])
    options.theme = context[theme] ?? options.theme
    if context[sort] == "color" { options.order = .color }
    let seed = context[seed] ?? (context[reroll] ? Int.random(in: 1...999_999) : nil)
    options.selection = seed.map { .random(seed: UInt64($0)) } ?? .page(context[page] ?? 1)
    return options
  }

  private static func show(_ report: CollageReport, _ request: CollageRequest, in context: Context) {
    context.showProblems(of: report)
    for entry in report.entries {
      let page = entry.collage.page
      let part = page.books.count < page.total ? "\(page.books.count.grouped) of " : ""
      let number = page.pageCount > 1 ? page.number.map { ", page \($0) of \(page.pageCount)" } ?? "" : ""
      let verb = entry.isChanged ? "Wrote" : "Unchanged"
      context.print("\(verb) \(entry.path, .bold) (\(part)\(page.total.counting("book"))\(number))")
      guard entry.picture.isShrunk else { continue }
      let advice = request.format == .png ? "; JPEG would keep more of its size" : ""
      context.note("\(entry.path) was scaled to \(entry.picture.size.description) to fit --max-bytes\(advice)")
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
      "blocked": report.blocked,
    ])
  }

  private static func json(_ entry: CollageReport.Entry, seed: UInt64?) -> JSONObject {
    let (page, size) = (entry.collage.page, entry.picture.size)
    let tiles = entry.picture.tiles.map { tile -> JSONObject in
      [
        "book": tile.book, "x": tile.rect.x, "y": tile.rect.y, "width": tile.rect.width, "height": tile.rect.height,
        "placeholder": tile.isPlaceholder,
      ]
    }
    return [
      "path": entry.path, "title": entry.collage.caption.title, "alt": entry.collage.altText, "seed": seed,
      "width": size.width, "height": size.height, "books": page.total, "page": page.number, "pages": page.pageCount,
      "changed": entry.isChanged, "tiles": tiles,
    ]
  }
}
