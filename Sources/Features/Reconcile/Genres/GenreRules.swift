import Books

/// Which phrases speak for which genre: the built-in rules, with the reader's own laid over them.
package struct GenreRules: Sendable {
  enum Form: String {
    case fiction, nonfiction, any
  }

  struct Section {
    let name: String
    var form: Form = .any
    /// The genre that takes its points from a title that speaks for both.
    var yieldsTo: Int?
    /// Its words are in novels' titles too, which is why it has rules for subtitles.
    var needsSubtitle: Bool = false
  }

  /// The sections that are not genres come first, at these indices.
  enum Reserved {
    static var ignore: Int { 0 }
    static var fiction: Int { 1 }
    static var nonfiction: Int { 2 }
    static var about: Int { 3 }
    static var count: Int { 4 }
  }

  private(set) var sections = ["ignore", "fiction", "nonfiction", "about a genre"].map { Section(name: $0) }
  private(set) var shelves = PhraseTable()
  private(set) var title = PhraseTable()
  private(set) var subtitle = PhraseTable()
  private(set) var publisher = PhraseTable()
  private(set) var synopsis = PhraseTable()
  let model: GenreModel = GenreModel()
  /// The section of each of the model's genres.
  private(set) var modelSections: [Int] = []
  /// The genre of fiction that nothing marks as any other kind.
  private(set) var generalFiction: Int?
  private var genresByName: [String: Int] = [:]

  package static var builtInText: String { String(decoding: PackageResources.genres_rules, as: UTF8.self) }

  /// The built-in rules, and `text` over them. Errors call the text `name`.
  package init(extending text: String? = nil, named name: String = "rules") throws {
    try add(PackageResources.genres_rules, named: "built-in rules", layer: 0)
    generalFiction = genresByName["literary fiction"]
    modelSections = model.genres.compactMap(section)
    if let text { try add(Array(text.utf8), named: name, layer: 1) }
  }

  package var genres: [String] { sections.dropFirst(Reserved.count).map(\.name) }

  func section(called name: String) -> Int? { genresByName[Self.nameKey(name)] }

  /// The genre's proper spelling where `stated` is one of its names, else `stated` itself.
  package func canonicalName(of stated: String) -> String {
    section(called: stated).map { sections[$0].name } ?? stated
  }

  private static func nameKey(_ name: String) -> String {
    let folded = (name.utf8.contains(UInt8(ascii: "&")) ? name.split(separator: "&").joined(separator: " and ") : name)
      .folded
    return folded.isEmpty ? name : folded
  }

  private mutating func add(_ text: [UInt8], named name: String, layer: Int) throws {
    var current: Int?
    try RulesFile.read(text, named: name) { statement in
      if case .heading(let name) = statement { return current = section(named: name, layer: layer) }
      guard let current else { throw RulesFile.Mistake(reason: "a rule must follow a heading, such as [Fantasy]") }
      try apply(statement, to: current, layer: layer)
    }
  }

  private mutating func section(named name: String, layer: Int) -> Int {
    let key = Self.nameKey(name)
    if let known = sections.firstIndex(where: { $0.name == key }), known < Reserved.count { return known }
    if let known = genresByName[key], Self.nameKey(sections[known].name) == key { return known }
    genresByName[key] = sections.count
    sections.append(Section(name: name.composed))
    // A genre's own name is evidence for it. The built-in rules say for themselves how much.
    if layer > 0 {
      let meaning = PhraseTable.Meaning(section: sections.count - 1, points: RulesFile.defaultPoints)
      // A name with no letters or digits is no evidence, and no mistake either.
      try? add([name], to: .shelves, meaning: meaning, layer: layer)
    }
    return sections.count - 1
  }

  private mutating func apply(_ statement: RulesFile.Statement, to section: Int, layer: Int) throws {
    switch statement {
    case .heading: break
    case .form(let form):
      guard section >= Reserved.count else { throw RulesFile.Mistake(reason: "only a genre can have \"form\"") }
      sections[section].form = form
    case .yields(let name):
      guard let other = self.section(called: name) else {
        throw RulesFile.Mistake(reason: "no genre above is called \"\(name)\"")
      }
      sections[section].yieldsTo = other
    case .phrases(let phrases, let list, let points):
      if list == .subtitle { sections[section].needsSubtitle = true }
      if list == .names {
        guard section >= Reserved.count else { throw RulesFile.Mistake(reason: "only a genre can have \"names\"") }
        for phrase in phrases { genresByName[Self.nameKey(phrase)] = section }
      }
      try add(phrases, to: list, meaning: .init(section: section, points: points), layer: layer)
    }
  }

  private mutating func add(_ phrases: [String], to list: RulesFile.List, meaning: PhraseTable.Meaning, layer: Int)
    throws
  {
    var words: [ScannedWord] = []
    for phrase in phrases {
      ScannedWord.scan(phrase, into: &words)
      guard !words.isEmpty else {
        throw RulesFile.Mistake(reason: "\"\(phrase)\" has no letters or digits to look for")
      }
      let isWhole = phrase.utf8.first == UInt8(ascii: "=")
      switch list {
      case .names, .shelves: shelves.add(phrase, words: words, isWhole: isWhole, meaning: meaning, layer: layer)
      case .title: title.add(phrase, words: words, isWhole: isWhole, meaning: meaning, layer: layer)
      case .subtitle: subtitle.add(phrase, words: words, isWhole: isWhole, meaning: meaning, layer: layer)
      case .publisher: publisher.add(phrase, words: words, isWhole: isWhole, meaning: meaning, layer: layer)
      case .synopsis: synopsis.add(phrase, words: words, isWhole: isWhole, meaning: meaning, layer: layer)
      }
    }
  }
}
