import HTTP

/// Why a request failed, and what that says about trying again.
struct FailedAttempt {
  /// How a sort of failure is treated.
  struct Policy: Equatable {
    /// How many attempts such a failure deserves in all.
    let attempts: Int
    /// How much it counts against the server once the attempts are used up. Zero if the server is not at fault.
    let strikes: Int

    /// Asking again would give the same, as with status 404 or a reply that is too large.
    static let final: Policy = Policy(attempts: 1, strikes: 0)
    static let serverError: Policy = Policy(attempts: 4, strikes: 1)
    static let slowDown: Policy = Policy(attempts: 4, strikes: 3)
    static let timeout: Policy = Policy(attempts: 2, strikes: 3)
    static let redirectLoop: Policy = Policy(attempts: 1, strikes: 1)
    static let keyRefused: Policy = Policy(attempts: 1, strikes: Fetcher.mostStrikes)
    /// The server is out of reach, although a server has answered before.
    static let unreachable: Policy = Policy(attempts: 2, strikes: Fetcher.mostStrikes)
    /// The server is out of reach and none has answered, so there may be no network.
    static let offline: Policy = Policy(attempts: 1, strikes: Fetcher.mostStrikes)
  }

  /// What a server answers when a key is bad or its quota spent.
  private static let keyRefusals: [Int] = [400, 401, 403, 429]

  let error: FetchError
  let policy: Policy
  /// How long the server asked to be left alone.
  private(set) var retryAfter: Duration?

  /// For a reply with a status other than 200, or with a body that is not what was asked for.
  init(_ reply: HTTPClient.Reply, forbiddenMeansSlowDown: Bool, hasKey: Bool, lacksContact: Bool) {
    if hasKey, Self.keyRefusals.contains(reply.status) {
      error = .keyRefused(reply.status, by: reply.address)
      policy = .keyRefused
      return
    }

    if reply.status == 200 {
      error = .unreadable(reply.address)
    } else if lacksContact, reply.status == 403 || reply.status == 429 {
      error = .refusedWithoutContact(reply.status, by: reply.address)
    } else {
      error = .status(reply.status, from: reply.address)
    }
    policy =
      switch reply.status {
      case 429: .slowDown
      case 403 where forbiddenMeansSlowDown: .slowDown
      case 200, 408, 500...: .serverError
      default: .final
      }
    retryAfter = reply.retryAfter
  }

  /// For a request that got no whole reply. `isOnline` is whether any server has answered yet.
  init(_ thrown: any Error, at address: WebAddress, isOnline: Bool) {
    guard let transport = thrown as? HTTPError else {
      error = (thrown as? FetchError) ?? .unreadable(address)
      policy = .final
      return
    }

    error = .transport(transport)
    policy =
      switch transport.cause {
      case .unreachable: isOnline ? .unreachable : .offline
      case .timedOut: .timeout
      case .broken: .serverError
      case .redirectLoop: .redirectLoop
      case .tooLarge, .privateAddress, .redirectOutsideWeb, .cancelled: .final
      }
  }
}
