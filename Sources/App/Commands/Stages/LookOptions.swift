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
    "square (the default), portrait, story, banner, link, a4, letter or WxH")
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
    .withCommas()
  static let quote = Option.flag("quote", "Put the opening of your review on the card of a single book")
  static let weekStartsOnSunday = Option.optional(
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
      weekStartsOnSunday, perPage, minBooks, maxBytes,
    ])
  static let exclusive: [[any Declared]] = [[subtitle, noTitle], [handle, noTitle], [captions, cell], [size, cell]]

  /// One tier for each whole number of stars.
  private static let tierCount: Int = 5

  static func request(in context: Context) throws -> CollageRequest {
    var request = CollageRequest()
    request.filter = context.filter
    request.options = try options(from: context)
    request.subtitle = context[subtitle]
    request.handle = context[handle]
    request.fewestBooks = context[minBooks] ?? 1
    return request
  }

  private static func options(from context: Context) throws -> CollageOptions {
    var options = CollageOptions()
    options.layout = try chosenLayout(in: context)
    noteOptionsWithoutEffect(on: options.layout, in: context)
    options.labels = try tierLabels(for: options.layout, in: context)

    options.size = context[size]
    options.cell = context[cell]
    options.columns = context[columns]
    options.gap = context[gap]
    options.booksPerPage = context[perPage]
    options.maxBytes = context[maxBytes]

    options.showsTitle = !context[noTitle]
    options.showsStars = context[stars]
    options.showsCaptions = context[captions]
    options.showsQuote = context[quote]
    options.weekStartsOnSunday = context[weekStartsOnSunday] ?? false

    // A nil theme takes its colours from the covers. `--theme covers` gives that even where the default is light.
    let defaultTheme: Theme? = options.layout.isBlock ? .light : nil
    options.theme = context[theme] ?? defaultTheme
    options.colorsSingleCard = context[theme] == nil
    options.background = context[background]
    return options
  }

  /// Without `--layout`, `--cell` and `--columns` imply a grid.
  private static func chosenLayout(in context: Context) throws -> CollageOptions.Layout {
    guard let layout = context[layout] else {
      let impliesGrid = context[cell] != nil || context[columns] != nil
      return impliesGrid ? .grid : .rows
    }
    if context.hasTyped(cell), !context.hasTyped(Self.layout) { return .grid }
    if layout != .grid {
      try context.ruleOut(cell, because: "--cell needs --layout grid")
    }
    return layout
  }

  private static func noteOptionsWithoutEffect(on layout: CollageOptions.Layout, in context: Context) {
    guard !layout.isBlock else { return }
    var names: [String] = []
    if context.hasTyped(captions) { names.append("captions") }
    if context.hasTyped(columns) { names.append("columns") }
    if context.hasTyped(gap) { names.append("gap") }
    for name in names {
      context.note("--\(name) has no effect on --layout \(layout.rawValue).")
    }
  }

  private static func tierLabels(for layout: CollageOptions.Layout, in context: Context) throws -> [String] {
    if layout != .tiers {
      try context.ruleOut(labels, because: "--labels needs --layout tiers")
    }
    guard let names = context[labels]?.commaSeparatedItems else { return [] }
    guard names.count <= tierCount else {
      throw CommandError.usage("--labels takes at most five names, from five stars down")
    }
    return names
  }
}
