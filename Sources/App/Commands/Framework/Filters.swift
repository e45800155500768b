import Arguments
import Books

/// The options that choose and order books, the same for every command that has them.
enum Filters {
  static let tag = Option.repeated("tag", .name("TAG"), "Only books with this tag")
  static let anyTag = Option.repeated("any-tag", .name("TAG"), "Only books with at least one of these tags")
  static let genre = Option.repeated("genre", .name("GENRE"), "Only books of this genre")
  static let author = Option.optional("author", .name("NAME"), "Only books by an author with these words in the name")
  static let status = Option.optional("status", .status, "Only books with this status")
  static let list = Option.optional("list", .name("NAME"), "Only books on this reading list, in its order")
  static let favorite = Option.flag("favorite", "Only favourites")
  static let isPrivate = Option.flag("private", "Only private books")
  static let includePrivate = Option.flag("include-private", "Let private books into an output for others").reaching(
    .presets)
  static let minimumRating = Option.optional("min-rating", .stars, "Only books rated at least this")
  static let readIn = Option.optional(
    "read-in", .period, "Only books finished in 2026, 2026-03 or 2026-01..2026-06")
  static let search = Option.optional(
    "search", .text("TEXT"), "Only books with these words in the title, authors, synopsis, review or a highlight")
  static let series = Option.optional("series", .name("NAME"), "Only books of this series, in its order")
  static let nextInSeries = Option.flag(
    "next-in-series", "Only the first unread book of each series that you have begun")
  static let notTag = Option.repeated(
    "not-tag", .name("TAG"), "Leave out books with this tag, whatever it has been renamed to"
  ).addingUp()
  static let notStatus = Option.repeated("not-status", .status, "Leave out books with this status")
  static let field = Option.repeated(
    "field", .extra, "Only books with this in a column of your own: 'Mood=dark'. 'Mood=' takes any")
  static let missing = Option.repeated(
    "missing", ValueType<Filter.Gap>.choice("WHAT"), "Only books that lack this; date means read, but not when")
  static let problem = Option.repeated(
    "problem", ValueType<Problem>.choice("KIND"), "Only books in which `doctor` finds this, or one of these")
  static let source = Option.optional("source", .name("NAME"), "Only books that this source has")
  static let sort = Option.optional(
    "sort", ValueType<Filter.Sort>.choice("KEY"), "The order; read is the date read, and year the year published")
  static let reverse = Option.flag("reverse", "Turn the order around")
  static let limit = Option.optional(
    "limit", .integer(in: 0 ... .max), "At most this many books; with --by, in each group")

  /// The conditions without `--read-in`, for a command that names the period itself.
  static let besidesPeriod: [any Declared] = [
    tag, anyTag, notTag, genre, author, series, nextInSeries, status, notStatus, list, favorite, isPrivate,
    minimumRating, field, missing, problem, source, search,
  ]
  static let conditions: [any Declared] = besidesPeriod + [readIn]
  static let ordering: [any Declared] = [sort, reverse, limit]
  static let group: OptionGroup = group(of: conditions + ordering)
  static let names: [String] = group.options.map(\.name)

  /// A filter at the top of a settings file would hide books from every command, and so is not allowed there.
  static func group(of options: [any Declared]) -> OptionGroup { OptionGroup("Filters", options, reach: .presets) }
}

extension Context {
  /// The filter that the command line describes.
  var filter: Filter {
    var filter = Filter()
    filter.tags = self[Filters.tag].map(\.composed)
    filter.anyTags = self[Filters.anyTag].map(\.composed)
    filter.genres = self[Filters.genre].map(\.composed)
    filter.author = self[Filters.author]?.composed
    filter.status = self[Filters.status]
    filter.list = self[Filters.list]?.composed
    filter.favorite = self[Filters.favorite]
    filter.isPrivate = self[Filters.isPrivate]
    filter.includesPrivate = self[Filters.includePrivate]
    filter.minimumRating = self[Filters.minimumRating]
    filter.readIn = self[Filters.readIn]
    filter.search = self[Filters.search]?.composed
    filter.series = self[Filters.series]?.tidied
    filter.isNextInSeries = self[Filters.nextInSeries]
    filter.excludedTags = self[Filters.notTag]
    filter.excludedStatuses = self[Filters.notStatus]
    filter.extras = self[Filters.field]
    filter.gaps = self[Filters.missing]
    filter.problems = self[Filters.problem]
    if !hasSourceOptionOfItsOwn {
      filter.source = self[Filters.source]?.composed
    }
    filter.sort = self[Filters.sort]
    filter.reverse = self[Filters.reverse]
    filter.limit = self[Filters.limit]
    return filter
  }

  /// In `run`, `--source` names the source of the files, and chooses no books.
  private var hasSourceOptionOfItsOwn: Bool {
    invocation.path.command.ownOptions.contains { $0.name == Filters.source.declaration.name }
  }
}
