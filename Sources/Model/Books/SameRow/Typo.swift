/// Recognizes a typing mistake in a title or a surname.
enum Typo {
  /// In a shorter word, one other letter makes another word.
  private static let shortestWord: Int = 4

  /// Whether two folded texts differ only by one typing mistake in one word that is not a number, or only by a missing
  /// space.
  ///
  /// It is true for "frankenstein" and "frankenstien", and false for "rocky ii" and "rocky iii".
  static func explainsDifference(_ left: String, _ right: String) -> Bool {
    let leftWords = left.split(separator: " ")
    let rightWords = right.split(separator: " ")
    guard leftWords.count == rightWords.count else { return leftWords.joined() == rightWords.joined() }

    let differing = leftWords.indices.filter { leftWords[$0] != rightWords[$0] }
    guard differing.count == 1 else { return false }

    let leftWord = String(leftWords[differing[0]])
    let rightWord = String(rightWords[differing[0]])
    guard !isNumber(leftWord), !isNumber(rightWord) else { return false }

    // Two swapped letters are a mistake even in a short word, as in "teh".
    let isLongEnough = max(leftWord.count, rightWord.count) >= shortestWord
    guard isLongEnough || leftWord.sorted() == rightWord.sorted() else { return false }
    return leftWord.isWithin(1, editsOf: rightWord)
  }

  /// Whether the word has a digit or is a Roman numeral.
  private static func isNumber(_ word: String) -> Bool {
    word.contains(where: \.isNumber) || word.allSatisfy("ivxl".contains)
  }
}
