import Arguments
import Books
import JSON
import Platform

/// `shelfie config` prints where the settings file is, and the settings that are in force.
enum ConfigCommand: Command {
  static let usage: Usage = Usage(
    "config", "Show the settings file's path, and what is in force",
    details: """
      The file is YAML, and holds options under their long names: at the top for every command that has them, under a
      command's name for that command, and under presets for --preset NAME. The command line beats the environment, then
      a preset, the command's section and the top level. --no-NAME turns off a switch that the file turns on.
      """,
    examples: ["shelfie config", "shelfie config --preset club"],
    synonyms: ["settings"])

  /// A setting in force, and the command that it is for. Nil stands for all.
  private struct Line {
    let command: String?
    let setting: Setting

    /// An address that was wrapped onto a second line has a space in it.
    var values: [String] {
      setting.words.map { word in
        let joined = word.contains("://") ? word.replacing(" ", with: "") : word
        return joined.withoutSecrets
      }
    }
  }

  static let onlyShows: Bool = true

  static func run(_ context: Context) throws {
    let settings = try Settings(for: context.invocation)
    let lines = lines(of: settings)
    let presets = settings.file?.presets.map(\.name) ?? []
    let catalog = try context.catalogPath()

    context.print("Settings: \(describePath(of: settings))")
    context.print("Catalog: \(catalog)")
    if !presets.isEmpty {
      context.print("Presets: \(presets.joined(separator: ", "))")
    }
    if !lines.isEmpty {
      context.print()
      context.print(table(of: lines, path: settings.path))
    }

    context.printJSON([
      "path": settings.path,
      "exists": settings.file != nil,
      "catalog": catalog,
      "presets": presets,
      "settings": lines.map { line in
        JSONObject([
          "command": line.command, "key": line.setting.key, "values": line.values, "from": line.setting.origin,
        ])
      },
    ])
  }

  private static func describePath(of settings: Settings) -> String {
    guard let path = settings.path else { return "none, as --no-config says" }
    return settings.file == nil ? "\(path), which does not exist yet" : path
  }

  /// What holds for all commands, and then what each section changes.
  private static func lines(of settings: Settings) -> [Line] {
    func inForce(for command: String?) -> [Setting] {
      Array(settings.layers(for: command).joined()).withoutRepeats(by: \.key)
    }

    var lines = inForce(for: nil).map { Line(command: nil, setting: $0) }
    for section in settings.file?.sections ?? [] {
      let own = inForce(for: section.name).filter { $0.place == .section }
      lines += own.map { Line(command: section.name, setting: $0) }
    }
    return lines
  }

  private static func table(of lines: [Line], path: String?) -> Table {
    var table = Table([.init("For"), .init("Key"), .init("Value", shrinksTo: 20), .init("From", dropOrder: 1)])
    for line in lines {
      let origin = line.setting.origin.trimmingPrefix("\(path ?? ""): ")
      let values = line.values.joined(separator: ", ")
      table.add([Text(line.command ?? "all"), Text(line.setting.key), Text(values), Text(String(origin), .dim)])
    }
    return table
  }
}
