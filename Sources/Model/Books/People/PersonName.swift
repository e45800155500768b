/// Keys for names in reading order. Catalogs store them, so they never change.
package enum PersonName {
  /// Equal for spellings that differ only in case, accents, punctuation and spacing.
  package static func key(_ name: String) -> String {
    var folded = name.folded
    if folded.isEmpty { return name }

    return folded.withUTF8 { bytes in
      String(unsafeUninitializedCapacity: bytes.count) { key in
        var count = 0
        for byte in bytes where byte != .space {
          key[count] = byte
          count += 1
        }
        return count
      }
    }
  }

  /// Folded, surname first.
  package static func sortKey(_ name: String) -> String { surnameFirst(name).folded }

  /// "Le Guin, Ursula K.". A particle belongs to the surname when it has a capital: Le Guin, but de Beauvoir.
  package static func surnameFirst(_ name: String) -> String {
    let words = name.withBytes { bytes in
      bytes.split(separator: .space).map { word in String(decoding: word, as: UTF8.self) }
    }
    guard words.count > 1 else { return name }

    let start = startOfSurname(in: words)
    var result = words[start]
    for word in words[(start + 1)...] {
      result += " "
      result += word
    }
    result += ","
    for word in words[..<start] {
      result += " "
      result += word
    }
    return result
  }

  /// Whether the word starts a surname, as "Le" and "Van" do with their capitals.
  package static func isParticle(_ word: String) -> Bool { particles.contains(word) }

  /// What `surnameFirst` puts before its comma.
  package static func surname(_ name: String) -> String { String(surnameFirst(name).prefix { $0 != "," }) }

  /// Steps back from the last word over suffixes, and then over particles. The first word is always a given name.
  private static func startOfSurname(in words: [String]) -> Int {
    var start = words.count - 1
    while start > 1, isSuffix(words[start], after: words[start - 1]) {
      start -= 1
    }
    while start > 1, isParticle(words[start - 1]) {
      start -= 1
    }
    return start
  }

  /// "Jr.", or any word after a comma.
  private static func isSuffix(_ word: String, after previous: String) -> Bool {
    suffixes.contains(word.folded) || previous.utf8.last == UInt8(ascii: ",")
  }

  private static let suffixes: Set<String> = Set(NameWords.generations.keys).union(["phd", "ph d", "md", "m d", "esq"])
  private static let particles: Set<String> = [
    "Le", "La", "De", "Del", "Della", "Di", "Da", "Du", "Van", "Von", "Der", "Den", "St", "St.",
  ]
}
