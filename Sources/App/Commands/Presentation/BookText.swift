import Books
import Exporters
import JSON

extension Book {
  /// "Emma by Jane Austen (book 12)".
  var mention: Text {
    let byline = authors.first.map { " by \($0)" + (authors.count > 1 ? " and others" : "") } ?? ""
    return "\(displayTitle, .bold)\(byline) \("(book \(id))", .dim)"
  }
}

extension Book: JSONWritable {
  package func appendJSON(to bytes: inout [UInt8]) { BookJSON.append(self, to: &bytes) }
}

extension Tally: JSONWritable {
  package func appendJSON(to bytes: inout [UInt8]) {
    JSONObject(["name": name, "books": books]).appendJSON(to: &bytes)
  }
}

extension Rating: JSONLiteral {}

extension Context {
  /// What to say when a command that takes filters finds nothing.
  var noBooksAdvice: Text {
    if let period = filter.readIn {
      return "No matching book was finished in \(period.label). --read-in is the date read, not the year published."
    }
    let isByName = !(filter.tags + filter.genres).isEmpty
    let advice =
      isByName
      ? " `shelfie tag list` and `shelfie genre list` show the names in use."
      : filter.series == nil ? "" : " `shelfie list --by series` shows the series."
    return Filters.conditions.map(\.declaration).contains(where: invocation.has)
      ? "No book matches.\(advice)"
      : "No books yet. Bring some in with `shelfie import FILE`, or add one with `shelfie add`."
  }

  func print(_ tallies: [Tally], titled title: String) {
    var table = Table([.init(title, shrinksTo: 10), .init("Books", alignRight: true)])
    for tally in tallies { table.add([Text(tally.name), Text(tally.books.grouped)]) }
    print(table)
  }

  /// `pronoun` is "who" for an author and "which" for a tag.
  func show(renaming: (old: Tally, new: Tally, isMerge: Bool), pronoun: String) {
    let (old, new, isMerge) = renaming
    let books = new.books.counting("book")
    print(
      isMerge
        ? "Merged \(old.name, .bold) into \(new.name, .bold), \(pronoun) now has \(books)."
        : "Renamed \(old.name, .bold) to \(new.name, .bold) (\(books)).")
    printJSON(["from": old.name, "to": new.name, "merged": isMerge, "books": new.books])
  }
}
