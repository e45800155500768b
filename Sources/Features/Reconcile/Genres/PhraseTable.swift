import Books

/// Phrases and what each counts towards, searched longest first.
struct PhraseTable: Sendable {
  struct Meaning: Sendable {
    /// The index of a section of the rules.
    let section: Int
    let points: Double
  }

  struct Phrase: Sendable {
    let text: String
    var meanings: [Meaning]
    /// Which file gave the meanings. A later file replaces them; the same file adds to them.
    var layer: Int
  }

  /// A phrase, or the first words of one.
  private struct Slot {
    var key: UInt64 = 0
    var phrase: Int32 = -1
    var continues = false
  }

  private(set) var phrases: [Phrase] = []
  // Open addressing on keys that are hashes already: `Dictionary` would hash each word of a synopsis again.
  private var slots = [Slot](repeating: Slot(), count: 1024)
  private var used = 0

  private static var anywhere: UInt64 { 1 }
  private static var whole: UInt64 { 2 }

  mutating func add(_ text: String, words: [ScannedWord], isWhole: Bool, meaning: Meaning, layer: Int) {
    if layer > 0, !isWhole { forgetWhole(words, before: layer) }
    var key = isWhole ? Self.whole : Self.anywhere
    for word in words.dropLast() {
      key = FastHash.joining(key, word.hash)
      if !isWhole { slots[claim(key)].continues = true }
    }
    guard let last = words.last else { return }
    let slot = claim(FastHash.joining(key, last.hash))
    let index = Int(slots[slot].phrase)
    if index < 0 {
      slots[slot].phrase = Int32(truncatingIfNeeded: phrases.count)
      phrases.append(Phrase(text: text, meanings: [meaning], layer: layer))
    } else {
      let isSameFile = phrases[index].layer == layer
      phrases[index].meanings.removeAll { !isSameFile || $0.section == meaning.section }
      phrases[index].meanings.append(meaning)
      phrases[index].layer = layer
    }
  }

  /// Calls `found` with the index of each phrase in `words`. No word is part of two.
  func search(_ words: [ScannedWord], found: (Int) -> Void) {
    if words.count < 8, let phrase = phrase(at: Self.wholeKey(of: words)) { return found(phrase) }
    var start = 0
    while start < words.count {
      var (key, end, next) = (Self.anywhere, start, start + 1)
      var longest: Int?
      while end < words.count {
        let word = words[end]
        let singular = word.singular == word.hash ? nil : FastHash.joining(key, word.singular)
        key = FastHash.joining(key, word.hash)
        let slot = slots[position(of: key)]
        end += 1
        if let phrase = slot.phrase >= 0 ? Int(slot.phrase) : singular.flatMap(phrase(at:)) {
          (longest, next) = (phrase, end)
        }
        guard slot.continues else { break }
      }
      if let longest { found(longest) }
      start = next
    }
  }

  private static func wholeKey(of words: [ScannedWord]) -> UInt64 {
    words.reduce(whole) { FastHash.joining($0, $1.hash) }
  }

  private mutating func forgetWhole(_ words: [ScannedWord], before layer: Int) {
    let key = Self.wholeKey(of: words)
    if let index = phrase(at: key), phrases[index].layer < layer { slots[position(of: key)].phrase = -1 }
  }

  private func phrase(at key: UInt64) -> Int? {
    let phrase = slots[position(of: key)].phrase
    return phrase < 0 ? nil : Int(phrase)
  }

  private func position(of key: UInt64) -> Int {
    let mask = slots.count - 1
    var position = Int(truncatingIfNeeded: key) & mask
    while slots[position].key != key, slots[position].key != 0 { position = (position + 1) & mask }
    return position
  }

  private mutating func claim(_ key: UInt64) -> Int {
    if used * 3 > slots.count {
      let old = slots
      slots = [Slot](repeating: Slot(), count: old.count * 4)
      for slot in old where slot.key != 0 { slots[position(of: slot.key)] = slot }
    }
    let position = position(of: key)
    if slots[position].key == 0 { used += 1 }
    slots[position].key = key
    return position
  }
}
