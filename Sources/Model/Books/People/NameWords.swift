/// Recognizes the words in and around a person's name: suffixes, degrees, titles, particles and given names.
///
/// Stored keys depend on these answers through `Names`, so the rules and the lists never change.
package enum NameWords {
  /// In bytes.
  static let longestSuffix: Int = 16

  /// Whether `text` belongs to the `name` before its comma, as "Jr." and "PhD" do.
  package static func isSuffix(_ text: String, after name: String) -> Bool {
    guard text.utf8.count <= longestSuffix else { return false }

    let words = text.folded.pieces(between: " ")
    let letters = words.joined()
    if plainSuffixes.contains(letters) || degrees.contains(letters) || areSeveralDegrees(words) { return true }

    // Capitals may be a degree or initials, so the name before them decides.
    let hasNoSmallLetters = text.utf8.allSatisfy { $0 < UInt8(ascii: "a") }
    guard hasNoSmallLetters else { return false }

    let pieces = name.pieces(between: ",")
    let isOneWord = !text.has(" ")
    // One degree is often followed by others, as in "Mark Hyman, MD, IFMCP".
    if isOneWord, letters.utf8.count <= 6, endsInDegree(pieces) { return true }
    return isDegreeRatherThanInitials(letters, isOneWord: isOneWord, after: pieces)
  }

  /// "PhD RN": short words without commas between them, of which one is a known degree.
  private static func areSeveralDegrees(_ words: [String]) -> Bool {
    words.count > 1 && words.contains(where: degrees.contains) && words.allSatisfy { $0.utf8.count <= 5 }
  }

  /// Whether the last of a name's comma-separated pieces is a degree.
  private static func endsInDegree(_ pieces: [String]) -> Bool {
    guard pieces.count > 1, let last = pieces.last else { return false }

    let letters = last.folded.pieces(between: " ").joined()
    return degrees.contains(letters) || letters == "md"
  }

  /// Letters such as "J.D." are a degree after a whole name, and initials after a surname, as in "Salinger, J.D.".
  private static func isDegreeRatherThanInitials(_ letters: String, isOneWord: Bool, after pieces: [String]) -> Bool {
    guard degreesOrInitials.contains(letters), let lastPiece = pieces.last else { return false }
    let isMD = letters == "md"

    // The whole name has its surname first: "Maté, Gabor, M.D.".
    if pieces.count > 1, areGivenNames(lastPiece) || (isMD && isOneWord) { return true }

    // The whole name is in reading order: "Gabor Maté, M.D.". But "Le Fanu" is only a surname.
    guard lastPiece.has(" "), isMD || isOneWord else { return false }
    let firstWord = String(lastPiece.prefix { $0 != " " })
    return !isParticle(firstWord)
  }

  /// The suffixes that distinguish father from son, folded, and the generation that each stands for.
  package static let generations: [String: UInt8] = ["sr": 1, "jr": 2, "ii": 2, "iii": 3, "iv": 4]

  /// Folded. Those that could be initials are not among them.
  package static let degrees: Set<String> = wordSet(
    """
    phd dphil psyd edd thd dmin pharmd dds dmd dvm dpt mph msw lmsw lcsw licsw lmft mft lpc lpcc lmhc mba mfa msc bsc
    mdiv msn bsn rdn cpa cfa cfp facp facs faap frcp frcs frs abpp cscs esq obe mbe cbe osb ofm
    """)

  /// True for "Jr." and "III", and also for a firm's "Inc." and "Ltd".
  package static func isGeneration(_ text: String) -> Bool {
    text.utf8.count <= 6 && plainSuffixes.contains(text.folded)
  }

  /// "Sir" or "Dr.".
  static func isTitle(_ text: String) -> Bool { text.utf8.count <= 10 && titles.contains(text.folded) }

  /// "de" or "Van".
  static func isParticle(_ word: String) -> Bool { particles.contains(word.folded) }

  /// "K." or "J.R.R.".
  static func isInitials(_ word: String) -> Bool {
    word.folded.pieces(between: " ").allSatisfy { $0.count == 1 }
  }

  /// Whether every word is an initial or a common given name.
  static func areGivenNames(_ text: String) -> Bool {
    let words = text.folded.pieces(between: " ")
    guard !words.isEmpty else { return false }

    return words.allSatisfy { word in
      word.count == 1 || givenNames.contains(word) || alsoSurnames.contains(word)
    }
  }

  /// Whether the word is a given name that is also a common surname, as "James" is.
  static func isAlsoSurname(_ word: String) -> Bool { alsoSurnames.contains(word.folded) }

  /// Suffixes that follow a name with no comma between: generations, and the endings of firms.
  private static let plainSuffixes: Set<String> = Set(generations.keys).union(["inc", "ltd"])
  private static let degreesOrInitials: Set<String> = wordSet("md jd ma ms ba bs do dd dc nd rn rd sj op qc kc")
  private static let titles: Set<String> = wordSet("sir dame lord lady dr prof professor rev saint mrs")
  private static let particles: Set<String> = wordSet("de del della der di du da dos la le van von st ten ter")

  private static let alsoSurnames: Set<String> = wordSet(
    """
    adam alexander allen anthony arnold arthur benjamin bernard bruce charles christopher craig daniel david dean douglas
    francis frank gabriel george gordon graham harry henry howard isaac jack jacob james john jordan joseph joyce keith
    kelly kim lawrence lee leonard lewis louis mark martin michael morgan neil oliver patrick paul peter philip ray
    raymond richard robert roger rose ross roy russell ryan samuel scott simon stanley stephen stuart terry thomas
    vincent walter werner william
    """)

  private static let givenNames: Set<String> = wordSet(
    """
    agatha alan albert alberto alejandro alex alfred alice amanda amy ana andre andrea andreas andrew andy angela ann anna
    anne anton antonio augusto barbara ben beth betty bill bob brandon brian camilo carl carlo carlos carmen carol
    caroline catherine charlotte chris christine claire claude colin cristina dan dave deborah dennis diana diane diego
    donald donna dorothy ed edgar edith eduardo edward elena elisabeth elizabeth ellen emilia emily emma enrique eric
    erich erik ernest ernesto ernst eva federico felipe fernando francesco francisco francois franz fred frederick
    friedrich fyodor gary georg georges gerald giovanni giuseppe greg gregory guillermo gustave gustavo hannah hans harold
    heinrich helen henri herbert hermann hugh ian ignacio ines irene isabel ivan jacques jaime jan jane janet jason javier
    jean jeff jeffrey jennifer jeremy jerry jessica jesus jill jim joan joao joaquim joaquin joe johann jon jonathan jorge
    jose juan juana judith judy jules julia julian julie julio karen karl kate katherine kathleen ken kenneth kevin kurt
    larry laura leo linda lisa liz lois louisa louise lucia lucy ludwig luigi luis luisa luiz manuel marcel marco
    margaret maria marie mario marta martha mary matt matthew max michel michelle miguel mike nancy naomi nicholas nick
    nicolas nora octavio olga oscar otto pablo pamela paolo patricia paula paulo pedro philippe pierre rachel rafael ralph
    ramon raul rebecca ricardo rick roberto ronald rosa ruth sally sam sandra sara sarah sergio sharon sophie stefan
    stephanie steve steven sue susan sylvia teresa tim timothy tom tony ursula vicente victor victoria virginia vladimir
    wilhelm wolfgang
    """)
}
