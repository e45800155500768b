import Arguments
import Platform
import YAML

/// The reader's settings file, checked as a whole against the commands' declarations.
///
///     theme: plum                  the top level: for every command that has --theme
///     run: {out: shelf}            a section: for one command and its subcommands
///     presets:
///       club: {tag: book-club}     a preset: for any command that is given --preset club
struct SettingsFile {
  /// A section or a preset.
  struct Part {
    let name: String
    let settings: [Setting]
  }

  private typealias Pair = (key: YAMLOutline, value: YAMLOutline)

  private static let presetsKey: String = "presets"
  private static let mostBytes: Int = 1 << 20
  /// Only this many characters of a mistyped word are compared with the known words.
  private static let longestWord: Int = 80
  /// A message quotes at most this many characters of a value.
  private static let longestQuote: Int = 200

  let path: String
  private(set) var topLevel: [Setting] = []
  private(set) var sections: [Part] = []
  private(set) var presets: [Part] = []

  private let folders: Setting.Folders
  private let program: CommandPath

  init(path: String, home: String, for program: Usage) throws {
    self.path = path
    self.program = CommandPath(program)
    folders = Setting.Folders(base: Path.folder(of: path), home: home)

    let outline: YAMLOutline
    do {
      outline = try YAMLOutline(bytes: Files.read(path, limit: Self.mostBytes))
    } catch let error as YAMLError {
      let advice = "; indent with spaces, and put quotes around a value that has punctuation"
      throw SettingsError(origin: "\(path): line \(error.line)", problem: error.reason + advice)
    }
    for pair in try pairs(in: outline) {
      try add(pair)
    }
  }

  private mutating func add(_ pair: Pair) throws {
    let name = pair.key.text ?? ""
    if name == Self.presetsKey {
      for preset in try pairs(in: pair.value) {
        presets.append(try part(preset, at: .presets, for: program))
      }
    } else if let command = program.child(name), isSection(pair) {
      sections.append(try part(pair, at: .section, for: command))
    } else {
      topLevel.append(try setting(pair, at: .topLevel, for: program))
    }
  }

  /// `year: {goal: 30}` is the section of a command, but `year: true` is an option of the same name.
  private func isSection(_ pair: Pair) -> Bool {
    switch pair.value.content {
    case .pairs, .nothing: true
    case .text, .list: !program.tree.flatMap(\.settable).contains { $0.key == pair.key.text }
    }
  }

  private func part(_ pair: Pair, at place: Declaration.Reach, for commands: CommandPath) throws -> Part {
    let settings = try pairs(in: pair.value).map { try setting($0, at: place, for: commands) }
    return Part(name: pair.key.text ?? "", settings: settings)
  }

  private func pairs(in outline: YAMLOutline) throws -> [Pair] {
    if case .nothing = outline.content { return [] }
    guard case .pairs(let pairs) = outline.content else {
      throw error("expected keys with values, as in theme: plum", at: outline)
    }

    var keys: Set<String> = []
    for pair in pairs {
      guard let key = pair.key.text else { throw error("a key has to be a word", at: pair.key) }
      guard keys.insert(key).inserted else { throw error("\(key) is given twice", at: pair.key) }
    }
    return pairs
  }

  // MARK: One setting

  /// Throws unless one of the `commands` can take it.
  private func setting(_ pair: Pair, at place: Declaration.Reach, for commands: CommandPath) throws -> Setting {
    let key = pair.key.text ?? ""
    let declarations = commands.tree.flatMap(\.settable)
    let named = declarations.filter { $0.key == key }
    guard !named.isEmpty else {
      let isOption = commands.tree.flatMap(\.options).contains { $0.name == key }
      if isOption { throw error("\(key) can be given only on the command line", at: pair.key) }
      throw unknownKey(pair.key, among: declarations, at: place)
    }

    let setting = Setting(
      key: key, words: try words(in: pair), origin: origin(of: pair.key), place: place, folders: folders)
    let isFilter = named.contains { $0.reach == .presets } && Filters.names.contains(key)
    let takers = named.filter(setting.isFor)
    let isFilterAtTop = isFilter && place == .topLevel
    guard let first = takers.first, !isFilterAtTop else {
      let places = isFilter ? "under a command, such as run:, or in a preset" : "under the command that it is for"
      throw error("\(key) can be set only \(places)", at: pair.key)
    }

    if takers.contains(where: { (try? setting.words(for: $0)) != nil }) { return setting }
    do {
      _ = try setting.words(for: first)
    } catch {
      throw self.error(Self.describe(error, for: first), at: pair.key)
    }
    return setting
  }

  /// `map: {Writer: author}` stands for `--map Writer=author`.
  private func words(in pair: Pair) throws -> [String] {
    func text(of outline: YAMLOutline) throws -> String {
      if let text = outline.text { return text }
      throw error(
        "\(pair.key.text ?? "") needs a value; put quotes around one that starts with # or has ': '", at: pair.key)
    }

    switch pair.value.content {
    case .text, .nothing: return [try text(of: pair.value)]
    case .list(let items): return try items.map(text)
    case .pairs(let pairs): return try pairs.map { try text(of: $0.key) + "=" + text(of: $0.value) }
    }
  }

  // MARK: Messages

  private func unknownKey(_ key: YAMLOutline, among declarations: [Declaration], at place: Declaration.Reach)
    -> SettingsError
  {
    var known = declarations.compactMap(\.key)
    if place == .topLevel {
      known += program.children.map(\.command.name) + [Self.presetsKey]
    }

    let name = String((key.text ?? "").prefix(Self.longestWord))
    let hint = Self.hint(suggesting: known.closest(to: name))
    return error("unknown key '\(name)'" + hint, at: key)
  }

  private static func hint(suggesting word: String?) -> String {
    guard let word else { return "" }
    return "; did you mean '\(word)'?"
  }

  private static func describe(_ misfit: Setting.Misfit, for declaration: Declaration) -> String {
    let key = declaration.key ?? ""
    guard case .word(let word) = misfit else { return "\(key) takes one value" }

    let expectation = declaration.kind == .flag ? "true or false" : declaration.expectation
    let suggestion = declaration.suggestion(for: String(word.prefix(longestWord)))
    return "\(key) cannot be '\(word.prefix(longestQuote))': expected \(expectation)" + hint(suggesting: suggestion)
  }

  private func origin(of outline: YAMLOutline) -> String { "\(path): line \(outline.line)" }

  private func error(_ problem: String, at outline: YAMLOutline) -> SettingsError {
    SettingsError(origin: origin(of: outline), problem: problem)
  }
}

/// A mistake in the settings, which counts as wrong usage.
struct SettingsError: Error, CustomStringConvertible {
  let origin: String
  let problem: String

  var description: String { "\(origin): \(problem)" }
}
