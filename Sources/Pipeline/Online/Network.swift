import Platform
import Providers

/// Permission to use the network, and the one client whose rates and back-offs all stages of a command share.
package struct Network {
  let fetcher: Fetcher
  /// For what only it has: subjects and reading logs.
  let openLibrary: OpenLibrary
  /// Each is asked only about the books that those before it left with a gap.
  var providers: [any Provider]

  package init(environment: [String: String], version: String) throws {
    var settings = try NetworkSettings(environment: environment, version: version)
    settings.http.isCancelled = { Interruption.isPending }
    openLibrary = try OpenLibrary(&settings, decode: OpenLibraryDecoding.reply)
    providers = [openLibrary]
    fetcher = Fetcher(settings)
  }
}
