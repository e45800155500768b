/// The words of a list that has spaces or line breaks between them.
package func wordSet(_ words: String) -> Set<String> { Set(words.pieces(between: " \n")) }

/// A look-up from each of the comma-separated words to the value that they stand for.
///
/// `wordTable([(1, "jan, january"), (2, "feb")])` is `["jan": 1, "january": 1, "feb": 2]`.
package func wordTable<Value>(_ rows: [(Value, String)]) -> [String: Value] {
  var table: [String: Value] = [:]
  for (value, words) in rows {
    for word in words.pieces(between: ",\n") {
      table[word] = value
    }
  }
  return table
}
