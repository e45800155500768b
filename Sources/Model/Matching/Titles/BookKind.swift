/// What makes a book something other than the work that its title names.
struct BookKind: OptionSet, Hashable, Sendable {
  let rawValue: UInt8

  static let boxSet = BookKind(rawValue: 1)
  static let studyGuide = BookKind(rawValue: 2)
  static let adaptation = BookKind(rawValue: 4)
  /// The work with more beside it, as in "And Other Stories".
  static let withOtherWorks = BookKind(rawValue: 8)
  /// A selection, a critical edition, or a book made from the work, such as "The Annotated Garden".
  static let reworked = BookKind(rawValue: 16)

  /// The kinds that are never the work itself. Readers disagree about the rest.
  var distinct: BookKind { intersection([.boxSet, .studyGuide, .adaptation]) }

  private static let phrases: [(BookKind, String)] = [
    (
      .boxSet,
      """
      box set, boxed set, boxset, omnibus, bundle, book set, volume set, books set, book collection, books collection,
      complete series, complete trilogy, complete collection, complete saga, sammelband, gesamtausgabe, coffret, integrale
      """
    ),
    (
      .studyGuide,
      """
      study guide, sparknotes, spark notes, cliffsnotes, cliffs notes, cliff notes, cliffscomplete, york notes, maxnotes,
      summary, readers guide, readers companion, teachers guide, teachers edition, reading guide, literature guide, workbook, study notes,
      solutions manual, casebook, critical essays, critical interpretations, lektureschlussel, movie companion,
      visual companion, fan guide, official guide, official illustrated guide, official companion, illustrated companion,
      monarch notes, book notes, literature notes, blooms guides, blooms notes, lesson plans, teaching guide
      """
    ),
    (
      .adaptation,
      """
      graphic novel, graphic novels, comic book, graphic adaptation,
      manga, screenplay, shooting script, adaptation, adapted, retold, dramatization,
      dramatisation, dramatized, abridged, pop up, coloring book, colouring book, young readers edition,
      penguin readers, oxford bookworms, classic starts, great illustrated classics, the musical, radio play, calendar,
      sticker book, activity book, retelling, junior novelization, junior novel, young readers adaptation, easy reader,
      for young readers, for teens, for kids, macmillan readers, illustrated classics, stepping stone, lift the flap
      """
    ),
    (
      .reworked,
      "critical edition, critical editions, authoritative text, authoritative texts, criticism, commentary, case studies in, picture book, no fear, norton critical, cultural edition, backgrounds and sources"
    ),
  ]

  private static let byFirstWord: [String: [(kind: BookKind, words: [String])]] = Dictionary(
    grouping: phrases.flatMap { kind, list in list.split(separator: ",").map { (kind, String($0).foldedWords) } },
    by: { $0.words[0] })

  /// Some words announce a kind only where they open a subtitle, or are all of it.
  static func announced(bySubtitle words: [String]) -> BookKind {
    var kinds = announced(by: words)
    if words.last == "trilogy", words.count <= 2 { kinds.insert(.boxSet) }
    // "Phaedrus: And, The Seventh Letter" holds a second work, where "…: And Other Questions" only goes on.
    if words.count > 2, words.starts(with: ["and", "the"]) { kinds.insert(.withOtherWorks) }
    if words == ["notes"] { kinds.insert(.studyGuide) }
    if words == ["the", "play"] { kinds.insert(.adaptation) }
    if words == ["selected"] || words.starts(with: ["scenes", "from"])
      || ["selections", "excerpts", "extracts"].contains(words.first)
    {
      kinds.insert(.reworked)
    }
    return kinds
  }

  /// The kinds that these words of a title announce.
  static func announced(by words: [String]) -> BookKind {
    var kinds: BookKind = []
    for index in words.indices {
      for phrase in byFirstWord[words[index]] ?? [] where words[index...].starts(with: phrase.words) {
        kinds.insert(phrase.kind)
      }
    }
    return kinds
  }
}
