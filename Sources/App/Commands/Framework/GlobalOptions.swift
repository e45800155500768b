import Arguments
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
  static let version = Option.flag("version", "Print the version").reaching(.nowhere)
  static let contact = Option.optional(
    "contact", .name("ADDRESS"), "Where Open Library can reach you; the same as SHELFIE_CONTACT")
  static let config = Option.optional(
    "config", .file(), "The settings file; by default $XDG_CONFIG_HOME/shelfie/config.yaml"
  ).reaching(.nowhere)
  static let noConfig = Option.flag("no-config", "Read no settings file").reaching(.nowhere)
  static let preset = Option.optional("preset", .name("NAME"), "Use this preset of the settings file").reaching(
    .nowhere)

  static let group: OptionGroup = OptionGroup(
    "Global options", [catalog, json, quiet, offline, contact, wait, config, noConfig, preset, version])
}

extension Context {
  var wantsJSON: Bool { self[GlobalOptions.json] }
  var isQuiet: Bool { self[GlobalOptions.quiet] }
  var waitSeconds: Int { self[GlobalOptions.wait] ?? 60 }

  var isOffline: Bool { self[GlobalOptions.offline] }

  func catalogPath() throws -> String {
    if let path = self[GlobalOptions.catalog] { return path }
    return Path.join(try baseFolder("XDG_DATA_HOME", else: ".local/share"), "shelfie/catalog.db")
  }

  func temporaryFolder() throws -> String { try environmentPath("TMPDIR") ?? "/tmp" }
}
