import Books

/// Which phrases count towards which genre: the built-in rules, with the reader's own laid over them.
///
/// A rules file has a section for each genre, and a few reserved ones such as `[fiction]`. Throughout this folder a
/// section is an index into `sections`. These lines make a section, and put two phrases worth 15 points in `shelves`:
///
///     [Gothic]
///     form: fiction
///     shelves 15: gothic fiction, ghost stories
package struct GenreRules: Sendable {
  /// Whether a book is fiction, or which books a genre is for.
  enum Form: String {
    case fiction, nonfiction, any
  }

  /// Which file a rule comes from.
  enum Layer {
    case builtIn, reader
  }

  /// A genre, or one of the `Reserved` sections.
  struct Section {
    let name: String
    var form: Form = .any
    /// The genre that takes this one's points when a title suggests both.
    var yieldsTo: Int?
    /// Whether the genre has rules for subtitles, which it has if its words also occur in the titles of novels.
    var needsSubtitle: Bool = false
  }

  /// The sections that are not genres come first, at these indices.
  enum Reserved {
    static var ignore: Int { 0 }
    static var fiction: Int { 1 }
    static var nonfiction: Int { 2 }
    static var about: Int { 3 }
    static var count: Int { 4 }

    /// In the order of the indices.
    static let names: [String] = ["ignore", "fiction", "nonfiction", "about a genre"]
  }

  private(set) var sections: [Section] = Reserved.names.map { Section(name: $0) }

  // The phrases to look for in each place. `shelves` is for tags and subjects.
  private(set) var shelves: PhraseTable = PhraseTable()
  private(set) var title: PhraseTable = PhraseTable()
  private(set) var subtitle: PhraseTable = PhraseTable()
  private(set) var publisher: PhraseTable = PhraseTable()
  private(set) var synopsis: PhraseTable = PhraseTable()

  let model: GenreModel = GenreModel()
  /// The section of each of the model's genres.
  private(set) var modelSections: [Int] = []
  /// The genre for fiction that nothing marks as any other kind.
  private(set) var generalFiction: Int?
  /// The section of each genre, by the `nameKey` of every name that it has.
  private var sectionsByName: [String: Int] = [:]

  package static var builtInText: String { String(decoding: PackageResources.genres_rules, as: UTF8.self) }

  /// The built-in rules, and `text` over them. Errors call the text `name`.
  package init(extending text: String? = nil, named name: String = "rules") throws {
    try addFile(PackageResources.genres_rules, named: "built-in rules", layer: .builtIn)
    generalFiction = sectionsByName["literary fiction"]
    modelSections = model.genres.compactMap(section(called:))

    if let text {
      try addFile(Array(text.utf8), named: name, layer: .reader)
    }
  }

  // MARK: Genres and their names

  package var genres: [String] { sections.dropFirst(Reserved.count).map(\.name) }

  /// The genre's proper spelling where `stated` is one of its names, else `stated` itself.
  package func canonicalName(of stated: String) -> String { genreName(for: stated) ?? stated }

  package func hasGenre(named name: String) -> Bool { section(called: name) != nil }

  /// The proper spelling of the genre that has this name, such as "Science Fiction" for "sci-fi".
  func genreName(for anyName: String) -> String? {
    guard let section = section(called: anyName) else { return nil }
    return name(of: section)
  }

  func section(called name: String) -> Int? { sectionsByName[Self.nameKey(name)] }

  func name(of section: Int) -> String { sections[section].name }

  /// Whether a book of this form can have the genre. A book of unknown form can have any.
  func allows(_ section: Int, in form: Form?) -> Bool {
    guard let form else { return true }
    let formOfGenre = sections[section].form
    return formOfGenre == form || formOfGenre == .any
  }

  /// The name folded, with "&" spelled out. A name of nothing but punctuation is its own key.
  private static func nameKey(_ name: String) -> String {
    var spelledOut = name
    if name.utf8.contains(UInt8(ascii: "&")) {
      spelledOut = name.split(separator: "&").joined(separator: " and ")
    }
    let folded = spelledOut.folded
    return folded.isEmpty ? name : folded
  }

  // MARK: Reading a file

  private mutating func addFile(_ text: [UInt8], named name: String, layer: Layer) throws {
    var currentSection: Int?
    try RulesFile.read(text, named: name) { statement in
      if case .heading(let heading) = statement {
        currentSection = existingSection(headed: heading) ?? addGenre(named: heading, layer: layer)
        return
      }
      guard let currentSection else {
        throw RulesFile.Mistake(reason: "a rule must follow a heading, such as [Fantasy]")
      }
      try apply(statement, to: currentSection, layer: layer)
    }
  }

  /// A heading has to be a section's own name. One that is only another name of a genre, such as "Memoir", is new.
  private func existingSection(headed heading: String) -> Int? {
    let key = Self.nameKey(heading)
    if let reserved = Reserved.names.firstIndex(of: key) { return reserved }
    guard let section = sectionsByName[key], Self.nameKey(name(of: section)) == key else { return nil }
    return section
  }

  /// Returns the new genre's section.
  private mutating func addGenre(named name: String, layer: Layer) -> Int {
    let section = sections.count
    sections.append(Section(name: name.composed))
    sectionsByName[Self.nameKey(name)] = section

    // A genre's own name is evidence for it. The built-in rules say for themselves how much.
    if layer == .reader {
      let meaning = PhraseTable.Meaning(section: section, points: RulesFile.defaultPoints)
      // A name with no letters or digits is no evidence, and no mistake either.
      try? add([name], to: .shelves, meaning: meaning, layer: layer)
    }
    return section
  }

  private mutating func apply(_ statement: RulesFile.Statement, to section: Int, layer: Layer) throws {
    let isGenre = section >= Reserved.count
    switch statement {
    case .heading:
      break
    case .form(let form):
      guard isGenre else { throw RulesFile.Mistake(reason: "only a genre can have \"form\"") }
      sections[section].form = form
    case .yields(let name):
      guard let winner = self.section(called: name) else {
        throw RulesFile.Mistake(reason: "no genre above is called \"\(name)\"")
      }
      sections[section].yieldsTo = winner
    case .phrases(let phrases, let list, let points):
      if list == .subtitle {
        sections[section].needsSubtitle = true
      }
      if list == .names {
        guard isGenre else { throw RulesFile.Mistake(reason: "only a genre can have \"names\"") }
        for phrase in phrases {
          sectionsByName[Self.nameKey(phrase)] = section
        }
      }
      let meaning = PhraseTable.Meaning(section: section, points: points)
      try add(phrases, to: list, meaning: meaning, layer: layer)
    }
  }

  private mutating func add(
    _ phrases: [String], to list: RulesFile.List, meaning: PhraseTable.Meaning, layer: Layer
  ) throws {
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
