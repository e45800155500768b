import Arguments
import Books
import Pipeline

/// `shelfie edit` sets, clears or resets the fields of one book, or of those whose ids are piped in.
enum EditCommand: Command {
  /// The fields that an `Edit` can set.
  private static let settableFields: [Field] = Field.ofBook(startingWith: [
    .title, .contributors, .identifiers, .isbn, .year, .series, .genres, .status, .rating, .review, .notes,
    .description, .pages, .format, .publisher, .editionYear, .language,
  ]).filter { $0.row.option != nil }
  /// The fields that `--reset` takes.
  private static let editableFields: [Field] = settableFields + [.tags, .readings, .extras]
  private static let clearableFields: [Field] = editableFields.filter { $0 != .title }

  static let book = Operand.required(.book, "The book to change, or - for ids on standard input")
  static let clear = Option.repeated(
    "clear", fieldName(among: clearableFields), "Empty a field, whatever the sources say"
  ).reaching(.nowhere)
  static let reset = Option.repeated("reset", fieldName(among: editableFields), "Hand a field back to the sources")
    .reaching(.nowhere)
  static let reading = Option.optional(
    "reading", .integer(in: 1 ... .max), "Correct this reading, as `show` numbers them, with --started or --finished"
  ).reaching(.nowhere)
  static let removeReading = Option.repeated("remove-reading", .integer(in: 1 ... .max), "Remove this reading")
    .reaching(.nowhere)

  static let usage: Usage = Usage(
    "edit", "Change a book, or many",
    details: """
      Your edits survive later imports. Only a status, rating, review, note or favourite gives way, and only when you
      change it at its source afterwards.

      --started begins a reading, and --finished ends the one under way or adds one. The newest reading also sets the
      status, unless --status is given.
      """,
    parameters: [book, clear, reset, reading, removeReading],
    groups: [BookOptions.group],
    exclusive: BookOptions.exclusive,
    examples: [
      "shelfie edit emma --finished today --rating 4.5 --review 'Sharper than I remembered.' --favorite",
      "shelfie edit 12 --reading 1 --finished 2019-03",
      "shelfie edit 12 --clear rating --reset title",
    ],
    synonyms: ["rate", "review", "favorite", "set", "update"])

  /// The values of a field, or of one of the user's own columns, before and after an edit.
  private struct FieldValues {
    let name: String
    let old: String?
    let new: String?
  }

  private static let widestOldValue: Int = 40

  static func run(_ context: Context) throws {
    let revision = try revision(in: context)
    guard let (library, names) = try context.library(withBooks: [context[book]]) else { return }
    let results = try BookEditor(library).edit(names, revision)
    if context[BookOptions.noPrivate] { warnOfPrivateTags(among: results.map(\.after), in: context) }

    let isPiped = context[book] == "-"
    if !isPiped, let result = results.first {
      showEdit(from: result.before, to: result.after, isRecorded: result.isRecorded, in: context)
    } else {
      let changed = results.filter(\.isRecorded).map(\.after.id)
      showCounts(changed: changed, among: results.map(\.after.id), in: context)
    }
  }

  private static func fieldName(among fields: [Field]) -> ValueType<Field> {
    .choice("FIELD", fields.map { (word: $0.wording, value: $0) })
  }

  private static func revision(in context: Context) throws -> Revision {
    let options = BookOptions.group.options + usage.ownOptions
    guard options.contains(where: context.invocation.has) else {
      throw CommandError.usage("say what to change, such as --rating 4 or --tag book-club")
    }
    var revision = try BookOptions.revision(in: context)
    let cleared = Set(context[clear])
    let resetFields = Set(context[reset])
    try refuseConflicts(in: revision, cleared: cleared, reset: resetFields)
    if context[reading] != nil, revision.dates == Reading() {
      throw CommandError.usage("--reading needs --started or --finished")
    }

    revision.edits += settableFields.filter(cleared.contains).map { Edit($0, nil) }
    revision.resets = editableFields.filter(resetFields.contains)
    revision.clearsTags = cleared.contains(.tags)
    revision.clearsReadings = cleared.contains(.readings)
    revision.clearsExtras = cleared.contains(.extras)
    revision.readingToCorrect = context[reading]
    revision.readingsToRemove = context[removeReading]
    return revision
  }

  private static func refuseConflicts(in revision: Revision, cleared: Set<Field>, reset: Set<Field>) throws {
    var given = Set(revision.edits.map(\.field))
    if revision.coverPath != nil { given.insert(.coverFile) }

    for field in editableFields {
      let mentions = [given, cleared, reset].count { $0.contains(field) }
      guard mentions > 1 else { continue }
      throw CommandError.usage("the \(field.wording) can be set, cleared or reset, but only one of these at a time")
    }
  }

  private static func warnOfPrivateTags(among books: [Book], in context: Context) {
    for book in books {
      guard let tag = book.privateTags.first else { continue }
      context.warn("\(book.mention) stays private while it has the private tag \(tag); --untag takes that off")
    }
  }

  private static func showCounts(changed: [Int], among ids: [Int], in context: Context) {
    context.printJSON(["books": ids, "changed": changed])
    var sentence: Text = "Changed \(changed.count.grouped) of \(ids.count.counting("book"))."
    if !changed.isEmpty { sentence += " `shelfie undo` takes that back." }
    context.print(sentence)
  }

  private static func showEdit(from before: Book, to after: Book, isRecorded: Bool, in context: Context) {
    context.printJSON(value: after)
    guard isRecorded else {
      context.print("Nothing to change in \(after.mention).")
      return
    }
    let differences = differences(from: before, to: after)
    guard !differences.isEmpty else {
      context.print("Recorded; \(after.mention) already read that way.")
      return
    }

    var table = Table([.init(), .init(shrinksTo: 8), .init(), .init(shrinksTo: 16)])
    for difference in differences {
      let old = Text(difference.old ?? "none", .dim).truncated(to: widestOldValue)
      let new = Text(difference.new ?? "none")
      table.add(["  \(difference.name, .cyan)", old, "→", new])
    }
    context.print("Changed \(after.mention):")
    context.print(table)
  }

  private static func differences(from before: Book, to after: Book) -> [FieldValues] {
    var comparisons: [FieldValues] = []
    for field in editableFields where field != .extras {
      let old = Edit(field, asIn: before).text
      let new = Edit(field, asIn: after).text
      comparisons.append(FieldValues(name: field.wording, old: old, new: new))
    }

    var extraNames = before.extras.map(\.name)
    extraNames.appendMissing(after.extras.map(\.name))
    for name in extraNames {
      let old = before.extras.first { $0.name == name }
      let new = after.extras.first { $0.name == name }
      comparisons.append(FieldValues(name: name, old: old?.value, new: new?.value))
    }
    return comparisons.filter { $0.old != $0.new }
  }
}
