/// Keys for names in reading order. Catalogs store them, so they never change.
package enum PersonName {
  /// Equal for spellings that differ only in case, accents, punctuation and spacing.
  package static func key(_ name: String) -> String {
    var folded = name.folded
    if folded.isEmpty { return name }
    return folded.withUTF8 { bytes in
      String(unsafeUninitializedCapacity: bytes.count) { key in
        var count = 0
        for byte in bytes where byte != 32 {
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
    let words = name.withBytes { $0.split(separator: 32).map { String(decoding: $0, as: UTF8.self) } }
    guard words.count > 1 else { return name }
    var start = words.count - 1
    while start > 1, suffixes.contains(words[start].folded) || words[start - 1].utf8.last == UInt8(ascii: ",") {
      start -= 1
    }
    while start > 1, particles.contains(words[start - 1]) { start -= 1 }
    var turned = words[start]
    for offset in 1..<words.count {
      turned += start + offset == words.count ? ", " : " "
      turned += words[(start + offset) % words.count]
    }
    return turned
  }

  package static func isParticle(_ word: String) -> Bool { particles.contains(word) }

  /// What `surnameFirst` puts before its comma.
  package static func surname(_ name: String) -> String { String(surnameFirst(name).prefix { $0 != "," }) }

  private static let suffixes: Set<String> = Set(NameWords.generations.keys).union(["phd", "ph d", "md", "m d", "esq"])
  private static let particles: Set<String> = [
    "Le", "La", "De", "Del", "Della", "Di", "Da", "Du", "Van", "Von", "Der", "Den", "St", "St.",
  ]
}
