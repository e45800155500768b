import Books
import JSON

/// How commands show tags, genres, lists and authors with their numbers of books.
extension Context {
  func print(_ tallies: [Tally], titled title: String) {
    var table = Table([.init(title, shrinksTo: 10), .init("Books", alignRight: true)])
    for tally in tallies {
      table.add([Text(tally.name), Text(tally.books.grouped)])
    }
    print(table)
  }

  /// `pronoun` is "who" for an author and "which" for a tag.
  func showRenaming(from old: Tally, to new: Tally, isMerge: Bool, pronoun: String) {
    let books = new.books.counting("book")
    if isMerge {
      print("Merged \(old.name, .bold) into \(new.name, .bold), \(pronoun) now has \(books).")
    } else {
      print("Renamed \(old.name, .bold) to \(new.name, .bold) (\(books)).")
    }
    printJSON(["from": old.name, "to": new.name, "merged": isMerge, "books": new.books])
  }
}

extension Tally: JSONWritable {
  package func appendJSON(to bytes: inout [UInt8]) {
    JSONObject(["name": name, "books": books]).appendJSON(to: &bytes)
  }
}
