/// Whether a column writes "Jane Austen" or "Austen, Jane".
package enum NameOrder: String, CaseIterable, Sendable {
  case firstLast = "first-last"
  case lastFirst = "last-first"
}

/// What the rest of a column tells about a cell of names.
package struct NameHabit: Sendable {
  /// Nil for a column that does not tell.
  package var order: NameOrder?
  /// The reader said so.
  package var isGiven: Bool
  /// Some of its names are in the other order.
  package var isMixed: Bool = false
  /// The people that it names with one word, folded.
  package var singleNames: Set<String> = []

  package init(given order: NameOrder? = nil) {
    self.order = order
    isGiven = order != nil
  }
}

/// Names with commas in and between them.
extension Credits {
  /// Degrees end a person, and stay behind the name.
  mutating func names(betweenCommas text: String) -> [Contributor] {
    var (people, pieces, degrees) = ([Contributor](), [String](), "")
    for piece in Names.splitOutsideBrackets(text, at: ",") + [""] {
      if !piece.isEmpty, Self.isDegree(piece, after: pieces, followsDegree: !degrees.isEmpty) {
        degrees += ", " + piece
        continue
      }
      if piece.isEmpty || !degrees.isEmpty, !pieces.isEmpty {
        people += names(of: pieces)
        if let last = people.indices.last { people[last].name += degrees }
        (pieces, degrees) = ([], "")
      }
      pieces.append(piece)
    }
    return people
  }

  private static func isDegree(_ piece: String, after pieces: [String], followsDegree: Bool) -> Bool {
    guard let name = pieces.last, !NameWords.isGeneration(piece), piece.utf8.count <= 16 else { return false }
    if moreDegrees.contains(piece.filter { $0 != "." && $0 != " " }) || piece.hasPrefix("Dipl.") { return true }
    if NameWords.isSuffix(piece, after: pieces.suffix(2).joined(separator: ", ")) { return true }
    let (capitals, letters) = (piece.utf8.count(where: \.isCapital), piece.utf8.count(where: \.isLetter))
    guard capitals >= 2, letters - capitals <= 2, letters <= 8, !piece.has(" ") else { return false }
    let words = name.pieces(between: " ")
    if followsDegree || words.last.map({ NameWords.degrees.contains($0.folded.filter(\.isLetter)) }) == true {
      return true
    }
    // Initials follow a surname, never a whole name.
    let isWhole = pieces.count == 2 ? GivenNames.has(name) : words.count > 1 && GivenNames.has(words[0])
    return isWhole && capitals >= 3 && letters <= 6 && name.contains(where: \.isLowercase)
  }

  /// Without their dots. Their capitals tell them from names.
  private static let moreDegrees: Set<String> = wordSet(
    "MEd BEd MPhil MRes MEng BEng MLitt DLitt DSc LLB LLM LLD MBBS MLIS Drmed Drphil Drjur Drrernat Dr-Ing Mag")

  private mutating func names(of pieces: [String]) -> [Contributor] {
    let text = pieces.joined(separator: ", ")
    let names = pieces.enumerated().filter { index, piece in
      index == 0
        || !(Names.isLifeDates(piece) || NameWords.isGeneration(piece) || (index > 1 && NameWords.isTitle(piece)))
    }.map(\.element)
    if habit.isGiven, names.count > 1 { restsOnHabit = true }
    if habit.isGiven, habit.order == .firstLast { return Names.people(listed: text) }
    if names.count == 1 {
      if names[0].has(" ") { order = order ?? .firstLast }
      return [Names.person(catalogued: text)]
    }
    guard names.count == 2 else {
      guard habit.isGiven, names.count == pieces.count, names.count % 2 == 0 else { return Names.people(in: text) }
      return stride(from: 0, to: names.count, by: 2).map { Names.person(catalogued: names[$0] + ", " + names[$0 + 1]) }
    }
    // A peer's title follows his given name, as in "Alfred, Lord Tennyson".
    if names[1].hasPrefix("Lord "), GivenNames.has(names[0]), !GivenNames.has(String(names[1].dropFirst(5))) {
      return [Contributor(name: text)]
    }
    if let people = unspacedNames(names[0], names[1]) { return people }
    let hasDates = pieces.count > 2 && Names.isLifeDates(pieces[pieces.count - 1]) && !Names.isLifeDates(pieces[1])
    let hasGeneration = pieces.count > 2 && NameWords.isGeneration(pieces[2]) && !names[0].has(" ")
    let isOne = habit.isGiven || hasDates || hasGeneration || isOneName(names[0], names[1])
    return isOne ? [Names.person(catalogued: text)] : Names.people(listed: text)
  }

  /// Chinese, Japanese and Korean names have no spaces and are never turned, so only their lengths can tell.
  private mutating func unspacedNames(_ left: String, _ right: String) -> [Contributor]? {
    let isUnspaced = { (name: String) in
      name.unicodeScalars.contains { $0.properties.isIdeographic || (0xAC00...0xD7AF).contains($0.value) || $0 == "・" }
    }
    guard !left.isASCII, isUnspaced(left) || isUnspaced(right) else { return nil }
    let isOne = habit.isGiven || (left.count < 3 && right.count < 4 && habit.order != .firstLast)
    if !habit.isGiven, left.count == 2, right.count < 4 { isDoubtful = true }
    return isOne ? [Contributor(name: left + right)] : [Contributor(name: left), Contributor(name: right)]
  }

  /// The words decide where they can, and then the column.
  private mutating func isOneName(_ left: String, _ right: String) -> Bool {
    let given = right.cut(at: " (")?.before ?? right
    let (family, others) = (left.pieces(between: " "), given.pieces(between: " "))
    guard let opening = family.first, let first = others.first, let ending = others.last else { return true }
    let startsAsPerson = family.count > 1 && GivenNames.has(opening)
    let isKnownAlone =
      habit.order != .lastFirst
      && (others.count > 1 && habit.singleNames.contains(left.folded)
        || startsAsPerson && habit.singleNames.contains(right.folded))
    let isSurelyOne =
      NameWords.isInitials(ending) || NameWords.isParticle(ending) || NameWords.isTitle(first) && others.count == 2
      || (family.count > 1 && NameWords.isParticle(opening))
      || (others.count == 1
        ? GivenNames.has(given)
        : family.count == 1 ? GivenNames.has(given) && !isKnownAlone : GivenNames.areOnly(given) && !startsAsPerson)
    if isSurelyOne || isKnownAlone || (startsAsPerson && others.count > 1 && !GivenNames.areOnly(given)) {
      order = isSurelyOne ? .lastFirst : order ?? .firstLast
      return isSurelyOne
    }
    restsOnHabit = true
    switch (habit.order, family.count > 1, others.count > 1) {
    case (.lastFirst, true, true): return guess(GivenNames.has(first), isSafe: GivenNames.has(given))
    case (.lastFirst, _, _): return true
    case (.firstLast, true, true): return guess(false, isSafe: !habit.isMixed)
    case (.firstLast, false, true): return guess(false)
    case (.firstLast, _, false): return guess(!startsAsPerson)
    case (nil, true, true): return guess(false)
    case (nil, _, _): return guess(true, isSafe: others.count == 1 && !startsAsPerson)
    }
  }

  private mutating func guess(_ answer: Bool, isSafe: Bool = false) -> Bool {
    isDoubtful = isDoubtful || !isSafe
    return answer
  }
}
