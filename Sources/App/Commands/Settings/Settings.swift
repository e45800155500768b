import Arguments
import Platform

/// All that stands in for options which are not typed: the environment, and the settings file with any preset.
struct Settings {
  /// The options that the environment can give, with their variables.
  private static let variables: KeyValuePairs<String, String> = [
    "catalog": "SHELFIE_CATALOG", "offline": "SHELFIE_OFFLINE", "contact": "SHELFIE_CONTACT",
  ]

  /// Where the file is looked for. Nil under `--no-config`.
  let path: String?
  /// Nil if there is none.
  let file: SettingsFile?
  let fromEnvironment: [Setting]
  let preset: SettingsFile.Part?

  init(for invocation: Invocation) throws {
    let named = invocation[GlobalOptions.config]
    path = invocation[GlobalOptions.noConfig] ? nil : try named ?? Self.usualPath()

    // A link that leads nowhere is an error, since a nightly job must not go on without its filters.
    if let path, named != nil || Files.exists(path) || Files.isLink(path) {
      file = try SettingsFile(path: path, home: try homeFolder(), for: Shelfie.fullUsage)
    } else {
      file = nil
    }
    fromEnvironment = try Self.readEnvironment()
    preset = try invocation[GlobalOptions.preset].map { [file] in try Self.preset(named: $0, in: file) }
  }

  /// What holds for a command, strongest first. With no command, what holds for all.
  func layers(for command: String?) -> [[Setting]] {
    let section = file?.sections.first { $0.name == command }
    return [fromEnvironment, preset?.settings, section?.settings, file?.topLevel].compactMap(\.self)
  }

  private static func usualPath() throws -> String {
    Path.join(try baseFolder("XDG_CONFIG_HOME", else: ".config"), "shelfie/config.yaml")
  }

  private static func readEnvironment() throws -> [Setting] {
    try variables.compactMap { key, variable in
      guard var word = try environmentPath(variable) else { return nil }
      if key == GlobalOptions.offline.declaration.name {
        word = String(word != "0" && word != "false")
      }
      return Setting(key: key, words: [word], origin: variable, place: .topLevel)
    }
  }

  private static func preset(named name: String, in file: SettingsFile?) throws -> SettingsFile.Part {
    guard let file else { throw CommandError.usage("--preset needs a settings file; `shelfie config` says where") }
    if let preset = file.presets.first(where: { $0.name == name }) { return preset }

    let names = file.presets.map(\.name)
    let known = names.isEmpty ? "" : "; it has \(names.listed(with: "and"))"
    throw CommandError.usage("\(file.path) has no preset '\(name)'\(known)")
  }
}
