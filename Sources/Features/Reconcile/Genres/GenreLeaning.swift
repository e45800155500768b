import Books

/// What one book's own evidence says of its genres, before its author's other books are heard.
package struct GenreLeaning: Sendable {
  package enum Basis: Sendable {
    case stated
    /// Tags or subjects.
    case labels
    /// The title's own words for its sort, the publisher or the synopsis.
    case text
    /// Only the model's reading of the title and the author's name.
    case guess
  }

  struct Share: Sendable {
    let section: Int
    /// Out of `whole`. Whole numbers add up to the same in any order, so every device comes to the same genres.
    let parts: Int
  }

  static var whole: Int { 10_000 }

  package let basis: Basis
  /// The greatest few, in order.
  let shares: [Share]
  /// Whether labels or the title say outright that it is fiction, or that it is not.
  var form: GenreRules.Form?
  /// The genre of fiction that is of no other kind.
  var fallback: Int?

  /// The weights are by section.
  init(_ basis: Basis, weights: [Double], outOf given: Double? = nil) {
    self.basis = basis
    let total = given ?? weights.reduce(0, +)
    let least = (weights.max() ?? 0) / 20
    let order = weights.indices.filter { weights[$0] > least }.sorted { (weights[$0], $0) > (weights[$1], $1) }
    shares = order.prefix(6).map { Share(section: $0, parts: Int(weights[$0] / total * Double(Self.whole))) }
  }

  /// Its genres if nothing else is heard.
  var leaders: [Int] { Self.leaders(of: shares, on: basis) }

  static func leaders(of shares: [Share], on basis: Basis) -> [Int] {
    guard let best = shares.first else { return [] }
    // A synopsis touches on many things, so there a second genre needs more.
    let tenths = basis == .labels ? 4 : 7
    return shares.prefix(basis == .guess ? 1 : 3).filter { 10 * ($0.parts + 1) >= tenths * best.parts }.map(\.section)
  }
}

/// The leanings of all of one author's books that have evidence, added up.
package struct AuthorLeaning: Sendable {
  private var sums: [Int: Int] = [:]
  private var count: Int = 0

  package init() {}

  /// Whether books with this first author have nobody in common.
  package static func isNobody(_ key: String) -> Bool { nobodies.contains(key) }

  private static let nobodies: Set<String> = wordSet(
    "anonymous anon anonym anonyme anonimo unknown unknownauthor unbekannt various variousauthors variosautores aavv vvaa collectif"
  )

  package mutating func add(_ book: GenreLeaning) {
    guard book.basis != .guess, !book.shares.isEmpty else { return }
    count += 1
    for share in book.shares { sums[share.section, default: 0] += share.parts }
  }

  /// Without the book itself, which has been added. Nil if there are no others.
  func mean(besides book: GenreLeaning) -> (books: Int, parts: [Int: Int])? {
    let own = book.basis == .guess ? [] : book.shares
    let others = count - (own.isEmpty ? 0 : 1)
    guard others > 0 else { return nil }
    var parts = sums
    for share in own { parts[share.section, default: 0] -= share.parts }
    return (others, parts.mapValues { $0 / others })
  }
}
