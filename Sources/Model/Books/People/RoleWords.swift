/// The words with which a cell says what someone did for a book, and the rules for a role that follows its names.
///
/// Such a role is a last word ("Neil Gaiman, editor"), is in brackets ("Louise Maude (Translator)") or is joined to the
/// name ("高見浩訳"). `RolePhrase` reads a role that comes before its names.
enum RoleWords {
  /// A role that follows its names.
  struct Mark: Equatable {
    /// Nil for an author.
    let role: String?
    var isPlural: Bool = false
    /// Whether it is in a script without spaces, where one mark serves a whole list.
    var isUnspaced: Bool = false
  }

  /// The word that stands for any of the commas of East Asian scripts.
  static let eastAsianComma: String = "、"

  /// In bytes.
  private static let longestRoleWord: Int = 20

  /// The role that the last word after a name stands for. With a capital it may be a name, as "Ed" and "Reader" are.
  static func trailingMark(_ word: String, isAfterCommaOrDash: Bool, isAfterWholeName: Bool) -> Mark? {
    guard word.utf8.count <= longestRoleWord, let mark = mark(forNoun: word.folded) else { return nil }
    let isLowercase = word.first?.isLowercase == true
    let isAbbreviation = word.hasSuffix(".")

    // "Neil Gaiman ed."
    if isAfterWholeName, isLowercase, isAbbreviation { return mark }
    guard isAfterCommaOrDash else { return nil }

    // "Homer, editor"
    if isLowercase { return mark }
    // "Neil Gaiman, Editor" or "Neil Gaiman, Ed.", but not "Van Dyke, Ed".
    if isAfterWholeName, isAbbreviation || !alsoNames.contains(word.folded) { return mark }
    return nil
  }

  /// The role in the text between brackets. Nil if the text has no role, or is a `RolePhrase` with names of its own.
  static func bracketedMark(_ text: String) -> Mark? {
    if let mark = unspacedMark(text) { return mark }

    let folded = text.folded
    if let mark = mark(forNoun: folded) { return mark }
    if let role = contributions[folded] { return Mark(role: nilIfAuthor(role)) }

    // Several words, such as "Translator, Introduction".
    let tokens = CreditToken.all(in: text)[...]
    guard RolePhrase(startOf: tokens, startsClause: true) == nil, Names.hasRoleWord(text) else { return nil }
    return Mark(role: Names.role(text))
  }

  /// The role after the dash in a service's "Ann Lee - adaptation". In lower case, any words there are a role.
  static func markAfterDash(_ text: String) -> Mark? {
    if let mark = bracketedMark(text) { return mark }
    guard text.first?.isLowercase == true else { return nil }
    return Mark(role: Names.role(text))
  }

  /// The name and the mark in "高見浩訳". The name is empty for a mark by itself.
  static func splitUnspacedMark(from word: String) -> (name: String, mark: Mark)? {
    if let mark = unspacedMark(word) { return ("", mark) }

    let shortestName = 2
    for markLength in [2, 1] where word.count >= shortestName + markLength {
      let ending = String(word.suffix(markLength))
      guard marksThatEndNoName.contains(ending) else { continue }
      guard let mark = unspacedMark(ending) else { return nil }
      return (String(word.dropLast(markLength)), mark)
    }
    return nil
  }

  /// The words without an opening "and", and without a final dash, "et al." or the "with an" that leads up to a role.
  static func withoutFillers(_ words: [String]) -> [String] {
    var words = words[...].drop(while: openingFillers.contains)
    while let last = words.last {
      if words.count > 2, wordsForOthers.contains(words.suffix(2).joined(separator: " ").folded) {
        words.removeLast(2)
      } else if closingFillers.contains(last) {
        words.removeLast()
      } else if words.count > 1, wordsForOthers.contains(last.folded) {
        words.removeLast()
      } else {
        break
      }
    }
    return Array(words)
  }

  /// The role, "author" included, that a folded word such as "translated" or "editor" gives to a `RolePhrase`.
  static func role(startingPhrase word: String) -> String? { verbs[word] ?? nouns[word] ?? unspacedRoles[word] }

  /// A `Contributor` who is an author has no role.
  static func nilIfAuthor(_ role: String) -> String? { role == "author" ? nil : role }

  private static func mark(forNoun folded: String) -> Mark? {
    if let role = pluralNouns[folded] { return Mark(role: role, isPlural: true) }
    if let role = nouns[folded] { return Mark(role: nilIfAuthor(role)) }
    return nil
  }

  private static func unspacedMark(_ text: String) -> Mark? {
    guard let role = unspacedRoles[text] else { return nil }

    // The marks for joint work and for editors cover every name before them.
    let isPlural = "共編编엮".contains(text.prefix(1))
    return Mark(role: nilIfAuthor(role), isPlural: isPlural, isUnspaced: true)
  }

  // MARK: Word lists

  private static let openingFillers: [String] = ["and", "&", "with", eastAsianComma]
  private static let closingFillers: Set<String> = wordSet("and & with an a the new - – — 、 und mit avec con")
  private static let wordsForOthers: Set<String> = ["et al", "and others", "et alii", "ほか", "他", "等", "외"]
  /// Roles that are also given names or surnames.
  private static let alsoNames: Set<String> = wordSet("ed ill tr reader writer comp artist")

  private static let pluralNouns: [String: String] = wordTable([
    ("editor", "editors, eds, editeurs, editores, hrsg"), ("translator", "translators, trs, traducteurs, traductores"),
    ("illustrator", "illustrators"), ("narrator", "narrators"), ("compiler", "compilers"),
  ])

  private static let nouns: [String: String] = Names.roles.merging(
    wordTable([
      ("author", "autora, autorin, autore, autrice"),
      (
        "translator",
        """
        transl, trad, ubers, ubersetzerin, ubersetzung, traductrice, traductora, traduccion, traduttore, traduttrice
        traduzione, tradutor, tradutora, traducao, vertaler, vertaling, переводчик, пер
        """
      ),
      ("illustrator", "illust, illustr, illustratorin, illustrateur, illustratrice, ilustrador, illustratore"),
      ("editor", "edit, hrsg, hg, herausgeberin, editeur, curatore, organizador, redacteur, ред"),
      ("narrator", "narr, sprecher, sprecherin, narrateur, narrador"), ("introduction", "intro, introd"),
    ])
  ) { first, _ in first }

  /// The parts of a comic or a picture book, as in "René Goscinny (texte)".
  private static let contributions: [String: String] = wordTable([
    ("author", "text, texte, texto, testo, story, words, scenario, szenario, guion"),
    ("illustrator", "art, pictures, zeichnungen, bilder, illustrationen, dessin, dessins, dibujo, disegni"),
  ])

  /// Words that come before "by".
  private static let verbs: [String: String] = wordTable([
    ("author", "written, text, story, words, geschrieben, ecrit, escrito, scritto"),
    ("translator", "translated, ubersetzt, ubertragen, traduit, traducido, tradotto, traduzido, vertaald, oversatt"),
    (
      "illustrator", "illustrated, pictures, art, drawings, illustriert, illustre, ilustrado, illustrato, geillustreerd"
    ),
    ("editor", "edited, selected, herausgegeben, edite, editado, curato"),
    ("narrator", "narrated, read, performed, gelesen, gesprochen, lu, narrado, letto"),
    ("introduction", "introduced"), ("adapter", "adapted, retold, abridged"), ("compiler", "compiled"),
    ("photographer", "photographed, photography, photos"),
  ])

  /// Japanese, Chinese and Korean.
  private static let unspacedRoles: [String: String] = wordTable([
    ("author", "著, 著者, 作, 文, 原作, 原著, 共著, 編著, 编著, 作・絵, 文・絵, 著・文・その他, 지음, 저, 글"),
    ("translator", "訳, 訳者, 翻訳, 共訳, 監訳, 編訳, 訳注, 译, 译者, 翻译, 编译, 譯, 翻譯, 옮김, 역"),
    ("editor", "編, 編集, 編者, 共編, 監修, 校注, 编, 主编, 主編, 엮음, 편"),
    ("illustrator", "絵, 画, 作画, 漫画, 挿絵, イラスト, 绘, 繪, 그림"), ("photographer", "写真"), ("afterword", "解説"),
  ])

  /// The other marks, such as 作 and 絵, also end given names, so they count only after a space or in brackets.
  private static let marksThatEndNoName: Set<String> = wordSet(
    "著 訳 译 譯 編 编 原作 原著 共著 編著 编著 翻訳 共訳 監訳 編訳 编译 編集 監修 主编")
}
