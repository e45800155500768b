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

  var catalogPath: String {
    self[GlobalOptions.catalog] ?? environment("SHELFIE_CATALOG") ?? Path.join(dataFolder, "shelfie/catalog.db")
  }

  /// The XDG specification has a relative path ignored.
  private var dataFolder: String {
    if let folder = environment("XDG_DATA_HOME"), folder.hasPrefix("/") { return folder }
    let home = environment("HOME") ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_dir) } ?? "."
    return Path.join(home, ".local/share")
  }
}

/// An environment variable, unless it is empty.
func environment(_ name: String) -> String? {
  getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
}
