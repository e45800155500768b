import Books
import Platform

/// The vault or the site that a folder lies in, which the files in it and in the folders above it show.
struct NoteHome {
  enum Kind {
    /// The notes of Obsidian or a program like it. A vault that is also a site counts as a vault.
    case vault
    case site
    case unknown
  }

  private static let marksOfVaults: [String] = [
    ".obsidian", ".logseq", "logseq/config.edn", ".foam", "dendron.yml", "quartz.config.ts",
  ]
  private static let settingsOfSites: [String] = [
    "_config.yml", "_config.yaml", "hugo.toml", "hugo.yaml", "config/_default", ".eleventy.js", "eleventy.config.js",
    "astro.config.mjs", "astro.config.ts", "gatsby-config.js", "pelicanconf.py",
  ]
  /// Many programs have settings of these names, so they show a site only beside a folder named "content".
  private static let commonSettings: [String] = ["config.toml", "config.yaml", "config.yml"]
  /// The folders from which sites publish.
  private static let publishedFolders: Set<String> = wordSet("_posts _books _reviews content posts blog books reviews")
  private static let mostSettingsBytes: Int = 64 << 10

  private(set) var kind: Kind = .unknown
  /// Whether the site publishes what lies in the folder.
  private(set) var isPublished: Bool = false
  /// Whether Hugo is told to pass settings such as `draft` down to all that lies in the folder.
  private(set) var holdsDrafts: Bool = false
  /// The authors that the site's settings name, folded.
  private(set) var owners: Set<String> = []

  /// The home of a note that lies in no folder.
  init() {}

  init(of folder: String) {
    var current = Path.absolute(folder)
    var foldersBelow: [String] = []
    while true {
      if Self.firstFile(of: Self.marksOfVaults, in: current) != nil {
        kind = .vault
        isPublished = false
        return
      }
      if kind == .unknown, Self.passesDraftsDown(in: current) {
        holdsDrafts = true
      }
      if kind == .unknown, let settings = Self.settingsOfSite(in: current) {
        kind = .site
        isPublished = foldersBelow.contains(where: Self.publishedFolders.contains)
        owners = Self.authors(inSettings: settings)
      }

      let parent = Path.folder(of: current)
      if parent == current { return }
      foldersBelow.append(Path.name(of: current))
      current = parent
    }
  }

  private static func passesDraftsDown(in folder: String) -> Bool {
    let path = Path.join(folder, "_index.md")
    guard Files.isRegular(path), let start = Files.readEnds(of: path, count: mostSettingsBytes)?.start else {
      return false
    }
    guard let settings = String(decoding: start, as: UTF8.self).cut(at: "cascade")?.after else { return false }
    return settings.includes("draft") || settings.includes("render")
  }

  private static func settingsOfSite(in folder: String) -> String? {
    if let settings = firstFile(of: settingsOfSites, in: folder) { return settings }
    guard Files.isFolder(Path.join(folder, "content")) else { return nil }
    return firstFile(of: commonSettings, in: folder)
  }

  private static func firstFile(of names: [String], in folder: String) -> String? {
    names.lazy.map { Path.join(folder, $0) }.first(where: Files.exists)
  }

  /// Reads `author: Ann Lee` and `name = "Ann Lee"` alike.
  private static func authors(inSettings path: String) -> Set<String> {
    guard Files.isRegular(path), let bytes = try? Files.read(path, limit: mostSettingsBytes) else { return [] }
    let lines = String(decoding: bytes, as: UTF8.self).pieces(between: "\n").map { $0.pieces(between: ":=") }
    return Set(lines.filter { $0.count == 2 && ["author", "name"].contains($0[0]) }.map { $0[1].folded })
  }
}
