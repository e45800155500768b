/// What makes a book something other than the work that its title names. "Emma: The Graphic Novel" is an `adaptation`.
struct BookKind: OptionSet, Hashable, Sendable {
  let rawValue: UInt8

  static let boxSet: BookKind = BookKind(rawValue: 1)
  static let studyGuide: BookKind = BookKind(rawValue: 2)
  static let adaptation: BookKind = BookKind(rawValue: 4)
  /// The work with more beside it, as in "And Other Stories".
  static let withOtherWorks: BookKind = BookKind(rawValue: 8)
  /// A selection, a critical edition, or a book made from the work, such as "The Annotated Garden".
  static let reworked: BookKind = BookKind(rawValue: 16)

  /// Those of these kinds that are never the work itself. Readers disagree about the rest.
  var separateWorks: BookKind { intersection([.boxSet, .studyGuide, .adaptation]) }

  /// Words in a row that announce a kind.
  private struct Phrase {
    let kind: BookKind
    let words: [String]
  }

  /// Each kind's phrases, with commas between them.
  private static let phraseLists: [(kind: BookKind, list: String)] = [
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
      summary, readers guide, readers companion, teachers guide, teachers edition, reading guide, literature guide,
      workbook, study notes,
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
      """
      critical edition, critical editions, authoritative text, authoritative texts, criticism, commentary,
      case studies in, picture book, no fear, norton critical, cultural edition, backgrounds and sources
      """
    ),
  ]

  private static let phrasesByFirstWord: [String: [Phrase]] = {
    var phrases: [String: [Phrase]] = [:]
    for (kind, list) in phraseLists {
      for text in list.split(separator: ",") {
        let words = String(text).foldedWords
        phrases[words[0], default: []].append(Phrase(kind: kind, words: words))
      }
    }
    return phrases
  }()

  /// The kinds that these words of a title announce.
  static func announced(by words: [String]) -> BookKind {
    var kinds: BookKind = []
    for index in words.indices {
      guard let phrases = phrasesByFirstWord[words[index]] else { continue }

      for phrase in phrases where words[index...].starts(with: phrase.words) {
        kinds.insert(phrase.kind)
      }
    }
    return kinds
  }

  /// Some words announce a kind only where they open a subtitle, or are all of it.
  static func announced(bySubtitle words: [String]) -> BookKind {
    var kinds = announced(by: words)
    if namesTrilogy(words) { kinds.insert(.boxSet) }
    if namesSecondWork(words) { kinds.insert(.withOtherWorks) }
    if namesSelection(words) { kinds.insert(.reworked) }
    if words == ["notes"] { kinds.insert(.studyGuide) }
    if words == ["the", "play"] { kinds.insert(.adaptation) }
    return kinds
  }

  /// "Ember: The Trilogy".
  private static func namesTrilogy(_ subtitle: [String]) -> Bool { subtitle.last == "trilogy" && subtitle.count <= 2 }

  /// "Phaedrus: And, The Seventh Letter" holds a second work, where "…: And Other Questions" only goes on.
  private static func namesSecondWork(_ subtitle: [String]) -> Bool {
    subtitle.count > 2 && subtitle.starts(with: ["and", "the"])
  }

  /// "Essays: Selected", "Faust: Scenes from Part One" and "Leviathan: Selections".
  private static func namesSelection(_ subtitle: [String]) -> Bool {
    if subtitle == ["selected"] || subtitle.starts(with: ["scenes", "from"]) { return true }
    return ["selections", "excerpts", "extracts"].contains(subtitle.first)
  }
}
