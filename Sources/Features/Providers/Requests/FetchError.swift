import HTTP

/// Why a request was given up, after any retries.
package enum FetchError: Error, Equatable, CustomStringConvertible {
  case transport(HTTPError)
  case status(Int, from: WebAddress)
  /// Status 200, with a body that is not what was asked for.
  case unreadable(WebAddress)
  /// Status 403 or 429 from a provider, to a request that did not say whom to contact.
  case refusedWithoutContact(Int, by: WebAddress)
  /// The status with which a server refused an API key.
  case keyRefused(Int, by: WebAddress)

  package static let adviceOnContact: String = "Setting SHELFIE_CONTACT to your email address may help"

  package var address: WebAddress {
    switch self {
    case .transport(let error): error.address
    case .status(_, let address), .unreadable(let address), .keyRefused(_, let address): address
    case .refusedWithoutContact(_, let address): address
    }
  }

  package var status: Int? {
    switch self {
    case .status(let status, _), .refusedWithoutContact(let status, _): status
    case .transport, .unreadable, .keyRefused: nil
    }
  }

  package var cause: HTTPError.Cause? {
    guard case .transport(let error) = self else { return nil }
    return error.cause
  }

  package var isUnreachable: Bool {
    guard case .unreachable = cause else { return false }
    return true
  }

  /// Whether it is the kind of hiccup that a server gets over within a run.
  package var mayPassSoon: Bool {
    if case .unreadable = self { return true }
    if case .broken = cause { return true }
    return (status ?? 0) >= 500
  }

  /// Whether this client declined to go on, as it would again.
  package var isRefusal: Bool {
    switch cause {
    case .tooLarge, .privateAddress, .redirectOutsideWeb: true
    default: false
    }
  }

  package var description: String {
    switch self {
    case .transport(let error): error.description
    case .status(429, let address): "\(address.origin) says that it gets too many requests (HTTP 429)"
    case .status(403, let address): "\(address): access is refused (HTTP 403)"
    case .status(404, let address): "\(address): not found (HTTP 404)"
    case .status(let status, let address): "\(address): the server answered HTTP \(status)"
    case .refusedWithoutContact(let status, let address):
      "\(address.origin) refuses requests (HTTP \(status)). \(Self.adviceOnContact)"
    case .keyRefused(let status, let address):
      "\(address.origin) says that the key's quota is spent, or that the key is not valid (HTTP \(status))"
    case .unreadable(let address): "\(address): the reply is not what this address should give"
    }
  }
}
