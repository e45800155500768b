import Arguments
import Books
import Pipeline

enum EditCommand: Command {
  private static let settable: [Field] = Field.ofBook(startingWith: [
    .title, .contributors, .identifiers, .isbn, .year, .series, .genres, .status, .rating, .review, .notes,
    .description, .pages, .format,
  ]).filter { $0.row.option != nil }
  private static let names: [(word: String, value: Field)] = (settable + [.tags, .readings, .extras]).map {
    ($0.wording, $0)
  }

  static let book = Operand.required(.book, "The book to change, or - for ids on standard input")
  static let clear = Option.repeated(
    "clear", .choice("FIELD", names.filter { $0.value != .title }), "Empty a field, whatever the sources say")
  static let reset = Option.repeated("reset", .choice("FIELD", names), "Hand a field back to the sources")
  static let reading = Option.optional(
    "reading", .integer(in: 1 ... .max), "Correct this reading, as `show` numbers them, with --started or --finished")
  static let removeReading = Option.repeated("remove-reading", .integer(in: 1 ... .max), "Remove this reading")

  static let usage: Usage = Usage(
    "edit", "Change a book, or many",
    details: """
      Your edits survive later imports. Only a status, rating, review, note or favourite gives way, and only when you
      change it at its source afterwards.

      --started begins a reading, and --finished ends the one under way or adds one. The newest reading also sets the
      status, unless --status is given.
      """,
    parameters: [book, clear, reset, reading, removeReading], groups: [BookOptions.group],
    exclusive: BookOptions.exclusive,
    examples: [
      "shelfie edit emma --finished today --rating 4.5 --review 'Sharper than I remembered.' --favorite",
      "shelfie edit 12 --reading 1 --finished 2019-03", "shelfie edit 12 --clear rating --reset title",
    ], synonyms: ["rate", "review", "favorite", "set", "update"])

  static func run(_ context: Context) throws {
    let revision = try revision(in: context)
    guard let (library, names) = try context.library(withBooks: [context[book]]) else { return }
    let results = try BookEditor(library).edit(names, revision)
    if context[BookOptions.noPrivate] { warnOfPrivateTags(among: results.map(\.after), in: context) }
    guard context[book] != "-", let (before, after, isRecorded) = results.first else {
      let changed = results.filter(\.isRecorded).map(\.after.id)
      context.printJSON(["books": results.map(\.after.id), "changed": changed])
      let undo = changed.isEmpty ? "" : " `shelfie undo` takes that back."
      return context.print("Changed \(changed.count.grouped) of \(results.count.counting("book")).\(undo)")
    }
    context.printJSON(value: after)
    let differences = differences(from: before, to: after)
    guard isRecorded else { return context.print("Nothing to change in \(after.mention).") }
    context.print(
      differences.isEmpty ? "Recorded; \(after.mention) already read that way." : "Changed \(after.mention):")
    var table = Table([.init(), .init(shrinksTo: 8), .init(), .init(shrinksTo: 16)])
    for (name, old, new) in differences {
      table.add(["  \(name, .cyan)", Text(old ?? "none", .dim).truncated(to: 40), "→", Text(new ?? "none")])
    }
    context.print(table)
  }

  private static func warnOfPrivateTags(among books: [Book], in context: Context) {
    for book in books {
      guard let tag = book.privateTags.first else { continue }
      context.warn("\(book.mention) stays private while it has the private tag \(tag); --untag takes that off")
    }
  }

  private static func revision(in context: Context) throws -> Revision {
    guard (BookOptions.group.options + usage.ownOptions).contains(where: context.invocation.has) else {
      throw CommandError.usage("say what to change, such as --rating 4 or --tag book-club")
    }
    var revision = try BookOptions.revision(in: context)
    let given = revision.edits.map(\.field) + (revision.coverPath == nil ? [] : [.coverFile])
    let (cleared, released) = (Set(context[clear]), Set(context[reset]))
    for (name, field) in names
    where [given.contains(field), cleared.contains(field), released.contains(field)].count(where: { $0 }) > 1 {
      throw CommandError.usage("the \(name) can be set, cleared or reset, but only one of these at a time")
    }
    if context[reading] != nil, revision.dates == Reading() {
      throw CommandError.usage("--reading needs --started or --finished")
    }
    revision.edits += settable.filter(cleared.contains).map { Edit($0, nil) }
    revision.releases = names.map(\.value).filter(released.contains)
    revision.clearsTags = cleared.contains(.tags)
    revision.clearsReadings = cleared.contains(.readings)
    revision.clearsExtras = cleared.contains(.extras)
    revision.readingToCorrect = context[reading]
    revision.readingsToRemove = context[removeReading]
    return revision
  }

  private static func differences(from before: Book, to after: Book) -> [(name: String, old: String?, new: String?)] {
    var headings = before.extras.map(\.name)
    headings.appendMissing(after.extras.map(\.name))
    let fields = names.filter { $0.value != .extras }.map {
      ($0.word, Edit($0.value, asIn: before).text, Edit($0.value, asIn: after).text)
    }
    let extras = headings.map { name in
      (name, before.extras.first { $0.name == name }?.value, after.extras.first { $0.name == name }?.value)
    }
    return (fields + extras).filter { $0.1 != $0.2 }
  }
}
