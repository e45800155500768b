import Books

/// The leanings of one author's books, added up. Guesses and books with no genre are left out.
package struct AuthorLeaning: Sendable {
  /// The mean leaning of an author's books besides one.
  struct OtherBooks {
    let count: Int
    /// Out of `GenreLeaning.whole`.
    let partsBySection: [Int: Int]
  }

  private var partsBySection: [Int: Int] = [:]
  private var bookCount: Int = 0

  package init() {}

  /// Whether a `PersonName.key` is that of a name such as "Anonymous", whose books have no author in common.
  package static func isPlaceholderName(_ key: String) -> Bool { placeholderKeys.contains(key) }

  private static let placeholderKeys: Set<String> = [
    "anonymous", "anon", "anonym", "anonyme", "anonimo", "unknown", "unknownauthor", "unbekannt",
    "various", "variousauthors", "variosautores", "aavv", "vvaa", "collectif",
  ]

  package mutating func add(_ book: GenreLeaning) {
    guard Self.counts(book) else { return }
    bookCount += 1
    for share in book.shares {
      partsBySection[share.section, default: 0] += share.parts
    }
  }

  /// `book` must have been added. Nil if the author has no other book that counts.
  func otherBooks(besides book: GenreLeaning) -> OtherBooks? {
    let isIncluded = Self.counts(book)
    let count = isIncluded ? bookCount - 1 : bookCount
    guard count > 0 else { return nil }

    var sums = partsBySection
    if isIncluded {
      for share in book.shares {
        sums[share.section, default: 0] -= share.parts
      }
    }
    return OtherBooks(count: count, partsBySection: sums.mapValues { $0 / count })
  }

  private static func counts(_ book: GenreLeaning) -> Bool { book.basis != .guess && !book.shares.isEmpty }
}
