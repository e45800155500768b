import Arguments
import Glibc
import Platform

/// The options that every command takes.
enum GlobalOptions {
  static let catalog = Option.optional(
    "catalog", .file("PATH"), "The catalog; by default $SHELFIE_CATALOG, else $XDG_DATA_HOME/shelfie/catalog.db")
  static let json = Option.flag("json", "Print the result as one JSON document")
  static let quiet = Option.flag("quiet", short: "q", "Print only problems")
  static let offline = Option.flag("offline", "Never use the network; the same as SHELFIE_OFFLINE=1")
  static let wait = Option.optional(
    "wait", .integer("SECONDS", in: 0...86400), "How long to wait for another job that is writing; 60 by default")
  static let version = Option.flag("version", "Print the version")

  static let group: OptionGroup = OptionGroup("Global options", [catalog, json, quiet, offline, wait, version])
}

extension Context {
  var wantsJSON: Bool { self[GlobalOptions.json] }
  var isQuiet: Bool { self[GlobalOptions.quiet] }
  var waitSeconds: Int { self[GlobalOptions.wait] ?? 60 }

  var isOffline: Bool {
    self[GlobalOptions.offline] || environment("SHELFIE_OFFLINE").map { $0 != "0" && $0 != "false" } ?? false
  }

  func catalogPath() throws -> String {
    try self[GlobalOptions.catalog] ?? pathVariable("SHELFIE_CATALOG") ?? Path.join(dataFolder(), "shelfie/catalog.db")
  }

  func temporaryFolder() throws -> String { try pathVariable("TMPDIR") ?? "/tmp" }

  /// The XDG specification has a relative path ignored.
  private func dataFolder() throws -> String {
    if environment("XDG_DATA_HOME")?.hasPrefix("/") == true, let folder = try pathVariable("XDG_DATA_HOME") {
      return folder
    }
    let home = try pathVariable("HOME") ?? getpwuid(getuid()).map { try exactText($0.pointee.pw_dir, of: "the home") }
    return Path.join(home ?? ".", ".local/share")
  }

  private func pathVariable(_ name: String) throws -> String? {
    try getenv(name).flatMap { $0.pointee == 0 ? nil : try exactText($0, of: name) }
  }
}

/// An environment variable, unless it is empty.
func environment(_ name: String) -> String? {
  getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
}

/// Text from the system, which is refused rather than mended if it is not UTF-8. `origin` is for the message.
func exactText(_ bytes: UnsafePointer<CChar>, of origin: String) throws -> String {
  if let text = String(validatingCString: bytes) { return text }
  // The query of a feed's URL may hold a key.
  let shown = String(cString: bytes).prefix { $0 != "?" }
  throw CommandError.failed("\(origin) '\(shown)' is not UTF-8; rename the file, or use a UTF-8 locale")
}
