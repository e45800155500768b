import Arguments
import Books
import Collage
import Imaging
import Pipeline

/// How collages look: the options that `collage` and `run` share.
enum LookOptions {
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
  static let perPage = Option.optional(
    "per-page", .integer(in: 1...100_000), "Books on a page (default: as many as look good)")

  static let group: OptionGroup = OptionGroup(
    "Look",
    [
      layout, size, columns, cell, gap, noTitle, subtitle, handle, theme, background, stars, captions, labels, quote,
      weekStarts, perPage, minBooks, maxBytes,
    ])
  static let exclusive: [[any Declared]] = [[subtitle, noTitle], [handle, noTitle], [captions, cell], [size, cell]]

  static func request(in context: Context) throws -> CollageRequest {
    var request = CollageRequest()
    (request.filter, request.options) = (context.filter, try options(from: context))
    (request.subtitle, request.handle, request.fewestBooks) = (
      context[subtitle], context[handle], context[minBooks] ?? 1
    )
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
    return options
  }
}
