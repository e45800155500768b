import Importers
import Platform
import Providers

/// Permission to use the network, and the one client whose rates and back-offs all stages of a command share.
package struct Network {
  /// The services that `--from` names.
  package enum Service: String, CaseIterable, Sendable { case openlibrary, inventaire, google }

  let fetcher: Fetcher
  /// It is here whether or not it is among the providers, for what only it has: subjects and reading logs.
  let openLibrary: OpenLibrary
  /// Each is asked only about the books that those before it left with a gap.
  var providers: [any Provider]

  package init(environment: [String: String], version: String, services: [Service] = [.openlibrary]) throws {
    var settings = try NetworkSettings(environment: environment, version: version)
    settings.http.isCancelled = { Interruption.isPending }
    openLibrary = try OpenLibrary(&settings, decode: OpenLibraryDecoding.reply)

    providers = []
    for service in services.withoutRepeats(by: \.self) {
      switch service {
      case .openlibrary:
        providers.append(openLibrary)
      case .inventaire:
        providers.append(try Inventaire(&settings))
      case .google:
        if let volumes = try GoogleVolumes(&settings, plainText: TextMarkup.html.plain) {
          providers.append(volumes)
        }
        providers.append(try GoogleCovers(&settings))
      }
    }

    // The providers add to the settings, so the client is made last.
    fetcher = Fetcher(settings)
  }
}
