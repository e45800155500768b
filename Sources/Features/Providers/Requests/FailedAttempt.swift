import HTTP

/// Why a request failed, and what that says about trying again.
struct FailedAttempt {
  let error: FetchError
  var retryAfter: Duration?
  /// How many attempts such a failure deserves in all.
  var attempts: Int = 1
  /// How much it counts against the server once the attempts are used up. Zero if the server is not at fault.
  var strikes: Int = 0

  init(_ reply: HTTPClient.Reply, forbiddenMeansSlowDown: Bool, hasKey: Bool) {
    if hasKey, [400, 401, 403, 429].contains(reply.status) {
      (error, strikes) = (.keyRefused(reply.status, by: reply.address), 5)
      return
    }
    error = reply.status == 200 ? .unreadable(reply.address) : .status(reply.status, from: reply.address)
    retryAfter = reply.retryAfter
    if reply.status == 429 || reply.status == 403 && forbiddenMeansSlowDown {
      (attempts, strikes) = (4, 3)
    } else if reply.status == 200 || reply.status == 408 || reply.status >= 500 {
      (attempts, strikes) = (4, 1)
    }
  }

  init(_ thrown: any Error, at address: WebAddress, isOnline: Bool) {
    guard let transport = thrown as? HTTPError else {
      error = thrown as? FetchError ?? .unreadable(address)
      return
    }
    error = .transport(transport)
    switch transport.cause {
    case .unreachable: (attempts, strikes) = (isOnline ? 2 : 1, 5)
    case .timedOut: (attempts, strikes) = (2, 3)
    case .broken: (attempts, strikes) = (4, 1)
    case .redirectLoop: strikes = 1
    case .tooLarge, .privateAddress, .redirectOutsideWeb, .cancelled: break
    }
  }
}
