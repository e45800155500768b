import Books
import Catalog

/// A title or a name that is all in small letters, or all in capitals: "salt road", "MARA QUILL".
///
/// What the reader has set themselves is meant so, as "bell hooks" is.
enum CapitalsRule: ProblemRule {
  static let summary: String = "all in small letters or capitals"
  static let remedy: Remedy = .sheet(columns: "title,authors")

  static func cases(in checkup: Checkup) throws -> [ProblemCase] {
    let catalog = checkup.catalog
    var byTitle: Set<Int> = []
    try catalog.forEachTitle { book, title in
      if lacksUsualCapitals(title) { byTitle.insert(book) }
    }
    byTitle.subtract(try catalog.books(withEditOf: .title))

    var renamed: Set<String> = []
    for recorded in try catalog.catalogChanges() {
      if case .renameAuthor(_, let name) = recorded.change { renamed.insert(name) }
    }

    var namesByBook: [Int: String] = [:]
    let withEditedNames = try catalog.books(withEditOf: .contributors)
    for author in try catalog.authors() where lacksUsualCapitals(author.name) && !renamed.contains(author.name) {
      for book in try catalog.books(ofAuthor: author.id) where !withEditedNames.contains(book) {
        namesByBook[book] = author.name
      }
    }

    let byName = namesByBook.filter { !byTitle.contains($0.key) }.sorted { $0.key < $1.key }
    return byTitle.sorted().asCases
      + byName.map { ProblemCase(books: [$0.key], description: "\($0.value) (\($0.key))") }
  }

  /// A short word in capitals may be meant so, as "SPQR" and "1Q84" are.
  private static let fewestCapitals: Int = 6
  private static let fewestSmallLetters: Int = 2
  /// Georgian counts as small letters, and is written without capitals.
  private static let georgianLetters: ClosedRange<UInt32> = 0x10D0...0x10FF

  private static func lacksUsualCapitals(_ text: String) -> Bool {
    var capitals = 0
    var smallLetters = 0
    for scalar in text.unicodeScalars where !georgianLetters.contains(scalar.value) {
      if scalar.properties.isUppercase {
        capitals += 1
      } else if scalar.properties.isLowercase {
        smallLetters += 1
      } else if scalar.properties.isAlphabetic {
        // Latin letters among those of a script without capitals are mostly an abbreviation.
        return false
      }
      if capitals > 0, smallLetters > 0 { return false }
    }
    return capitals >= fewestCapitals || smallLetters >= fewestSmallLetters
  }
}
