import Arguments
import Books
import Pipeline

/// `shelfie split` makes one record of a book into a book of its own.
enum SplitCommand: Command {
  static let book = Operand.required(.book, "The book that holds a record of another")
  static let record = Operand.required(.name("SOURCE:ID"), "That record, as `explain` names it")

  static let usage: Usage = Usage(
    "split", "Take a record out of a book",
    details: """
      The record becomes a book of its own, and no later import or dedupe joins the two again. Edits that you made while
      they were one stay with BOOK. What `enrich` found meanwhile is dropped, and its next run looks each book up afresh.
      """,
    parameters: [book, record],
    examples: ["shelfie split 12 calibre-csv:7"])

  static func run(_ context: Context) throws {
    let library = try context.library()
    let whole = try library.book(named: context[book])
    let (rest, split) = try Merger(library).split(context[record].composed, from: whole)

    let splitName = split?.mention ?? Text(context[record])
    let remainder = rest ?? whole
    context.print("Split \(splitName) from \(remainder.mention).")
    if let rest { context.hint("Edits made while they were one are on book \(rest.id).") }
    context.hint("`shelfie undo` takes it back.")
    context.printJSON(["book": rest, "split": split])
  }
}
