import Arguments
import Books
import Glibc
import Pipeline
import Platform

/// The options with which `add` and `edit` describe a book.
enum BookOptions {
  static let title = Option.optional("title", .line("TITLE"), "The title, with its subtitle")
  static let author = Option.repeated(
    "author", .line("NAME"), "An author, or someone with a role: 'Ann Smith (translator)'")
  static let id = Option.optional("id", .line("ID"), "Your own id for the book, such as a shelf mark")
  static let isbn = Option.optional("isbn", .isbn, "The ISBN, of 10 or 13 digits")
  static let year = Option.optional("year", .integer("YEAR", in: -9999...9999), "When the work first appeared")
  static let pages = Option.optional("pages", .integer(in: 1...99_999), "How many pages your edition has")
  static let length = Option.optional("length", .length, "An audiobook's length, such as 12h30m")
  static let binding = Option.optional(
    "binding", .line("BINDING"), "Your edition's form, such as paperback or audiobook")
  static let series = Option.repeated("series", .line("SERIES"), "A series and the place in it: 'Discworld #3'")
  static let genre = Option.repeated("genre", .line("GENRE"), "A genre; those given replace the book's genres")
  static let acquired = Option.optional("acquired", .day, "When you got the book")
  static let added = Option.optional("added", .day, "When you first listed the book")
  static let status = Option.optional("status", .status, "Where you stand with the book")
  static let rating = Option.optional("rating", .quarterStars, "From 1 to 5, in quarter stars")
  static let review = Option.optional(
    "review", .text("TEXT"), "What you think of it; <spoiler>…</spoiler> hides a part")
  static let notes = Option.optional("notes", .text("TEXT"), "Notes for yourself")
  static let description = Option.optional("description", .text("TEXT"), "The synopsis")
  static let favorite = Option.flag("favorite", "Make it a favourite")
  static let noFavorite = Option.flag("no-favorite", "Make it no favourite")
  static let isPrivate = Option.flag("private", "Keep it out of every output for others")
  static let noPrivate = Option.flag("no-private", "Make it public, unless it has a private tag")
  static let tag = Option.repeated("tag", .line("TAG"), "Give it a tag")
  static let untag = Option.repeated("untag", .line("TAG"), "Take a tag from it")
  static let cover = Option.optional("cover", .file(), "A JPEG, PNG, WebP, AVIF or GIF image, copied into the catalog")
  static let pdf = Option.optional("pdf", .file("FILE|URL"), "Where the book's PDF is")
  static let started = Option.optional("started", .day, "When you began a reading")
  static let finished = Option.optional("finished", .day, "When you finished a reading")
  static let readCount = Option.optional("read-count", .integer(in: 0...9999), "How many times you have read it")
  static let set = Option.repeated("set", .extra, "Set a column of your own: 'Lent to=Bo'. 'Lent to=' clears it")

  static let group: OptionGroup = OptionGroup(
    "Fields",
    [
      title, author, id, isbn, year, pages, length, binding, series, genre, acquired, added, status, rating, review,
      notes,
      description, favorite, noFavorite, isPrivate, noPrivate, tag, untag, cover, pdf, started, finished, readCount,
      set,
    ],
    // A setting such as `title` is for a site, and must never change a book.
    reach: .nowhere)
  static let exclusive: [[any Declared]] = [[favorite, noFavorite], [isPrivate, noPrivate]]

  /// The changes that the options ask for.
  static func revision(in context: Context) throws -> Revision {
    var revision = Revision()
    revision.edits = try edits(in: context)
    revision.coverPath = context[cover]
    revision.tags = context[tag].withoutRepeats(by: \.caseFolded)
    revision.untags = context[untag].withoutRepeats(by: \.caseFolded)
    revision.extras = context[set]
    revision.dates = Reading(started: context[started], finished: context[finished])

    let foldedUntags = revision.untags.map(\.caseFolded)
    if let both = revision.tags.first(where: { foldedUntags.contains($0.caseFolded) }) {
      throw CommandError.usage("--tag and --untag both name '\(both)'")
    }
    return revision
  }

  /// An edit for each field whose option was given, in the order in which the journal lists them.
  private static func edits(in context: Context) throws -> [Edit] {
    let given: KeyValuePairs<Field, FieldValue?> = [
      .title: context[title].map(FieldValue.text),
      .contributors: .people(context[author].flatMap(people)),
      .identifiers: context[id].map(FieldValue.text),
      .isbn: context[isbn].map(FieldValue.isbn),
      .year: context[year].map(FieldValue.number),
      .series: .series(context[series].map(SeriesPlace.init(written:))),
      .pages: context[pages].map(FieldValue.number),
      .lengthMinutes: context[length].map(FieldValue.number),
      .format: context[binding].map { .text($0.lowercased()) },
      .genres: .names(context[genre].withoutRepeats(by: \.caseFolded)),
      .description: context[description].map(prose),
      .acquired: context[acquired].map(FieldValue.date),
      .added: context[added].map(FieldValue.date),
      .status: context[status].map(FieldValue.status),
      .rating: context[rating].map(FieldValue.rating),
      .review: context[review].map(prose),
      .notes: context[notes].map(prose),
      .favorite: context[favorite] ? .yes : nil,
      .readCount: context[readCount].map(FieldValue.number),
      .pdf: try context[pdf].map { .text(try location(of: $0)) },
      .isPrivate: context[isPrivate] ? .yes : nil,
    ]

    var edits: [Edit] = []
    for (field, value) in given {
      // An option that was not given is nil, or an empty list if it can be repeated.
      guard let value, !value.items.isEmpty else { continue }
      let clearsField = value == .text("")
      edits.append(Edit(field, clearsField ? nil : value))
    }
    if context[noFavorite] { edits.append(Edit(.favorite, nil)) }
    if context[noPrivate] { edits.append(Edit(.isPrivate, nil)) }
    return edits
  }

  /// Text in which no name is recognized is taken whole as one.
  private static func people(in text: String) -> [Contributor] {
    let people = Credits(text).people
    return people.isEmpty ? [Contributor(name: text)] : people
  }

  private static func prose(_ text: String) -> FieldValue { .text(text.stripped.composed) }

  /// A URL as it is, or the absolute path of a file.
  private static func location(of pdf: String) throws -> String {
    let isURL = ["http://", "https://"].contains(where: pdf.lowercased().hasPrefix)
    if isURL { return pdf }
    guard Files.exists(pdf), !Files.isFolder(pdf) else {
      throw CommandError.failed("--pdf cannot be '\(pdf)': expected a file that exists, or an http or https address")
    }

    // The path is stored, so it has to lead to the file from any folder.
    let path = Path.absolute(pdf)
    guard path.hasPrefix("/") else { throw FileError("keep its place", pdf, code: EILSEQ) }
    return path
  }
}
