/// Why a request brought no whole reply.
package struct HTTPError: Error, Equatable, CustomStringConvertible {
  /// What went wrong.
  package enum Cause: Equatable, Sendable {
    /// No connection could be made. Holds libcurl's reason.
    case unreachable(String)
    /// The connection broke, or the reply was cut short. Holds libcurl's reason.
    case broken(String)
    case timedOut
    case tooLarge(limit: Int)
    case privateAddress(IPAddress)
    case redirectOutsideWeb
    case redirectLoop
    case cancelled
  }

  package let address: WebAddress
  package let cause: Cause

  package init(_ address: WebAddress, _ cause: Cause) {
    self.address = address
    self.cause = cause
  }

  package var description: String {
    switch cause {
    case .unreachable(let reason): "cannot reach \(address.origin): \(reason)"
    case .broken(let reason): "\(address): the reply broke off: \(reason)"
    case .timedOut: "\(address): the reply took too long"
    case .tooLarge(let limit): "\(address): refused: larger than \(limit >> 20) MiB"
    case .privateAddress(let number): "\(address): refused: \(number) is a private address"
    case .redirectOutsideWeb: "\(address): refused: it redirects to something other than http or https"
    case .redirectLoop: "\(address): too many redirects"
    case .cancelled: "\(address): interrupted"
    }
  }
}
