import Books

/// A book as a reference manager sees it. It has no place for a status, a rating or a date read.
struct Citation {
  /// The people who had one role in a book.
  struct Credit {
    /// "author", "editor" or "translator", which BibTeX and CSL both use as the name of the field.
    let role: String
    let names: [Name]
  }

  let book: Book
  /// The edition that is cited, which is the book's first.
  let edition: Edition

  init(_ book: Book) {
    self.book = book
    edition = book.editions.first ?? Edition()
  }

  /// The authors, the editors and the translators, as far as the book has them.
  var credits: [Credit] {
    // An author is a contributor with no role.
    let roles = [nil, "editor", "translator"]
    return roles.compactMap { role in
      let people = book.contributors.filter { person in person.role == role }
      guard !people.isEmpty else { return nil }
      return Credit(role: role ?? "author", names: people.map { person in Name(person.name) })
    }
  }

  /// The year of the edition, or failing that of the book.
  var year: Int? { edition.year ?? book.year }

  /// The year of first publication, if it is another.
  var originalYear: Int? {
    guard book.year != year else { return nil }
    return book.year
  }

  var isbn: String? { (edition.isbn ?? book.isbn)?.description }
  var abstract: String? { book.synopsis?.beforeSpoilers }
}

extension Citation {
  /// A contributor's name in the parts that a citation style rearranges.
  ///
  /// "Kurt Vonnegut Jr." has the family name "Vonnegut", the suffix "Jr." and the given name "Kurt". "Homer" and
  /// "Royal Horticultural Society" stay whole.
  enum Name {
    /// A suffix is "Jr." or a degree.
    case person(family: String, suffix: String?, given: String)
    /// An organisation, a name of one word, or one that does not end in a surname.
    case whole(String)

    init(_ name: String) {
      self = Self.person(named: name) ?? .whole(name)
    }

    /// Nil if the name has to stay whole.
    private static func person(named name: String) -> Name? {
      guard !isOrganisation(name), !isEastAsian(name) else { return nil }

      let surnameFirst = PersonName.surnameFirst(name)
      guard let comma = surnameFirst.utf8.lastIndex(of: UInt8(ascii: ",")) else { return nil }
      let familyAndSuffix = String(surnameFirst[..<comma])
      let given = String(surnameFirst[comma...].dropFirst()).stripped

      // In "Henry VIII" the numeral alone would be the surname.
      if endsInRomanNumeral(name), !familyAndSuffix.has(" ") { return nil }

      // Only a particle such as "van" comes before a surname, so what follows the first other word is a suffix.
      let words = familyAndSuffix.pieces(between: " ,")
      let surnameIndex = words.firstIndex { !PersonName.isParticle($0) }
      guard let surnameIndex, surnameIndex < words.count - 1 else {
        return .person(family: words.joined(separator: " "), suffix: nil, given: given)
      }
      let family = words[...surnameIndex].joined(separator: " ")
      let suffix = words[(surnameIndex + 1)...].joined(separator: " ")
      return .person(family: family, suffix: suffix, given: given)
    }

    /// Catches a name that is too long for a person's, or is like "Oxford University Press" or "Strunk & White".
    private static func isOrganisation(_ name: String) -> Bool {
      let words = name.folded.pieces(between: " ")
      return words.count > mostWordsOfPerson || words.contains(where: organisationWords.contains) || name.has("&")
    }

    /// Catches a name such as "村上 春樹", which has the family name first already.
    private static func isEastAsian(_ name: String) -> Bool {
      let firstCJKScalar: UInt32 = 0x2E80
      return name.unicodeScalars.contains { $0.value >= firstCJKScalar }
    }

    private static func endsInRomanNumeral(_ name: String) -> Bool {
      guard let lastWord = name.pieces(between: " ").last else { return false }
      return lastWord.utf8.allSatisfy("IVX".utf8.contains)
    }

    private static let mostWordsOfPerson: Int = 6

    private static let organisationWords: Set<String> = wordSet(
      """
      and press inc ltd society institute association university museum editors company publishing books collective \
      committee council staff team group foundation organization organisation department ministry
      """)
  }
}
