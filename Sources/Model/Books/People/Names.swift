/// Reads people's names as lists and catalogues write them.
///
/// "Marx, Karl; Engels, Friedrich" and "Karl Marx and Friedrich Engels" both give Karl Marx and Friedrich Engels.
///
/// A record's key hashes the first name that this finds in a cell, so its answers never change, nor do the lists in
/// `NameWords`. `Credits` builds on it, and is the place for any better reading of a cell.
package enum Names {
  /// The people in a cell whose style is not known: "A; B", "A & B", "A/B", "A, B" or "Last, First".
  package static func people(in text: String) -> [Contributor] {
    let hasPunctuation = text.withBytes { bytes in bytes.contains(where: ";|/,&(".utf8.contains) }
    guard hasPunctuation || text.includes(" and ") else { return [Contributor(name: text.unescaped)] }

    if text.has(";") || text.has("|") {
      return text.pieces(between: ";|").map { person(catalogued: $0.unescaped) }
    }

    var found: [Contributor] = []
    for part in splitOutsideBrackets(text, at: "/").flatMap(splitAtConjunctions) {
      if isOrganization(part) {
        found.append(person(catalogued: part))
      } else {
        found += people(betweenCommas: part)
      }
    }
    return found
  }

  /// The people in "First Last, First Last (Role)". A suffix such as "Jr." stays with its name.
  package static func people(listed text: String) -> [Contributor] {
    guard text.has(",") else { return [person(text)] }
    var names: [String] = []
    for part in splitOutsideBrackets(text, at: ",") {
      if let last = names.last, NameWords.isSuffix(person(part).name, after: last) {
        names[names.count - 1] += ", " + part
      } else {
        names.append(part)
      }
    }
    return names.map(person(_:))
  }

  /// One name in reading order, perhaps with "(Translator)" after it.
  package static func person(_ text: String) -> Contributor {
    guard text.utf8.last == UInt8(ascii: ")"), let (name, remark) = text.cut(at: "("), !name.isEmpty else {
      return Contributor(name: text)
    }
    guard hasRoleWord(remark) else { return Contributor(name: text) }

    let roleText = String(remark.prefix { $0 != ")" })
    return Contributor(name: name, role: role(roleText))
  }

  /// One name that may be in a catalogue's order, with life dates and a role: "Moxley, Sheila, 1968- ill.".
  package static func person(catalogued text: String) -> Contributor {
    var person = person(text)
    guard person.name.has(","), !isOrganization(person.name) else { return person }

    var parts = splitOutsideBrackets(person.name, at: ",")
    if let roleWord = finalRoleWord(in: parts) {
      person.role = role(roleWord)
      parts.removeLast()
    }
    parts.removeAll { $0.utf8.contains(where: \.isDigit) }

    if let name = inReadingOrder(parts) {
      person.name = name
    } else if !parts.isEmpty {
      person.name = parts.joined(separator: ", ")
    }
    return person
  }

  /// The usual lower-case word for a role; nil for an author.
  package static func role(_ text: String) -> String? {
    let role = roles[text.folded] ?? text.tidied.lowercased()
    guard !role.isEmpty, role != "author" else { return nil }
    return role
  }

  // MARK: One catalogued name

  /// The "ill." of "Tenniel, John, ill." or "Neil Gaiman, ill.", but not the "Ed" of "McBain, Ed".
  private static func finalRoleWord(in parts: [String]) -> String? {
    guard parts.count > 1, let lastWord = parts.last?.pieces(between: " ").last else { return nil }
    guard roles[lastWord.folded] != nil, parts.count > 2 || isLowercaseRole(parts[1]) else { return nil }
    return lastWord
  }

  /// "Sir Arthur Conan Doyle" for the parts of "Doyle, Arthur Conan, Sir".
  ///
  /// Nil unless, apart from titles and suffixes, they are one surname and one part of given names.
  private static func inReadingOrder(_ parts: [String]) -> String? {
    var names = Array(parts.prefix(1))
    var titles: [String] = []
    var suffixes = ""
    for (index, part) in parts.enumerated().dropFirst() {
      if NameWords.isGeneration(part) {
        suffixes += " " + part
      } else if NameWords.isSuffix(part, after: parts[..<index].suffix(2).joined(separator: ", ")) {
        suffixes += ", " + part
      } else if names.count == 2, NameWords.isTitle(part) {
        titles.append(part)
      } else {
        names.append(part)
      }
    }
    guard names.count == 2 else { return nil }

    let surname = names[0]
    let givenNames = withoutFullStop(withoutRemark(names[1]))
    return (titles + [givenNames, surname]).joined(separator: " ") + suffixes
  }

  /// "H. G." for "H. G. (Herbert George)".
  static func withoutRemark(_ name: String) -> String { name.cut(at: " (")?.before ?? name }

  /// Catalogues end a heading with a full stop, which only an initial should keep.
  private static func withoutFullStop(_ name: String) -> String {
    guard name.hasSuffix("."), name.count > 3 else { return name }

    let endsInThreeLetters = name.suffix(4).dropLast().allSatisfy(\.isLetter)
    return endsInThreeLetters ? String(name.dropLast()) : name
  }

  // MARK: Splitting

  /// In bytes.
  private static let tooLongToSplit: Int = 4096

  /// Splits at "and" and "&", if every part is then a whole name.
  private static func splitAtConjunctions(_ text: String) -> [String] {
    guard text.utf8.count < tooLongToSplit, !isOrganization(text) else { return [text] }

    var parts: [[String]] = [[]]
    for word in text.pieces(between: " ") {
      if word == "&" || word == "and" {
        parts.append([])
      } else {
        parts[parts.count - 1].append(word)
      }
    }

    // One word is a whole name in "Strunk & White", but not in "Jacob and Wilhelm Grimm".
    let fewestWords = text.has("&") ? 1 : 2
    guard parts.allSatisfy({ $0.count >= fewestWords }) else { return [text] }
    return parts.map { $0.joined(separator: " ") }
  }

  /// The stripped pieces between the marks that are outside round brackets. Empty pieces are left out.
  static func splitOutsideBrackets(_ text: String, at mark: Unicode.Scalar) -> [String] {
    var depth = 0
    let parts = text.utf8.split { byte in
      if byte == UInt8(ascii: "(") {
        depth += 1
      } else if byte == UInt8(ascii: ")"), depth > 0 {
        depth -= 1
      }
      return depth == 0 && byte == UInt8(ascii: mark)
    }
    return parts.map { String(decoding: $0, as: UTF8.self).stripped }.filter { !$0.isEmpty }
  }

  // MARK: Kinds of text

  /// "1820-1914", "b. 1950" or "8th cent.", but not a name with a number in it, such as "50 Cent".
  static func isLifeDates(_ text: String) -> Bool {
    let digits = text.utf8.count(where: \.isDigit)
    guard digits > 0 else { return false }
    return digits > 2 || text.has("-") || text.has(".") || text.includes("century")
  }

  /// With a capital, a role such as "Ed" is a name.
  static func isLowercaseRole(_ text: String) -> Bool {
    text.first?.isLowercase == true && roles[text.folded] != nil
  }

  /// Whether any word of the text is a role.
  static func hasRoleWord(_ text: String) -> Bool {
    text.folded.pieces(between: " ").contains { roles[$0] != nil }
  }

  static func isOrganization(_ text: String) -> Bool {
    text.folded.pieces(between: " ").contains(where: organizationWords.contains)
  }

  private static let organizationWords: Set<String> = [
    "association", "society", "institute", "university", "department", "committee", "council", "company", "co", "inc",
    "ltd", "llc", "press", "publishing", "publishers", "staff", "museum", "office", "foundation", "magazine", "sons",
    "limited", "corporation", "associates", "group", "center", "centre", "library",
  ]

  /// From each folded spelling of a role to its usual word.
  static let roles: [String: String] = wordTable([
    ("author", "author, goodreads author, writer, main author, co author, coauthor, joint author, autor, auteur"),
    ("translator", "translator, translation, translated by, tr, trans, ubersetzer, traducteur, traduction, traductor"),
    ("illustrator", "illustrator, illustrations, illustration, illustrated by, ill, illus"),
    ("editor", "editor, editors, edited by, ed, eds, herausgeber"),
    ("narrator", "narrator, reader, narrated by"),
    ("photographer", "photographer, photographs"),
    ("introduction", "introduction"), ("foreword", "foreword"), ("afterword", "afterword"), ("preface", "preface"),
    ("contributor", "contributor"), ("compiler", "compiler, comp"), ("adapter", "adapter, adaptor"),
    ("artist", "artist"), ("colorist", "colorist"), ("letterer", "letterer"), ("creator", "creator"),
    ("designer", "designer"),
  ])
}
