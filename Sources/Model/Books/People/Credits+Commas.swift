/// Reads names that have commas in and between them, such as "Austen, Jane" and "Karl Marx, Friedrich Engels".
extension Credits {
  /// What the words on both sides of a comma are.
  private enum PairReading {
    case oneName, twoPeople
    /// They stay as they were typed, which is right either way.
    case doubtful
  }

  /// Degrees end a person and stay with the name, so "Gabor Maté, MD, Gordon Neufeld, PhD" is read in two runs.
  mutating func names(betweenCommas text: String) -> [Contributor] {
    var people: [Contributor] = []
    var pieces: [String] = []
    var degrees = ""

    for piece in Names.splitOutsideBrackets(text, at: ",") {
      if Degrees.isDegree(piece, after: pieces, followsDegree: !degrees.isEmpty) {
        degrees += ", " + piece
        continue
      }
      if !degrees.isEmpty {
        appendNames(of: pieces, degrees: degrees, to: &people)
        pieces = []
        degrees = ""
      }
      pieces.append(piece)
    }

    if !pieces.isEmpty { appendNames(of: pieces, degrees: degrees, to: &people) }
    return people
  }

  /// The degrees go to the last person.
  private mutating func appendNames(of pieces: [String], degrees: String, to people: inout [Contributor]) {
    people += names(of: pieces)
    if let last = people.indices.last { people[last].name += degrees }
  }

  /// The people in a run of comma-separated pieces that has no degrees.
  private mutating func names(of pieces: [String]) -> [Contributor] {
    let text = pieces.joined(separator: ", ")
    let names = Self.withoutAdditions(pieces)

    if nameStyle.isOrderStated, names.count > 1 { dependsOnStyle = true }
    if nameStyle.isOrderStated, nameStyle.order == .firstLast { return Names.people(listed: text) }

    switch names.count {
    case 1:
      if names[0].has(" ") { noteOrderIfUnknown(.firstLast) }
      return [Names.person(catalogued: text)]
    case 2:
      return readPair(names[0], names[1], among: pieces, text: text)
    default:
      // The reader has said that surnames come first, so "Gaiman, Neil, Pratchett, Terry" is read in pairs.
      let isListOfPairs = nameStyle.isOrderStated && names.count == pieces.count && names.count % 2 == 0
      guard isListOfPairs else { return Names.people(in: text) }
      return stride(from: 0, to: names.count, by: 2).map { index in
        Names.person(catalogued: names[index] + ", " + names[index + 1])
      }
    }
  }

  /// The pieces without life dates, generations and titles: "Doyle" and "Arthur" of "Doyle, Arthur, Sir, 1859-1930".
  private static func withoutAdditions(_ pieces: [String]) -> [String] {
    var names: [String] = []
    for (index, piece) in pieces.enumerated() {
      if index > 0, Names.isLifeDates(piece) || NameWords.isGeneration(piece) { continue }
      // In second place, a title stands for the given name: "Seuss, Dr.".
      if index > 1, NameWords.isTitle(piece) { continue }
      names.append(piece)
    }
    return names
  }

  /// One person or two, for `pieces` of which only `left` and `right` are names. `text` is all of the pieces.
  private mutating func readPair(
    _ left: String, _ right: String, among pieces: [String], text: String
  ) -> [Contributor] {
    if Self.isPeer(left, right) { return [Contributor(name: text)] }
    if let people = readUnspacedPair(left, right) { return people }

    let isSurnameFirst =
      nameStyle.isOrderStated || Self.endsInLifeDates(pieces) || Self.hasGenerationAfterGivenName(pieces)
    if isSurnameFirst { return [Names.person(catalogued: text)] }

    switch reading(ofPair: left, right) {
    case .oneName: return [Names.person(catalogued: text)]
    case .twoPeople: return Names.people(listed: text)
    case .doubtful: return [Contributor(name: text)]
    }
  }

  /// A peer's title follows his given name, as in "Alfred, Lord Tennyson".
  private static func isPeer(_ left: String, _ right: String) -> Bool {
    let title = "Lord "
    guard right.hasPrefix(title), GivenNames.areAll(left) else { return false }
    return !GivenNames.areAll(String(right.dropFirst(title.count)))
  }

  /// "Tenniel, John, 1820-1914".
  private static func endsInLifeDates(_ pieces: [String]) -> Bool {
    pieces.count > 2 && Names.isLifeDates(pieces[pieces.count - 1]) && !Names.isLifeDates(pieces[1])
  }

  /// "King, Martin Luther, Jr.".
  private static func hasGenerationAfterGivenName(_ pieces: [String]) -> Bool {
    pieces.count > 2 && NameWords.isGeneration(pieces[2]) && !pieces[0].has(" ")
  }

  /// Chinese, Japanese and Korean names have no spaces and always start with the surname, so only the lengths can
  /// decide: "村上, 春樹" is one person, and "村上春樹, 柴田元幸" is two. Nil for names in other scripts.
  private mutating func readUnspacedPair(_ left: String, _ right: String) -> [Contributor]? {
    guard !left.isASCII, Self.isInUnspacedScript(left) || Self.isInUnspacedScript(right) else { return nil }

    let longestSurname = 2
    let longestGivenName = 3
    let fitsOneName = left.count <= longestSurname && right.count <= longestGivenName
    // Two characters may also be a whole name.
    if !nameStyle.isOrderStated, fitsOneName, left.count == longestSurname { isDoubtful = true }

    if nameStyle.isOrderStated || (fitsOneName && nameStyle.order != .firstLast) {
      return [Contributor(name: left + right)]
    }
    return [Contributor(name: left), Contributor(name: right)]
  }

  static func isInUnspacedScript(_ name: String) -> Bool {
    let hangulSyllables: ClosedRange<UInt32> = 0xAC00...0xD7AF
    return name.unicodeScalars.contains { scalar in
      scalar.properties.isIdeographic || hangulSyllables.contains(scalar.value) || scalar == "・"
    }
  }

  /// Applies the rules of `CommaPair`, and records how certain the answer is.
  private mutating func reading(ofPair left: String, _ right: String) -> PairReading {
    guard let pair = CommaPair(left, right, nameStyle: nameStyle) else { return .oneName }

    if pair.isSurelyOneName {
      order = .lastFirst
      return .oneName
    }
    if pair.isSurelyTwoPeople {
      noteOrderIfUnknown(.firstLast)
      return .twoPeople
    }

    let guess = pair.guess
    dependsOnStyle = true
    guard guess.isSafe else {
      isDoubtful = true
      if pair.isLikelyTwoPeople { return .twoPeople }
      hasDoubtfulComma = true
      return .doubtful
    }
    return guess.isOneName ? .oneName : .twoPeople
  }

  private mutating func noteOrderIfUnknown(_ seen: NameOrder) {
    if order == nil { order = seen }
  }
}
