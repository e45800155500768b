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
    if self[GlobalOptions.offline] { return true }
    guard let setting = environment("SHELFIE_OFFLINE") else { return false }
    return setting != "0" && setting != "false"
  }

  func catalogPath() throws -> String {
    if let path = self[GlobalOptions.catalog] { return path }
    if let path = try environmentPath("SHELFIE_CATALOG") { return path }
    return Path.join(try dataFolder(), "shelfie/catalog.db")
  }

  func temporaryFolder() throws -> String { try environmentPath("TMPDIR") ?? "/tmp" }

  private func dataFolder() throws -> String {
    // The XDG specification says to ignore a relative path.
    let isAbsolute = environment("XDG_DATA_HOME")?.hasPrefix("/") == true
    if isAbsolute, let folder = try environmentPath("XDG_DATA_HOME") { return folder }
    return Path.join(try homeFolder(), ".local/share")
  }

  private func homeFolder() throws -> String {
    if let home = try environmentPath("HOME") { return home }
    guard let user = getpwuid(getuid()) else { return "." }
    return try exactText(user.pointee.pw_dir, of: "the home")
  }
}
