import Books

/// A title's telling words, in no order.
struct WordBag: Sendable {
  private(set) var hash: UInt64 = 0
  private(set) var count: Int = 0
  /// Of the same words in their order.
  private var sequence: UInt64 = 0
  /// A bit for each preposition that was left out.
  private var links: UInt16 = 0
  /// How many words each part has, by which two titles of one shape are told.
  private var shape: UInt64 = 0

  /// Fewer words than these come together in another order by chance.
  static var least: Int { 3 }

  private static let prepositions: [String: UInt16] = Dictionary(
    uniqueKeysWithValues: "of in on to for with from by at or".pieces(between: " ").enumerated().map {
      ($1, 1 << UInt16($0))
    })

  init() {}

  /// A word that comes again counts once, since catalogues repeat the title in the subtitle.
  init(_ parts: [[String]], by people: [Person]) {
    var seen: [UInt64] = []
    for words in parts {
      let before = count
      for word in words {
        if word.utf8.count <= 4, let link = Self.prepositions[word] {
          links |= link
        } else if people.first?.isCalled(word) != true {
          let own = FastHash.joining(1, FastHash.of(word.utf8))
          guard !seen.prefix(before).contains(own) else { continue }
          if parts.count > 1 { seen.append(own) }
          (hash, sequence, count) = (hash &+ own, FastHash.joining(sequence, own), count + 1)
        }
      }
      if count > before { shape = FastHash.joining(shape, UInt64(count - before)) }
    }
  }

  /// Whether one is the other with its parts moved or a preposition dropped. "Letters to Ann" is not "Letters from Ann",
  /// and "French-English" not "English-French".
  func isReworded(_ other: WordBag) -> Bool {
    hash == other.hash && (sequence == other.sequence ? count > 1 : count >= Self.least && shape != other.shape)
      && [links, other.links].contains(links & other.links)
  }
}

extension Person {
  /// Also in the possessive.
  fileprivate func isCalled(_ word: String) -> Bool {
    words.contains(word)
      || (word.utf8.count == surname.utf8.count + 1 && word.utf8.last == UInt8(ascii: "s")
        && word.utf8.starts(with: surname.utf8))
  }
}
