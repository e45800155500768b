import Books

/// A title's significant words in no order, by which a reworded title is recognised.
///
/// "Ember Wars: The Long Siege" and "The Long Siege of Ember Wars" have the same bag, since prepositions are left out.
struct WordBag: Sendable {
  /// The sum of the words' hashes, which does not depend on their order.
  private(set) var hash: UInt64 = 0
  private(set) var count: Int = 0
  /// A hash of the same words in their order.
  private var orderedHash: UInt64 = 0
  /// A bit for each preposition that was left out.
  private var prepositions: UInt16 = 0
  /// A hash of how many words each part has.
  private var partLengths: UInt64 = 0

  /// Fewer words than these come together in another order by chance.
  static var leastWordsToReorder: Int { 3 }

  private static var longestPreposition: Int { 4 }

  private static let prepositionBits: [String: UInt16] = {
    var bits: [String: UInt16] = [:]
    for (index, word) in "of in on to for with from by at or".pieces(between: " ").enumerated() {
      bits[word] = 1 << UInt16(index)
    }
    return bits
  }()

  /// The first person's name is left out. So is a word that an earlier part has, since catalogues repeat the title in
  /// the subtitle.
  init(_ parts: [[String]], by people: [Person]) {
    // The hashes of the words that were added. A title of one part has no need of them.
    var seen: [UInt64] = []
    for words in parts {
      let countBeforePart = count

      for word in words {
        if word.utf8.count <= Self.longestPreposition, let bit = Self.prepositionBits[word] {
          prepositions |= bit
          continue
        }
        if people.first?.isCalled(word) == true { continue }

        let wordHash = FastHash.joining(1, FastHash.of(word.utf8))
        if seen.prefix(countBeforePart).contains(wordHash) { continue }
        if parts.count > 1 { seen.append(wordHash) }
        add(wordHash)
      }

      let partLength = count - countBeforePart
      if partLength > 0 { partLengths = FastHash.joining(partLengths, UInt64(partLength)) }
    }
  }

  private mutating func add(_ wordHash: UInt64) {
    hash &+= wordHash
    orderedHash = FastHash.joining(orderedHash, wordHash)
    count += 1
  }

  /// Whether one is the other with its parts moved or a preposition dropped.
  func isReworded(_ other: WordBag) -> Bool {
    guard hash == other.hash else { return false }

    // Prepositions may be dropped but not exchanged: "Letters to Ann" is not "Letters from Ann".
    let shared = prepositions & other.prepositions
    guard shared == prepositions || shared == other.prepositions else { return false }

    if orderedHash == other.orderedHash { return count > 1 }

    // Words may move only if the parts change too: "French-English Dictionary" is not "English-French Dictionary".
    return count >= Self.leastWordsToReorder && partLengths != other.partLengths
  }
}

extension Person {
  /// Whether the word is one of the person's names, or the surname in the possessive.
  fileprivate func isCalled(_ word: String) -> Bool {
    if words.contains(word) { return true }

    let bytes = word.utf8
    return bytes.count == surname.utf8.count + 1 && bytes.last == UInt8(ascii: "s") && bytes.starts(with: surname.utf8)
  }
}
