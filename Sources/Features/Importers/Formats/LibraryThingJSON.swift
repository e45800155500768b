import Books
import JSON

extension RecordBuilder {
  private static let libraryThingMembers: [(Column, String)] = [
    (.ownID, "books_id"), (.title, "title"), (.series, "series"), (.isbn, "originalisbn"), (.imprint, "publication"),
    (.editionYear, "date"), (.pages, "pages"), (.language, "language"), (.format, "format"), (.asin, "asin"),
    (.libraryThingWorkID, "workcode"), (.lccn, "lccn"), (.oclc, "oclc"), (.shelves, "collections"), (.tags, "tags"),
    (.rating, "rating"), (.review, "review"), (.notes, "comment"), (.notes, "privatecomment"),
    (.finished, "dateread"), (.started, "datestarted"), (.plain(.added), "entrydate"),
    (.plain(.acquired), "dateacquired"),
    (.subjects, "genre"),
  ]

  /// They repeat another member, or are LibraryThing's own bookkeeping.
  private static let libraryThingEchoes: Set<String> = [
    "authors", "isbn", "subject", "primaryauthor", "primaryauthorrole", "secondaryauthor", "secondaryauthorroles",
    "sortcharacter", "public", "tagidA", "collections_idA", "ean", "summary", "language_codeA",
    "originallanguage_codeA", "genre_id", "height", "thickness", "length",
  ]

  /// One book of LibraryThing's export, in which a list is an object whenever its PHP array had gaps.
  mutating func add(libraryThing book: JSONValue) {
    for (column, key) in Self.libraryThingMembers {
      // The export leaves out a member that is empty.
      record.stated.formUnion(column.fields)
      add(column, key, of: book)
    }
    record.stated.add(.extras)
    for isbn in book["isbn"].leaves { add(.isbn, isbn, from: "isbn") }
    for subject in book["subject"].leaves { add(.subjects, subject, from: "subject", isOneItem: true) }
    for author in book["authors"].elements {
      guard let name = author["fl"].text ?? author["lf"].text.map({ Names.person(catalogued: $0).name }) else {
        continue
      }
      add(person: Contributor(name: line(name), role: author["role"].text.flatMap(Names.role)))
    }
    if record.contributors.isEmpty { add(.cataloguedAuthor, book["primaryauthor"].text, from: "primaryauthor") }
    for member in book.members.sorted(by: { $0.key < $1.key })
    where !Self.libraryThingEchoes.contains(member.key)
      && !Self.libraryThingMembers.contains(where: { $1 == member.key })
    {
      add(.kept, member.value.leaves.joined(separator: "; "), from: member.key)
    }
  }
}
