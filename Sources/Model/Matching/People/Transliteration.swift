/// Compares names across the ways of writing them in Latin letters.
enum Transliteration {
  private static let latinLetters: [Character: String] = [
    "а": "a", "б": "b", "в": "v", "г": "g", "д": "d", "е": "e", "ж": "zh", "з": "z", "и": "i", "к": "k", "л": "l",
    "м": "m", "н": "n", "о": "o", "п": "p", "р": "r", "с": "s", "т": "t", "у": "u", "ф": "f", "х": "kh", "ц": "ts",
    "ч": "ch", "ш": "sh", "щ": "shch", "ы": "y", "э": "e", "ю": "yu", "я": "ya", "і": "i", "є": "e", "ъ": "", "ь": "",
  ]

  /// The consonants that languages write differently, each with the letters that stand for its sound.
  private static let sounds: [UInt8: [UInt8]] = {
    let spellings: [Unicode.Scalar: String] = ["x": "ks", "c": "k", "q": "k", "w": "v", "f": "v", "z": "s"]
    var sounds: [UInt8: [UInt8]] = [:]
    for (letter, sound) in spellings {
      sounds[UInt8(ascii: letter)] = Array(sound.utf8)
    }
    return sounds
  }()

  /// In UTF-8, the usual Cyrillic letters start with one of two bytes.
  static func startsInCyrillic(_ text: String) -> Bool { text.utf8.first == 0xD0 || text.utf8.first == 0xD1 }

  /// A folded word with its Cyrillic letters in Latin ones.
  static func latin(_ word: String) -> String {
    guard startsInCyrillic(word) else { return word }
    return word.map { latinLetters[$0] ?? String($0) }.joined()
  }

  /// The consonants that languages agree on: "Aleksandr" and "Alexander" are both "lksndr".
  static func consonants(of word: String) -> [UInt8] {
    var consonants: [UInt8] = []
    for byte in word.utf8 where !"aeiouyjh".utf8.contains(byte) {
      let sound = sounds[byte] ?? [byte]
      for letter in sound where letter != consonants.last {
        consonants.append(letter)
      }
    }
    return consonants
  }
}
