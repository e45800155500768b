import FoundationEssentials
import Pipeline

extension Context {
  /// Nil when the network is forbidden.
  func network() throws -> Network? {
    isOffline ? nil : try Network(environment: ProcessInfo.processInfo.environment, version: Shelfie.version)
  }

  func requireNetwork(for purpose: String) throws -> Network {
    if let network = try network() { return network }
    throw CommandError.failed("\(purpose) needs the network, which --offline or SHELFIE_OFFLINE forbids")
  }
}
