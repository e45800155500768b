import OpenLibrary
import Platform

/// Permission to use the network, and the one client whose rates and back-offs all stages of a command share.
package struct Network {
  let fetcher: Fetcher

  package init(environment: [String: String], version: String) throws {
    var settings = try NetworkSettings(environment: environment, version: version)
    settings.http.isCancelled = { Interruption.isPending }
    fetcher = Fetcher(settings)
  }
}
