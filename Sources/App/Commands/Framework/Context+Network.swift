import FoundationEssentials
import Pipeline

extension Context {
  /// Nil when the network is forbidden.
  func network(services: [Network.Service]? = nil) throws -> Network? {
    guard !isOffline else { return nil }
    var environment = ProcessInfo.processInfo.environment
    environment["SHELFIE_CONTACT"] = self[GlobalOptions.contact]
    return try Network(
      environment: environment,
      version: Shelfie.version,
      services: services ?? [.openlibrary])
  }

  /// Throws when the network is forbidden. `purpose` is the subject of the error message.
  func requireNetwork(for purpose: String, services: [Network.Service]? = nil) throws -> Network {
    if let network = try network(services: services) { return network }
    throw CommandError.failed("\(purpose) needs the network, which --offline or SHELFIE_OFFLINE forbids")
  }
}
