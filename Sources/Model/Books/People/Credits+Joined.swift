/// Names that "and", or its like in another language, joins.
extension Credits {
  private struct Part {
    var words: [String] = []
    /// The word that joins it to the part before.
    var link: String = ""

    var text: String { words.joined(separator: " ") }
    var hasComma: Bool { words.dropLast().contains { $0.hasSuffix(",") } }
  }

  mutating func names(in words: [String]) -> [Contributor] {
    let text = words.joined(separator: " ")
    guard !words.contains(RoleWords.listMark) || !Self.isOrganization(text) else {
      return words.split(separator: RoleWords.listMark).flatMap { names(in: Array($0)) }
    }
    guard !Self.isOrganization(text) else { return [Names.person(catalogued: text)] }
    var parts = Self.parts(of: words)
    shareSurnames(among: &parts)
    return parts.flatMap { names(betweenCommas: $0.text) }
  }

  private static func parts(of words: [String]) -> [Part] {
    var pieces = [Part()]
    for word in words {
      let link = word.utf8.count > 1 ? word.lowercased() : word
      if links[link] != nil { pieces.append(Part(link: word)) } else { pieces[pieces.count - 1].words.append(word) }
    }
    var parts: [Part] = []
    for piece in pieces {
      guard let last = parts.last, !areApart(last, piece) else {
        parts.append(piece)
        continue
      }
      parts[parts.count - 1].words += [piece.link] + piece.words
    }
    return parts
  }

  private static func areApart(_ left: Part, _ right: Part) -> Bool {
    guard !left.words.isEmpty, let first = right.words.first else { return false }
    let areWhole = right.words.count > 1 && (left.words.count > 1 || GivenNames.has(left.text))
    return switch links[right.link.lowercased()] {
    // "Better Homes and Gardens" has no name on either side.
    case .always where right.link == "and" && right.words.count == 1 && left.words.count > 1 && !left.hasComma:
      GivenNames.has(first) || GivenNames.has(left.words[0]) || !first.hasSuffix("s")
    case .always, .helper: true
    // As in "José Ortega y Gasset" and "Ruiz de Alarcón y de la Cerda".
    case .alsoInSurnames: areWhole && !NameWords.isParticle(first) && (!right.hasComma || left.hasComma)
    case .alsoInNames, nil: areWhole && GivenNames.has(first)
    }
  }

  /// "Jacob and Wilhelm Grimm", or "Grimm, Jacob and Wilhelm".
  private mutating func shareSurnames(among parts: inout [Part]) {
    for index in parts.indices.dropFirst().reversed() where Self.links[parts[index].link.lowercased()] != .helper {
      let (left, right) = (parts[index - 1], parts[index])
      let commaPieces = left.text.pieces(between: ",")
      if commaPieces.count == 2, !right.hasComma, right.words.count == 1 || GivenNames.areOnly(right.text),
        !GivenNames.has(commaPieces[0]) || right.words.count == 1,
        !commaPieces[0].has(" ") || GivenNames.has(right.text),
        GivenNames.has(right.text) || GivenNames.has(commaPieces[1])
      {
        parts[index].words.insert(commaPieces[0] + ",", at: 0)
      } else if !right.hasComma, right.words.count > 1,
        areGivenNames(commaPieces, isListed: right.link == RoleWords.listMark)
      {
        let surname = PersonName.surnameFirst(right.text).pieces(between: ",")[0]
        let particles = right.words.dropFirst().filter { $0.first?.isLowercase == true && NameWords.isParticle($0) }
        let names = commaPieces.map { Part(words: [$0] + particles + [surname]) }
        parts.replaceSubrange((index - 1)...(index - 1), with: names)
        parts[index - 1].link = left.link
      }
    }
  }

  /// One word before "and" may also be all of someone's name. The column shows that if it names them alone.
  private mutating func areGivenNames(_ pieces: [String], isListed: Bool) -> Bool {
    guard let first = pieces.first, !isListed, !habit.singleNames.contains(first.folded) else { return false }
    if pieces.allSatisfy({ $0.has(" ") ? GivenNames.areOnly($0) : GivenNames.has($0) }) { return true }
    if pieces.count == 1, !first.has(" ") { isDoubtful = true }
    return false
  }

  static func isOrganization(_ text: String) -> Bool {
    Names.isOrganization(text) || text.folded.pieces(between: " ").contains(where: organizationWords.contains)
  }

  private enum Link {
    case always
    /// Joins a helper, who shares no surname.
    case helper
    case alsoInSurnames
    /// Also a name, an initial or a particle, so a given name has to follow it.
    case alsoInNames
  }

  private static let links: [String: Link] = wordTable([
    (.always, "and, &, +, und, u., et, och, og, и, 、"), (.helper, "with, feat., w/"), (.alsoInSurnames, "y"),
    (.alsoInNames, "e, en, i, mit, avec, con"),
  ])

  private static let organizationWords: Set<String> = wordSet(
    """
    organization organisation academy agency bureau commission ministry college school board services team
    books editions verlag gesellschaft institut ministere ministerio universidad universite universitat
    """)
}
