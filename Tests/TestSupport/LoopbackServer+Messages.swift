import Foundation

extension LoopbackServer {
  /// A request that the server received. Requests have no bodies.
  package struct Request: Sendable {
    /// The path and query as they were sent.
    package let target: String
    package let path: String
    package let query: [String: String]
    /// The headers, by their names in lower case.
    package let headers: [String: String]
    /// The number of the connection that carried the request, counted from 1.
    package let connection: Int
    package let time: ContinuousClock.Instant
  }

  /// What the server does with a request.
  package enum Reply: Sendable {
    case send(status: Int, headers: [String: String], body: [UInt8])
    /// Announces the whole body, sends half and hangs up.
    case cut([UInt8])
    /// Sends nothing until the client hangs up.
    case stall

    package static func ok(_ body: [UInt8]) -> Reply {
      .send(status: 200, headers: [:], body: body)
    }

    package static func text(_ text: String, status: Int = 200) -> Reply {
      .send(status: status, headers: [:], body: Array(text.utf8))
    }

    package static func redirect(to location: String) -> Reply {
      .send(status: 302, headers: ["Location": location], body: [])
    }

    package static func json(_ value: Any, status: Int = 200) -> Reply {
      let data = try? JSONSerialization.data(withJSONObject: value, options: [.sortedKeys, .withoutEscapingSlashes])
      return .send(status: status, headers: [:], body: Array(data ?? Data()))
    }
  }
}

extension LoopbackServer.Request {
  /// Parses a request line, such as `GET /a?b=c HTTP/1.1`, and the header lines that follow it.
  init?(head: String, connection: Int) {
    let lines = head.components(separatedBy: "\r\n")
    let words = lines[0].components(separatedBy: " ")
    guard words.count > 1, let url = URLComponents(string: words[1]) else { return nil }

    var query: [String: String] = [:]
    for item in url.queryItems ?? [] {
      query[item.name] = item.value ?? ""
    }

    var headers: [String: String] = [:]
    for line in lines.dropFirst() {
      let parts = line.components(separatedBy: ": ")
      headers[parts[0].lowercased()] = parts.dropFirst().joined(separator: ": ")
    }

    self.init(target: words[1], path: url.path, query: query, headers: headers, connection: connection, time: .now)
  }
}
