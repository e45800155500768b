/// Distinguishes a comma that follows a surname from one that separates two people.
extension Names {
  /// A name or half of one, with the suffixes, titles, dates and role that follow it.
  private struct Piece {
    /// Without what follows it.
    let name: String
    var text: String
  }

  /// Two people each for "Gaiman, Neil, Pratchett, Terry" and "Gaiman, Neil, Terry Pratchett".
  static func people(betweenCommas text: String) -> [Contributor] {
    let pieces = pieces(of: text)
    let areAllPairs = areAllSurnameFirst(pieces)

    var people: [Contributor] = []
    var rest = pieces[...]
    while let piece = rest.popFirst() {
      if let next = rest.first, areAllPairs || isSurname(piece, before: next) {
        people.append(person(catalogued: piece.text + ", " + next.text))
        rest.removeFirst()
      } else {
        people.append(person(catalogued: piece.text))
      }
    }
    return people
  }

  private static func pieces(of text: String) -> [Piece] {
    var pieces: [Piece] = []
    for part in splitOutsideBrackets(text, at: ",") {
      let name = person(part).name
      if isAddition(name, to: pieces) {
        pieces[pieces.count - 1].text += ", " + part
      } else {
        pieces.append(Piece(name: name, text: part))
      }
    }
    return pieces
  }

  /// Whether the text is life dates, a role, a title or a suffix that belongs to the last of the pieces.
  private static func isAddition(_ text: String, to pieces: [Piece]) -> Bool {
    guard !pieces.isEmpty else { return false }
    if isLifeDates(text) || isLowercaseRole(text) { return true }
    if pieces.count > 1, NameWords.isTitle(text) { return true }

    let longestContext = 80
    let context = pieces.suffix(2).map { $0.text.suffix(longestContext) }
    return NameWords.isSuffix(text, after: context.joined(separator: ", "))
  }

  /// Whether the pieces make pairs that each read as "Last, First".
  private static func areAllSurnameFirst(_ pieces: [Piece]) -> Bool {
    guard pieces.count % 2 == 0 else { return false }

    let starts = stride(from: 0, to: pieces.count - 1, by: 2)
    guard starts.allSatisfy({ mayBeOneName(pieces[$0].name, pieces[$0 + 1].name) }) else { return false }

    // Four single words may as well be four surnames, so one of them must be a given name.
    return pieces.count == 2 || starts.contains { NameWords.areGivenNames(pieces[$0 + 1].name) }
  }

  /// One word before given names, as in "Gaiman, Neil".
  private static func isSurname(_ piece: Piece, before next: Piece) -> Bool {
    !piece.name.has(" ") && NameWords.areGivenNames(next.name)
  }

  /// Whether the text on either side of a comma reads as "Last, First", rather than as two people.
  private static func mayBeOneName(_ left: String, _ right: String) -> Bool {
    let leftWords = left.pieces(between: " ")
    let rightWords = withoutRemark(right).pieces(between: " ")
    guard leftWords.count > 1, rightWords.count > 1 else { return true }

    // "Conan Doyle, Arthur I.", "Le Guin, Ursula Kroeber" or "Cervantes Saavedra, Miguel de".
    let firstWord = leftWords[0]
    let lastWord = rightWords[rightWords.count - 1]
    if NameWords.isInitials(lastWord) || NameWords.isParticle(firstWord) || NameWords.isParticle(lastWord) {
      return true
    }

    // "Sir" goes with a given name, never with a surname alone: "Conan Doyle, Sir Arthur".
    if rightWords.count == 2, ["sir", "dame"].contains(rightWords[0].folded) { return true }

    // "García Márquez, Gabriel José", but not "Chinua Achebe, Henry James".
    return !NameWords.areGivenNames(firstWord) && NameWords.areGivenNames(right) && !NameWords.isAlsoSurname(lastWord)
  }
}
