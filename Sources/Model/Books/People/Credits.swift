/// The people that a cell names, with their roles, however it joins them.
///
/// "Homer; translated by Robert Fagles and Bernard Knox" gives the author Homer and two translators. The cell is read
/// in three steps, from the outside in:
///
/// 1. This file splits its `CreditToken`s into runs of words, at each semicolon and at each role.
/// 2. `Credits+Joined.swift` splits a run at "and".
/// 3. `Credits+Commas.swift` decides whether each comma separates two people, or a surname from a given name.
package struct Credits {
  package private(set) var people: [Contributor] = []
  /// Whether a comma or an "and" in the cell could be read in two ways.
  package internal(set) var isDoubtful: Bool = false
  /// Whether the cell might be read differently with another `NameStyle`.
  package internal(set) var dependsOnStyle: Bool = false
  /// The order that the cell's names clearly have, which helps to read the rest of its column.
  package internal(set) var order: NameOrder?

  var nameStyle: NameStyle
  /// A comma in the run that is being read could be read in two ways.
  var hasDoubtfulComma: Bool = false
  /// The words since the last role or semicolon.
  private var run: [String] = []
  /// The role that came before `run`, as "translated by" does.
  private var leadingRole: String?

  /// In bytes. No real cell is this long, and the work on one grows faster than its length.
  private static let longestCell: Int = 4096
  /// Folded. "Read by the author" names nobody new.
  private static let wordsForTheAuthor: [String] = ["the author", "author", "the authors"]

  package init(_ written: String, nameStyle: NameStyle = NameStyle()) {
    self.nameStyle = nameStyle
    let text = Self.foldingWidths(written)

    if Self.isOnePlainName(text) {
      people = [Contributor(name: text)]
      if text.has(" ") { order = .firstLast }
      return
    }
    guard text.utf8.count <= Self.longestCell else {
      people = Names.people(in: text)
      return
    }

    // Those who put semicolons between people use the comma only within a name.
    if !nameStyle.isOrderStated, text.has(";") || text.has("|") { self.nameStyle.order = .lastFirst }
    read(CreditToken.all(in: text)[...])
    if people.isEmpty { people = [Contributor(name: text.unescaped)] }
  }

  /// Reads a service's list, in which every comma either separates two people or comes before a degree.
  package init(listed written: String) {
    nameStyle = NameStyle(given: .firstLast)
    let text = written.includes(" – ") ? written.replacing(" – ", with: " - ") : written

    guard text.includes(" - "), text.utf8.count <= Self.longestCell else {
      people = names(listed: text)
      return
    }

    // Audible puts a role after a dash: "Ann Lee, PhD - translator, Bo Chen".
    var pieces: [String] = []
    for piece in Names.splitOutsideBrackets(text, at: ",") {
      guard let (name, remark) = piece.cut(at: " - "), let mark = RoleWords.markAfterDash(remark) else {
        pieces.append(piece)
        continue
      }
      people += names(listed: (pieces + [name]).joined(separator: ", "))
      giveLastPersonRoleIfMissing(mark.role)
      pieces = []
    }
    if !pieces.isEmpty { people += names(listed: pieces.joined(separator: ", ")) }
  }

  private mutating func names(listed text: String) -> [Contributor] {
    let mayHaveDegree = text.has(",") && Self.hasTwoCapitalsInARow(text)
    guard mayHaveDegree, text.utf8.count <= Self.longestCell else { return Names.people(listed: text) }
    return names(betweenCommas: text)
  }

  /// Reads "Ｊａｎｅ" as "Jane". A full-width comma between East Asian names stays, since it always separates people.
  private static func foldingWidths(_ text: String) -> String {
    guard !text.isASCII else { return text }
    let otherWidths: ClosedRange<UInt32> = 0xFF01...0xFF9F
    let keepsMarks = isInUnspacedScript(text)

    var folded = ""
    for character in text {
      let hasOtherWidth = character.unicodeScalars.allSatisfy { otherWidths.contains($0.value) }
      let isMark = !character.isLetter && !character.isNumber
      if hasOtherWidth, !(isMark && keepsMarks) {
        folded += String(character).narrowed
      } else {
        folded.append(character)
      }
    }
    return folded
  }

  /// Most cells are one or two words of ASCII letters, such as "Jane Austen", and need no parsing.
  private static func isOnePlainName(_ text: String) -> Bool {
    let isPlain = text.withBytes { bytes in
      let hasOnlyWords = bytes.allSatisfy { byte in byte.isLetter || byte == .space || byte == UInt8(ascii: "-") }
      return hasOnlyWords && bytes.count { byte in byte == .space } < 2
    }
    return isPlain && !text.hasPrefix("by ") && !text.hasPrefix("By ")
  }

  private static func hasTwoCapitalsInARow(_ text: String) -> Bool {
    text.withBytes { bytes in
      zip(bytes, bytes.dropFirst()).contains { byte, next in byte.isCapital && next.isCapital }
    }
  }

  // MARK: Splitting into runs

  private mutating func read(_ tokens: ArraySlice<CreditToken>) {
    var rest = tokens
    var isAfterCommaOrDash = false

    while let token = rest.first {
      if let phrase = RolePhrase(startOf: rest, startsClause: run.isEmpty || isAfterCommaOrDash) {
        endRun()
        leadingRole = phrase.role
        rest = rest.dropFirst(phrase.length)
        continue
      }

      rest = rest.dropFirst()
      switch token {
      case .semicolon:
        endRun()
        leadingRole = nil
      case .comma:
        if !run.isEmpty { run[run.count - 1] += "," }
      case .bracketed(let inner, let whole):
        read(bracketed: inner, whole: whole)
      case .role(let mark):
        endRun(with: mark)
      case .word(let word):
        read(word: word, before: rest.first, isAfterCommaOrDash: isAfterCommaOrDash)
      }
      isAfterCommaOrDash = token.isCommaOrDash
    }
    endRun()
  }

  /// A word that no other word follows may be a role, as in "Neil Gaiman, editor".
  private mutating func read(word: String, before next: CreditToken?, isAfterCommaOrDash: Bool) {
    let isLastWord = next?.isWord != true
    if isLastWord,
      let mark = RoleWords.trailingMark(word, isAfterCommaOrDash: isAfterCommaOrDash, isAfterWholeName: run.count > 1)
    {
      endRun(with: mark)
    } else {
      run.append(word)
    }
  }

  private mutating func read(bracketed inner: String, whole: String) {
    // "Louise Maude (Translator)".
    if let mark = RoleWords.bracketedMark(inner) {
      endRun(with: mark)
      return
    }

    // "Homer (translated by Robert Fagles)".
    let tokens = CreditToken.all(in: inner)[...]
    let hasInnerBrackets = inner.has("(") || inner.has("[")
    if !hasInnerBrackets, RolePhrase(startOf: tokens, startsClause: true) != nil {
      endRun()
      read(tokens)
      leadingRole = nil
      return
    }

    if run.isEmpty, Self.isCountry(inner) { return }

    // Anything else is part of the name, as in "Saki (H. H. Munro)". East Asian brackets take no space before them.
    if run.isEmpty || whole.hasPrefix("(") || whole.hasPrefix("[") {
      run.append(whole)
    } else {
      run[run.count - 1] += whole
    }
  }

  /// Chinese lists put the author's country in front: "[美] 海明威".
  private static func isCountry(_ text: String) -> Bool {
    text.count <= 3 && text.unicodeScalars.allSatisfy(\.properties.isIdeographic)
  }

  // MARK: Turning a run into people

  /// Adds the people that `run` names. `mark` is the role that follows them, if there is one.
  private mutating func endRun(with mark: RoleWords.Mark? = nil) {
    var words = RoleWords.withoutFillers(run)
    run = []

    guard let lastWord = words.last else {
      if let mark { giveLastPersonRoleIfMissing(mark.role) }
      return
    }
    if lastWord.hasSuffix(",") { words[words.count - 1].removeLast() }
    if !people.isEmpty, Self.wordsForTheAuthor.contains(words.joined(separator: " ").folded) { return }

    // Names that a role follows are taken to be in reading order, unless the column shows another.
    let columnOrder = nameStyle.order
    if mark?.role != nil, columnOrder == nil { nameStyle.order = .firstLast }
    let firstNew = people.count
    people += names(in: words)
    nameStyle.order = columnOrder

    assignRoles(from: firstNew, mark: mark)
    if mark != nil { leadingRole = nil }
  }

  private mutating func giveLastPersonRoleIfMissing(_ role: String?) {
    guard let last = people.indices.last, people[last].role == nil else { return }
    people[last].role = role
  }

  /// A role after several names belongs to the last of them. It belongs to all if it is plural, or if it is an East
  /// Asian mark and the author has been named already. The others get the role that came before the run.
  private mutating func assignRoles(from firstNew: Int, mark: RoleWords.Mark?) {
    for index in firstNew..<people.count {
      var role = leadingRole
      if let mark {
        let isForAll = mark.isPlural || (mark.isUnspaced && firstNew > 0)
        if isForAll || index == people.count - 1 { role = mark.role }
      }
      if let role { people[index].role = role }
    }
  }
}
