import Arguments
import Books

/// The options that choose and order books, the same for every command that has them.
enum Filters {
  static let tag = Option.repeated("tag", .name("TAG"), "Only books with this tag")
  static let genre = Option.repeated("genre", .name("GENRE"), "Only books of this genre")
  static let author = Option.optional("author", .name("NAME"), "Only books by an author with these words in the name")
  static let status = Option.optional("status", ValueType<Status>.choice("STATUS"), "Only books with this status")
  static let list = Option.optional("list", .name("NAME"), "Only books on this reading list, in its order")
  static let favorite = Option.flag("favorite", "Only favourites")
  static let minimumRating = Option.optional("min-rating", .stars, "Only books rated at least this")
  static let readIn = Option.optional(
    "read-in",
    ValueType<Period>(
      "PERIOD", expecting: "a year, a month or a run of them, such as 2026, 2026-03 or 2026-01..2026-06"
    ) { Period($0) },
    "Only books finished in 2026, 2026-03 or 2026-01..2026-06")
  static let search = Option.optional(
    "search", .text("TEXT"), "Only books with these words in the title, authors, synopsis or review")
  static let sort = Option.optional("sort", ValueType<Filter.Sort>.choice("KEY"), "The order")
  static let reverse = Option.flag("reverse", "Turn the order around")
  static let limit = Option.optional(
    "limit", .integer(in: 0 ... .max), "At most this many books; with --by, in each group")

  static let conditions: [any Declared] = [tag, genre, author, status, list, favorite, minimumRating, readIn, search]
  static let besidesPeriod: [any Declared] = [tag, genre, author, status, list, favorite, minimumRating, search]
  static let group: OptionGroup = OptionGroup("Filters", conditions + [sort, reverse, limit])
}

extension Context {
  var filter: Filter {
    var filter = Filter()
    filter.tags = self[Filters.tag].map(\.composed)
    filter.genres = self[Filters.genre].map(\.composed)
    filter.author = self[Filters.author]?.composed
    filter.status = self[Filters.status]
    filter.list = self[Filters.list]?.composed
    filter.favorite = self[Filters.favorite]
    filter.minimumRating = self[Filters.minimumRating]
    filter.readIn = self[Filters.readIn]
    filter.search = self[Filters.search]?.composed
    filter.sort = self[Filters.sort]
    filter.reverse = self[Filters.reverse]
    filter.limit = self[Filters.limit]
    return filter
  }
}
