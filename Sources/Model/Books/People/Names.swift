/// People's names as lists and catalogues write them.
///
/// Records' keys hash the first name that this finds in a cell, so its answers never change, nor do the lists in
/// `NameWords`. `Credits` builds on it, and is where a cell gets read better.
package enum Names {
  /// The people in a cell whose style is not known: "A; B", "A & B", "A/B", "A, B" or "Last, First".
  package static func people(in text: String) -> [Contributor] {
    guard text.withBytes({ $0.contains(where: ";|/,&(".utf8.contains) }) || text.includes(" and ") else {
      return [Contributor(name: text.unescaped)]
    }
    if text.has(";") || text.has("|") { return text.pieces(between: ";|").map { person(catalogued: $0.unescaped) } }
    return splitOutsideBrackets(text, at: "/").flatMap(splitAtConjunctions).flatMap { part in
      isOrganization(part) ? [person(catalogued: part)] : people(betweenCommas: part)
    }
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
    guard text.utf8.last == UInt8(ascii: ")"), let (name, rest) = text.cut(at: "("), !name.isEmpty else {
      return Contributor(name: text)
    }
    let words = rest.folded.pieces(between: " ")
    guard words.contains(where: { roles[$0] != nil }) else { return Contributor(name: text) }
    return Contributor(name: name, role: role(String(rest.prefix { $0 != ")" })))
  }

  /// One name that may be in a catalogue's order, with life dates and a role: "Moxley, Sheila, 1968- ill.".
  package static func person(catalogued text: String) -> Contributor {
    var person = person(text)
    guard person.name.has(","), !isOrganization(person.name) else { return person }
    var parts = splitOutsideBrackets(person.name, at: ",")
    if parts.count > 1, let last = parts.last?.pieces(between: " ").last, roles[last.folded] != nil,
      parts.count > 2 || isRoleWord(parts[1])
    {
      person.role = role(last)
      parts.removeLast()
    }
    parts.removeAll { $0.utf8.contains(where: \.isDigit) }
    var (names, titles, suffixes) = (Array(parts.prefix(1)), [String](), "")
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
    if names.count == 2 {
      let given = withoutFullStop(names[1].cut(at: " (")?.before ?? names[1])
      person.name = (titles + [given, names[0]]).joined(separator: " ") + suffixes
    } else if !parts.isEmpty {
      person.name = parts.joined(separator: ", ")
    }
    return person
  }

  /// The usual lower-case word for a role; nil for an author.
  package static func role(_ text: String) -> String? {
    let role = roles[text.folded] ?? text.tidied.lowercased()
    return role.isEmpty || role == "author" ? nil : role
  }

  /// Tells the commas that turn a name around from those that part two people.
  private static func people(betweenCommas text: String) -> [Contributor] {
    // Each piece is a name or half of one, with the suffixes, titles and dates that follow it.
    var pieces: [(name: String, whole: String)] = []
    for part in splitOutsideBrackets(text, at: ",") {
      let name = person(part).name
      let before = pieces.suffix(2).map { $0.whole.suffix(80) }.joined(separator: ", ")
      let isAddition = isLifeDates(name) || isRoleWord(name) || (pieces.count > 1 && NameWords.isTitle(name))
      if !pieces.isEmpty, isAddition || NameWords.isSuffix(name, after: before) {
        pieces[pieces.count - 1].whole += ", " + part
      } else {
        pieces.append((name, part))
      }
    }
    let starts = stride(from: 0, to: pieces.count - 1, by: 2)
    // Four single words may as well be four surnames, so one of them must be a given name.
    let areAllTurned =
      pieces.count % 2 == 0 && starts.allSatisfy { mayBeOneName(pieces[$0].name, pieces[$0 + 1].name) }
      && (pieces.count == 2 || starts.contains { NameWords.areGivenNames(pieces[$0 + 1].name) })
    var (people, rest) = ([Contributor](), pieces[...])
    while let piece = rest.popFirst() {
      if let next = rest.first, areAllTurned || (!piece.name.has(" ") && NameWords.areGivenNames(next.name)) {
        people.append(person(catalogued: piece.whole + ", " + rest.removeFirst().whole))
      } else {
        people.append(person(catalogued: piece.whole))
      }
    }
    return people
  }

  /// Whether the two read as "Last, First", rather than as two people.
  private static func mayBeOneName(_ last: String, _ first: String) -> Bool {
    let (family, given) = (last.pieces(between: " "), (first.cut(at: " (")?.before ?? first).pieces(between: " "))
    guard family.count > 1, given.count > 1, let opening = family.first, let ending = given.last else { return true }
    if NameWords.isInitials(ending) || NameWords.isParticle(opening) || NameWords.isParticle(ending) { return true }
    // "Sir" goes with a given name, never with a surname alone.
    if given.count == 2, ["sir", "dame"].contains(given[0].folded) { return true }
    return !NameWords.areGivenNames(opening) && NameWords.areGivenNames(first) && !NameWords.isAlsoSurname(ending)
  }

  private static func splitAtConjunctions(_ text: String) -> [String] {
    guard text.utf8.count < 4096, !isOrganization(text) else { return [text] }
    var parts: [[String]] = [[]]
    for word in text.pieces(between: " ") {
      if word == "&" || word == "and" { parts.append([]) } else { parts[parts.count - 1].append(word) }
    }
    // In "Jacob and Wilhelm Grimm" the first part is no whole name.
    guard parts.allSatisfy({ $0.count > 1 || (!$0.isEmpty && text.has("&")) }) else { return [text] }
    return parts.map { $0.joined(separator: " ") }
  }

  static func splitOutsideBrackets(_ text: String, at mark: Unicode.Scalar) -> [String] {
    var depth = 0
    let parts = text.utf8.split { byte in
      depth += byte == UInt8(ascii: "(") ? 1 : byte == UInt8(ascii: ")") && depth > 0 ? -1 : 0
      return depth == 0 && byte == UInt8(ascii: mark)
    }
    return parts.map { String(decoding: $0, as: UTF8.self).stripped }.filter { !$0.isEmpty }
  }

  /// Catalogues end a heading with a full stop, which only an initial should keep.
  private static func withoutFullStop(_ name: String) -> String {
    name.hasSuffix(".") && name.suffix(4).dropLast().allSatisfy(\.isLetter) && name.count > 3
      ? String(name.dropLast()) : name
  }

  /// "1820-1914", "b. 1950" or "8th cent.", but not a name with a number in it.
  static func isLifeDates(_ text: String) -> Bool {
    let digits = text.utf8.count(where: \.isDigit)
    return digits > 2 || (digits > 0 && (text.has("-") || text.has(".") || text.includes("century")))
  }

  /// With a capital, "Ed" is a name.
  private static func isRoleWord(_ text: String) -> Bool {
    text.first?.isLowercase == true && roles[text.folded] != nil
  }

  static func isOrganization(_ text: String) -> Bool {
    text.folded.pieces(between: " ").contains(where: organizationWords.contains)
  }

  private static let organizationWords: Set<String> = [
    "association", "society", "institute", "university", "department", "committee", "council", "company", "co", "inc",
    "ltd", "llc", "press", "publishing", "publishers", "staff", "museum", "office", "foundation", "magazine", "sons",
    "limited", "corporation", "associates", "group", "center", "centre", "library",
  ]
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
