/// People's names as lists and catalogues write them.
package enum Names {
  /// The people in a cell whose style is not known: "A; B", "A & B", "A/B", "A, B" or "Last, First".
  package static func people(in text: String) -> [Contributor] {
    guard text.withBytes({ $0.contains(where: ";|/,&(".utf8.contains) }) || text.includes(" and ") else {
      return [Contributor(name: text.unescaped)]
    }
    if text.has(";") || text.has("|") { return text.pieces(between: ";|").map { person(catalogued: $0.unescaped) } }
    return splitOutsideBrackets(text, at: "/").flatMap(splitAtConjunctions).flatMap { part in
      isCatalogued(part) || isOrganization(part) ? [person(catalogued: part)] : people(listed: part)
    }
  }

  /// The people in "First Last, First Last (Role)". A suffix such as "Jr." stays with its name.
  package static func people(listed text: String) -> [Contributor] {
    guard text.has(",") else { return [person(text)] }
    var names: [String] = []
    for part in splitOutsideBrackets(text, at: ",") {
      if !names.isEmpty, isSuffix(person(part).name) {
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
    if parts.count > 2, let last = parts.last?.pieces(between: " ").last, roles[last.folded] != nil {
      person.role = role(last)
      parts.removeLast()
    }
    parts.removeAll { $0.utf8.contains(where: \.isDigit) }
    let suffixes = parts.dropFirst().filter(isSuffix)
    let names = parts.prefix(1) + parts.dropFirst().filter { !isSuffix($0) }
    if names.count == 2 {
      person.name = ([withoutFullStop(names[1].cut(at: " (")?.before ?? names[1]), names[0]] + suffixes).joined(
        separator: " ")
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

  /// Whether the commas turn one name around, rather than part several.
  private static func isCatalogued(_ text: String) -> Bool {
    let parts = splitOutsideBrackets(person(text).name, at: ",").filter {
      !isSuffix($0) && !$0.utf8.contains(where: \.isDigit)
    }
    guard parts.count == 2 else { return false }
    let (family, given) = (parts[0].pieces(between: " "), parts[1].pieces(between: " "))
    let endsInInitial = given.last.map { $0.folded.pieces(between: " ").allSatisfy { $0.count == 1 } } ?? false
    let hasParticle = [family.first, given.last].contains { particles.contains($0?.folded ?? "") }
    return family.count == 1 || given.count == 1 || endsInInitial || hasParticle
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

  private static func splitOutsideBrackets(_ text: String, at mark: Unicode.Scalar) -> [String] {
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

  private static func isSuffix(_ text: String) -> Bool { text.utf8.count <= 6 && suffixes.contains(text.folded) }

  private static func isOrganization(_ text: String) -> Bool {
    text.folded.pieces(between: " ").contains(where: organizationWords.contains)
  }

  private static let suffixes: Set<String> = ["jr", "sr", "ii", "iii", "iv", "phd", "ph d", "md", "esq", "inc", "ltd"]
  private static let particles: Set<String> = [
    "de", "del", "della", "der", "di", "du", "da", "dos", "la", "le", "van", "von", "st", "ten", "ter",
  ]
  private static let organizationWords: Set<String> = [
    "association", "society", "institute", "university", "department", "committee", "council", "company", "co", "inc",
    "ltd", "llc", "press", "publishing", "publishers", "staff", "museum", "office", "foundation", "magazine", "sons",
    "limited", "corporation", "associates", "group", "center", "centre", "library",
  ]
  private static let roles: [String: String] = wordTable([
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
