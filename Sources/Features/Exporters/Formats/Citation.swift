import Books

/// What a reference manager is told about a book. It has no place for a status, a rating or a date read.
struct Citation {
  enum Name {
    /// A suffix is "Jr." or a degree.
    case person(family: String, suffix: String?, given: String)
    /// An organisation, a name of one word, or one that does not end in a surname.
    case whole(String)

    init(_ name: String) {
      let (words, turned) = (name.folded.pieces(between: " "), PersonName.surnameFirst(name))
      let isEastAsian = name.unicodeScalars.contains { $0.value >= 0x2E80 }
      let isNumbered = name.pieces(between: " ").last?.utf8.allSatisfy("IVX".utf8.contains) == true
      guard words.count <= 6, !words.contains(where: Self.organisationWords.contains), !name.has("&"), !isEastAsian,
        let comma = turned.utf8.lastIndex(of: UInt8(ascii: ",")), case let family = String(turned[..<comma]),
        !isNumbered || family.has(" ")
      else {
        self = .whole(name)
        return
      }
      let (given, parts) = (String(turned[comma...].dropFirst()).stripped, family.pieces(between: " ,"))
      // Only a particle stands before a surname, so what follows the surname is a suffix.
      let end = parts.firstIndex { !PersonName.isParticle($0) }.map { $0 + 1 } ?? parts.count
      self = .person(
        family: parts[..<end].joined(separator: " "),
        suffix: end < parts.count ? parts[end...].joined(separator: " ") : nil, given: given)
    }

    private static let organisationWords: Set<String> = wordSet(
      """
      and press inc ltd society institute association university museum editors company publishing books collective \
      committee council staff team group foundation organization organisation department ministry
      """)
  }

  let book: Book
  let edition: Edition

  init(_ book: Book) { (self.book, edition) = (book, book.editions.first ?? Edition()) }

  /// With no role, the authors.
  func people(_ role: String?) -> [Name] { book.contributors.filter { $0.role == role }.map { Name($0.name) } }

  /// That of the edition, which is what is cited.
  var year: Int? { edition.year ?? book.year }
  var originalYear: Int? { book.year == year ? nil : book.year }
  var isbn: String? { (edition.isbn ?? book.isbn)?.description }
  var abstract: String? { book.description.flatMap { Review(marked: $0).beforeSpoilers } }
}
