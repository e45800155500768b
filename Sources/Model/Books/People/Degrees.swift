/// Recognizes a degree among the comma-separated pieces of a cell, such as the "PhD" in "Brené Brown, PhD".
///
/// It accepts more than `NameWords.isSuffix`, whose answers cannot change.
enum Degrees {
  /// `earlier` are the pieces before it, back to the previous person's degrees. `followsDegree` is true if the piece
  /// just before it was a degree.
  static func isDegree(_ piece: String, after earlier: [String], followsDegree: Bool) -> Bool {
    guard let name = earlier.last, !NameWords.isGeneration(piece), piece.utf8.count <= NameWords.longestSuffix else {
      return false
    }

    if isListed(piece) { return true }
    if NameWords.isSuffix(piece, after: earlier.suffix(2).joined(separator: ", ")) { return true }

    // Any other abbreviation may be a degree or initials, so the text before it decides.
    guard isAbbreviation(piece) else { return false }
    if followsDegree || endsInDegree(name) { return true }
    return isShortAcronym(piece) && isWholeName(name, pieceCount: earlier.count)
  }

  /// "M.Phil.", "Dr. med." or "Dipl.-Ing.".
  private static func isListed(_ piece: String) -> Bool {
    let letters = piece.filter { $0 != "." && $0 != " " }
    return listedDegrees.contains(letters) || piece.hasPrefix("Dipl.")
  }

  /// One short word that is mostly capitals, such as "CCC-SLP" or "DAc".
  private static func isAbbreviation(_ piece: String) -> Bool {
    let capitals = piece.utf8.count(where: \.isCapital)
    let letters = piece.utf8.count(where: \.isLetter)
    let smallLetters = letters - capitals
    return capitals >= 2 && smallLetters <= 2 && letters <= 8 && !piece.has(" ")
  }

  /// At least three capitals and at most six letters, such as "CNS".
  private static func isShortAcronym(_ piece: String) -> Bool {
    piece.utf8.count(where: \.isCapital) >= 3 && piece.utf8.count(where: \.isLetter) <= 6
  }

  /// "Brené Brown PhD", where the first degree has no comma before it.
  private static func endsInDegree(_ name: String) -> Bool {
    guard let lastWord = name.pieces(between: " ").last else { return false }
    return NameWords.degrees.contains(lastWord.folded.filter(\.isLetter))
  }

  /// Initials follow a surname, as in "Tolkien, JRR". They never follow a whole name, such as "Mark Hyman" or
  /// "Hyman, Mark". Text that is all capitals gives no evidence.
  private static func isWholeName(_ lastPiece: String, pieceCount: Int) -> Bool {
    guard lastPiece.contains(where: \.isLowercase) else { return false }
    if pieceCount == 2 { return GivenNames.areAll(lastPiece) }

    let words = lastPiece.pieces(between: " ")
    return words.count > 1 && GivenNames.areAll(words[0])
  }

  /// Without their dots. They are not folded, since only their capitals distinguish them from names.
  private static let listedDegrees: Set<String> = wordSet(
    "MEd BEd MPhil MRes MEng BEng MLitt DLitt DSc LLB LLM LLD MBBS MLIS Drmed Drphil Drjur Drrernat Dr-Ing Mag")
}
