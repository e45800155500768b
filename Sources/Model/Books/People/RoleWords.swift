/// The words with which a cell says what someone did for a book.
enum RoleWords {
  /// A role that follows its names.
  struct Mark: Equatable {
    /// Nil for an author.
    let role: String?
    var isPlural: Bool = false
    /// In a script without spaces, where one mark serves a whole list.
    var isUnspaced: Bool = false
  }

  /// Stands among the words for the commas of East Asian scripts.
  static let listMark: String = "、"

  /// The role in "translated from the Greek by", "with a foreword by", "trans." or "Illustrator:", and its length.
  static func leading(_ tokens: ArraySlice<CreditToken>, isAtStart: Bool) -> (role: String?, length: Int)? {
    guard case .word(let first)? = tokens.first else { return nil }
    let words = tokens.prefix(9).prefix(while: \.isWord).compactMap(\.folded)
    guard words.count > 1 else { return nil }
    if isAtStart, ["by", "von", "par"].contains(words[0]), words[0] == "by" || first.hasSuffix(":") { return (nil, 1) }
    if words.starts(with: ["a", "cura", "di"]) { return ("editor", 3) }
    if words.starts(with: ["aus", "dem"]), let by = words.firstIndex(of: "von") { return ("translator", by + 1) }
    guard let role = deeds[words[0]] ?? nouns[words[0]] ?? unspacedRoles[words[0]] else { return nil }
    let isAbbreviation = first.hasSuffix(".") && (first.first?.isLowercase == true || words[0].utf8.count > 3)
    let isName = words[0] == "ed" && !isAbbreviation
    if let by = words.firstIndex(of: "by"), by == 1 || (!isName && words[1..<by].contains(where: joiners.contains)) {
      return (named(role), by + 1)
    }
    // "Traduit de l'italien par".
    if role == "translator",
      let by = words.dropLast().dropFirst(3).prefix(2).firstIndex(where: ["par", "por", "von", "door", "da"].contains)
    {
      return (role, by + 1)
    }
    if !isName, words.count > 2, agents.contains(words[1]) { return (named(role), 2) }
    return first.hasSuffix(":") || (isAbbreviation && isAtStart) ? (named(role), 1) : nil
  }

  /// A word that ends a name, as in "Moreno, Lucia, editor". With a capital it may be a name, as "Ed" and "Reader" are.
  static func trailing(_ word: String, isSetOff: Bool, isAfterName: Bool) -> Mark? {
    guard word.utf8.count <= 20, let mark = mark(word.folded) else { return nil }
    let isLowercase = word.first?.isLowercase == true
    if isSetOff, isLowercase || (isAfterName && (word.hasSuffix(".") || !alsoNames.contains(word.folded))) {
      return mark
    }
    return isLowercase && isAfterName && word.hasSuffix(".") ? mark : nil
  }

  /// What brackets hold, if that is a role and no more.
  static func bracketed(_ text: String) -> Mark? {
    if let (name, mark) = unspaced(endOf: text), name.isEmpty { return mark }
    if let mark = mark(text.folded) ?? shares[text.folded].map({ Mark(role: named($0)) }) { return mark }
    // Such as "Translator, Introduction".
    guard leading(CreditToken.all(in: text)[...], isAtStart: true) == nil,
      text.folded.pieces(between: " ").contains(where: { Names.roles[$0] != nil })
    else { return nil }
    return Mark(role: Names.role(text))
  }

  /// The name and the mark in "高見浩訳", or a mark by itself.
  static func unspaced(endOf word: String) -> (name: String, mark: Mark)? {
    func mark(_ text: String) -> Mark? {
      unspacedRoles[text].map { Mark(role: named($0), isPlural: "共編编엮".contains(text.prefix(1)), isUnspaced: true) }
    }
    if let whole = mark(word) { return ("", whole) }
    for length in [2, 1] where word.count >= length + 2 && neverEndNames.contains(String(word.suffix(length))) {
      return mark(String(word.suffix(length))).map { (String(word.dropLast(length)), $0) }
    }
    return nil
  }

  /// Without the "with an" that leads up to a role, a dash, or "et al.".
  static func trimmed(_ words: [String]) -> [String] {
    var words = words[...].drop { ["and", "&", "with", listMark].contains($0) }
    while let last = words.last {
      if words.count > 2, others.contains(words.suffix(2).joined(separator: " ").folded) {
        words.removeLast(2)
      } else if danglers.contains(last) || (words.count > 1 && others.contains(last.folded)) {
        words.removeLast()
      } else {
        break
      }
    }
    return Array(words)
  }

  private static func mark(_ folded: String) -> Mark? {
    if let role = plurals[folded] { return Mark(role: role, isPlural: true) }
    return nouns[folded].map { Mark(role: named($0)) }
  }

  private static func named(_ role: String) -> String? { role == "author" ? nil : role }

  private static let danglers: Set<String> = wordSet("and & with an a the new - – — 、 und mit avec con")
  private static let others: Set<String> = ["et al", "and others", "et alii", "ほか", "他", "等", "외"]
  private static let joiners: Set<String> = wordSet("and from with into notes")
  private static let agents: Set<String> = wordSet("von par por da di de door van av af")
  private static let alsoNames: Set<String> = wordSet("ed ill tr reader writer comp artist")

  private static let plurals: [String: String] = wordTable([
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

  /// What each made of a comic or a picture book.
  private static let shares: [String: String] = wordTable([
    ("author", "text, texte, texto, testo, story, words, scenario, szenario, guion"),
    ("illustrator", "art, pictures, zeichnungen, bilder, illustrationen, dessin, dessins, dibujo, disegni"),
  ])

  private static let deeds: [String: String] = wordTable([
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

  private static let unspacedRoles: [String: String] = wordTable([
    ("author", "著, 著者, 作, 文, 原作, 原著, 共著, 編著, 编著, 作・絵, 文・絵, 著・文・その他, 지음, 저, 글"),
    ("translator", "訳, 訳者, 翻訳, 共訳, 監訳, 編訳, 訳注, 译, 译者, 翻译, 编译, 譯, 翻譯, 옮김, 역"),
    ("editor", "編, 編集, 編者, 共編, 監修, 校注, 编, 主编, 主編, 엮음, 편"),
    ("illustrator", "絵, 画, 作画, 漫画, 挿絵, イラスト, 绘, 繪, 그림"), ("photographer", "写真"), ("afterword", "解説"),
  ])

  /// The other marks, such as 作 and 絵, also end given names, so they count only after a space or in brackets.
  private static let neverEndNames: Set<String> = wordSet("著 訳 译 譯 編 编 原作 原著 共著 編著 编著 翻訳 共訳 監訳 編訳 编译 編集 監修 主编")
}
