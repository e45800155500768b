import Books

/// Phrases and what each counts towards, searched longest first.
///
/// With the phrases "science" and "science fiction", a search of "hard science fiction" finds only the second. A phrase
/// may also be marked as whole, and then "art" is found in the tag "Art", but not in "art of losing".
///
/// It is a trie of words, stored in a hash table. A phrase's key is the hashes of its words, joined one by one. The key
/// of each of its beginnings has a slot too, which says that it is worth reading another word.
struct PhraseTable: Sendable {
  /// What a phrase counts towards.
  struct Meaning: Sendable {
    /// The index of a section of the rules.
    let section: Int
    let points: Double
  }

  /// A phrase as the rules spell it, with all of its meanings.
  struct Phrase: Sendable {
    let text: String
    var meanings: [Meaning]
    /// Which file gave the meanings. A later file replaces them, and the same file adds to them.
    var layer: GenreRules.Layer
  }

  /// A phrase, or the first words of one.
  private struct Slot {
    /// It is 0 while the slot is empty.
    var key: UInt64 = 0
    /// An index into `phrases`, or `noPhrase`. An optional would make the slot larger.
    var phrase: Int32 = Slot.noPhrase
    /// Whether a longer phrase starts with these words.
    var continues: Bool = false

    static var noPhrase: Int32 { -1 }

    var isEmpty: Bool { key == 0 }
    var phraseIndex: Int? { phrase == Self.noPhrase ? nil : Int(phrase) }
  }

  private(set) var phrases: [Phrase] = []
  /// Open addressing, since the keys are hashes already, and `Dictionary` would hash each word of a synopsis again.
  /// The count is a power of two.
  private var slots: [Slot] = [Slot](repeating: Slot(), count: 1024)
  private var usedSlots: Int = 0

  /// The keys of phrases that may occur anywhere start from one seed, and those of whole phrases from another.
  private static var anywhereSeed: UInt64 { 1 }
  private static var wholeSeed: UInt64 { 2 }
  /// A text with more words than this is not looked up as a whole.
  private static var mostWordsInWhole: Int { 7 }

  // MARK: Adding

  /// `words` are those of `text`. With `isWhole`, the phrase is found only where it is the entire text.
  mutating func add(_ text: String, words: [ScannedWord], isWhole: Bool, meaning: Meaning, layer: GenreRules.Layer) {
    if layer == .reader, !isWhole {
      forgetBuiltInWholePhrase(words)
    }

    var key = isWhole ? Self.wholeSeed : Self.anywhereSeed
    for word in words.dropLast() {
      key = FastHash.joining(key, word.hash)
      if !isWhole {
        let beginning = claimSlot(for: key)
        slots[beginning].continues = true
      }
    }
    guard let lastWord = words.last else { return }
    let position = claimSlot(for: FastHash.joining(key, lastWord.hash))

    guard let index = slots[position].phraseIndex else {
      slots[position].phrase = Int32(truncatingIfNeeded: phrases.count)
      phrases.append(Phrase(text: text, meanings: [meaning], layer: layer))
      return
    }

    if phrases[index].layer == layer {
      phrases[index].meanings.removeAll { $0.section == meaning.section }
    } else {
      phrases[index].meanings.removeAll()
    }
    phrases[index].meanings.append(meaning)
    phrases[index].layer = layer
  }

  /// A whole phrase is found first, so the built-in "=art" would hide the reader's "art".
  private mutating func forgetBuiltInWholePhrase(_ words: [ScannedWord]) {
    let key = Self.wholeKey(of: words)
    guard let index = phrase(at: key), phrases[index].layer == .builtIn else { return }
    slots[position(of: key)].phrase = Slot.noPhrase
  }

  // MARK: Searching

  /// Calls `found` with the index of each phrase in `words`. No word is part of two.
  func search(_ words: [ScannedWord], found: (Int) -> Void) {
    if words.count <= Self.mostWordsInWhole, let whole = phrase(at: Self.wholeKey(of: words)) {
      found(whole)
      return
    }

    var start = 0
    while start < words.count {
      if let match = longestPhrase(in: words, from: start) {
        found(match.phrase)
        start = match.end
      } else {
        start += 1
      }
    }
  }

  /// The longest phrase that begins at `start`, and the index after its last word. That word may have a plural s.
  @inline(__always)
  private func longestPhrase(in words: [ScannedWord], from start: Int) -> (phrase: Int, end: Int)? {
    var longest: (phrase: Int, end: Int)?
    var keySoFar = Self.anywhereSeed
    for index in start..<words.count {
      let word = words[index]
      let key = FastHash.joining(keySoFar, word.hash)
      let slot = slots[position(of: key)]

      if let phrase = slot.phraseIndex {
        longest = (phrase, index + 1)
      } else if word.singular != word.hash, let phrase = phrase(at: FastHash.joining(keySoFar, word.singular)) {
        longest = (phrase, index + 1)
      }

      guard slot.continues else { break }
      keySoFar = key
    }
    return longest
  }

  // MARK: The hash table

  private static func wholeKey(of words: [ScannedWord]) -> UInt64 {
    words.reduce(wholeSeed) { key, word in FastHash.joining(key, word.hash) }
  }

  private func phrase(at key: UInt64) -> Int? { slots[position(of: key)].phraseIndex }

  /// The slot that has the key, or else the empty one where it would go.
  private func position(of key: UInt64) -> Int {
    let mask = slots.count - 1
    var position = Int(truncatingIfNeeded: key) & mask
    while slots[position].key != key, !slots[position].isEmpty {
      position = (position + 1) & mask
    }
    return position
  }

  /// The position of the key's slot, which is added if there is none.
  private mutating func claimSlot(for key: UInt64) -> Int {
    let isOverAThirdFull = usedSlots * 3 > slots.count
    if isOverAThirdFull {
      grow()
    }

    let position = position(of: key)
    if slots[position].isEmpty {
      usedSlots += 1
    }
    slots[position].key = key
    return position
  }

  private mutating func grow() {
    let oldSlots = slots
    slots = [Slot](repeating: Slot(), count: oldSlots.count * 4)
    for slot in oldSlots where !slot.isEmpty {
      slots[position(of: slot.key)] = slot
    }
  }
}
