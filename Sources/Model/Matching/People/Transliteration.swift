/// Compares names across the ways of writing them in Latin letters.
enum Transliteration {
  private static let latinLetters: [Character: String] = {
    let latin = "a b v g d e zh z i k l m n o p r s t u f kh ts ch sh shch y e yu ya i e".split(separator: " ")
    return Dictionary(uniqueKeysWithValues: zip("абвгдежзиклмнопрстуфхцчшщыэюяіє", latin.map(String.init)))
      .merging(["ъ": "", "ь": ""]) { $1 }
  }()
  private static let sounds: [UInt8: [UInt8]] = Dictionary(
    uniqueKeysWithValues: zip("xcqwfz".utf8, ["ks", "k", "k", "v", "v", "s"].map { Array($0.utf8) }))

  static func startsInCyrillic(_ text: String) -> Bool { text.utf8.first == 0xD0 || text.utf8.first == 0xD1 }

  /// A folded word with its Cyrillic letters in Latin ones.
  static func latin(_ word: String) -> String {
    startsInCyrillic(word) ? word.map { latinLetters[$0] ?? String($0) }.joined() : word
  }

  /// The consonants that languages agree on: "Aleksandr" and "Alexander" are both "lksndr".
  static func skeleton(_ word: String) -> [UInt8] {
    var consonants: [UInt8] = []
    for byte in word.utf8 where !"aeiouyjh".utf8.contains(byte) {
      for letter in sounds[byte] ?? [byte] where letter != consonants.last { consonants.append(letter) }
    }
    return consonants
  }
}
