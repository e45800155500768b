import Platform

/// A value for a parameter that comes from a settings file or the environment, and not from the command line.
///
/// It has a key and words, and gets its meaning from whichever declaration has that key. So `stars: yes` turns a flag
/// on, and `out: shelf` is a path from the file's folder, since `--out` takes paths.
package struct Setting: Sendable {
  /// Why a setting is no value for a declaration.
  package enum Misfit: Error {
    case several
    case word(String)
  }

  /// The folders that paths are resolved against.
  package struct Folders: Sendable {
    let base: String
    let home: String

    package init(base: String, home: String) {
      self.base = base
      self.home = home
    }
  }

  package let key: String
  package let words: [String]
  /// Such as "config.yaml: line 3".
  package let origin: String
  /// A declaration has to reach this far to take it.
  package let place: Declaration.Reach
  /// Nil leaves paths as they are.
  private let folders: Folders?

  package init(key: String, words: [String], origin: String, place: Declaration.Reach, folders: Folders? = nil) {
    self.key = key
    self.words = words
    self.origin = origin
    self.place = place
    self.folders = folders
  }

  static func switchState(_ word: String) -> Bool? {
    switch word.lowercased() {
    case "true", "yes", "on": true
    case "false", "no", "off": false
    default: nil
    }
  }

  package func isFor(_ declaration: Declaration) -> Bool { declaration.key == key && declaration.reach >= place }

  /// The words as the command line would have given them.
  package func words(for declaration: Declaration) throws(Misfit) -> [String] {
    var words = words
    if declaration.hasCommas, words.count > 1 {
      words = [words.joined(separator: ",")]
    }
    guard declaration.isRepeated || words.count <= 1 else { throw .several }

    if declaration.kind == .flag, let word = words.first {
      guard let isOn = Self.switchState(word) else { throw .word(word) }
      return isOn ? [""] : []
    }
    if let refused = words.first(where: { !declaration.accepts($0) }) { throw .word(refused) }
    return declaration.takesPaths ? words.map(resolved) : words
  }

  private func resolved(_ path: String) -> String {
    guard let folders, path != "-", !path.hasPrefix("/"), !path.contains("://") else { return path }
    for home in ["~", "$HOME", "${HOME}"] where path == home || path.hasPrefix(home + "/") {
      return folders.home + path.dropFirst(home.count)
    }
    return Path.join(folders.base, path)
  }
}

extension Invocation {
  /// Fills in what is still open from settings of equal rank. Call it for the strongest first.
  ///
  /// A setting that the command cannot take, or that excludes what is already given, is passed over.
  package mutating func fill(from settings: [Setting]) {
    let stronger = self
    for setting in settings {
      guard let declaration = path.settable.first(where: setting.isFor) else { continue }
      guard let given = try? setting.words(for: declaration) else { continue }
      if wordsOfSettings[declaration.name] == nil {
        wordsOfSettings[declaration.name] = given
      }

      if declaration.addsUp, has(declaration) {
        words[declaration.name, default: []] += given
      } else if words[declaration.name] == nil, !stronger.excludes(declaration) {
        words[declaration.name] = given
        origins[declaration.name] = setting.origin
      }
    }
  }

  private func excludes(_ declaration: Declaration) -> Bool {
    path.command.exclusive.contains { options in
      options.contains { $0.name == declaration.name } && options.contains(where: has)
    }
  }
}
