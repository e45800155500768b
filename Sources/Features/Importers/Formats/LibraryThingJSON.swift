import Books
import JSON

extension RecordBuilder {
  /// The members of a LibraryThing book that feed a column as they are.
  private static let libraryThingMembers: [(column: Column, key: String)] = [
    (.ownID, "books_id"), (.title, "title"), (.series, "series"), (.isbn, "originalisbn"), (.imprint, "publication"),
    (.editionYear, "date"), (.pages, "pages"), (.language, "language"), (.format, "format"), (.asin, "asin"),
    (.libraryThingWorkID, "workcode"), (.lccn, "lccn"), (.oclc, "oclc"), (.shelves, "collections"), (.tags, "tags"),
    (.rating, "rating"), (.review, "review"), (.notes, "comment"), (.notes, "privatecomment"),
    (.finished, "dateread"), (.started, "datestarted"), (.plain(.added), "entrydate"),
    (.plain(.acquired), "dateacquired"), (.subjects, "genre"),
  ]

  /// The other members that are no extras. They are read separately, repeat another, or are the site's bookkeeping.
  private static let libraryThingNonExtras: Set<String> = [
    "authors", "isbn", "subject", "primaryauthor", "primaryauthorrole", "secondaryauthor", "secondaryauthorroles",
    "sortcharacter", "public", "tagidA", "collections_idA", "ean", "summary", "language_codeA",
    "originallanguage_codeA", "genre_id", "height", "thickness", "length",
  ]

  /// Adds one book of LibraryThing's export, in which a list is an object whenever its PHP array had gaps.
  mutating func add(libraryThing book: JSONValue) {
    for (column, key) in Self.libraryThingMembers {
      // The export leaves out a member that is empty, so a missing one clears its field.
      record.stated.formUnion(column.fields)
      add(column, key, of: book)
    }
    record.stated.add(.extras)

    for isbn in book["isbn"].leaves {
      add(.isbn, isbn, from: "isbn")
    }
    for subject in book["subject"].leaves {
      add(.subjects, subject, from: "subject", isOneItem: true)
    }
    addLibraryThingAuthors(of: book)

    let members = book.members.sorted { $0.key < $1.key }
    for member in members where Self.isLibraryThingExtra(member.key) {
      add(.kept, member.value.leaves.joined(separator: "; "), from: member.key)
    }
  }

  private mutating func addLibraryThingAuthors(of book: JSONValue) {
    for author in book["authors"].elements {
      guard let name = Self.name(ofLibraryThingAuthor: author) else { continue }
      let role = author["role"].text.flatMap(Names.role)
      add(person: Contributor(name: cleanLine(name), role: role))
    }
    if record.contributors.isEmpty {
      add(.cataloguedAuthor, book["primaryauthor"].text, from: "primaryauthor")
    }
  }

  /// An author has the name as "First Last" under "fl", and as "Last, First" under "lf".
  private static func name(ofLibraryThingAuthor author: JSONValue) -> String? {
    if let name = author["fl"].text { return name }
    guard let catalogued = author["lf"].text else { return nil }
    return Names.person(catalogued: catalogued).name
  }

  private static func isLibraryThingExtra(_ key: String) -> Bool {
    !libraryThingNonExtras.contains(key) && !libraryThingMembers.contains { $0.key == key }
  }
}
