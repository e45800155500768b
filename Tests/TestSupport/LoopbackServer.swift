import Foundation
import Synchronization

/// An HTTP/1.1 server on 127.0.0.1 that keeps connections open and records what it is asked.
package final class LoopbackServer: Sendable {
  package struct Request: Sendable {
    /// The path and query as they were sent.
    package let target: String
    package let path: String
    package let query: [String: String]
    /// By name in lower case.
    package let headers: [String: String]
    /// Counts the connections from 1.
    package let connection: Int
    package let time: ContinuousClock.Instant
  }

  package enum Reply: Sendable {
    case send(status: Int, headers: [String: String], body: [UInt8])
    /// Announces the whole body, sends half and hangs up.
    case cut([UInt8])
    /// Sends nothing until the client hangs up.
    case stall

    package static func ok(_ body: [UInt8]) -> Reply { .send(status: 200, headers: [:], body: body) }
    package static func text(_ text: String, status: Int = 200) -> Reply {
      .send(status: status, headers: [:], body: Array(text.utf8))
    }
    package static func redirect(to location: String) -> Reply {
      .send(status: 302, headers: ["Location": location], body: [])
    }

    package static func json(_ value: Any, status: Int = 200) -> Reply {
      .send(
        status: status, headers: [:],
        body: Array(
          (try? JSONSerialization.data(withJSONObject: value, options: [.sortedKeys, .withoutEscapingSlashes]))
            ?? Data()))
    }
  }

  private final class Log: Sendable {
    let requests: Mutex<[Request]> = Mutex([])
  }

  /// Such as `http://127.0.0.1:49152`.
  package let url: String
  private let listener: Int32
  private let log: Log = Log()

  package init(respond: @escaping @Sendable (Request) -> Reply) throws {
    let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isListening = withUnsafeMutablePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(listener, $0, size) == 0 && listen(listener, 64) == 0 && getsockname(listener, $0, &size) == 0
      }
    }
    guard isListening else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
    self.listener = listener
    url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
    Thread.detachNewThread { [log] in
      for number in 1... {
        let connection = accept(listener, nil, nil)
        guard connection >= 0 else { return }
        _ = fcntl(connection, F_SETFD, FD_CLOEXEC)
        Thread.detachNewThread { Self.serve(connection, number: number, log: log, respond: respond) }
      }
    }
  }

  deinit { stop() }

  /// Refuses connections from now on. The socket stays open, so that its number is not reused under `accept`.
  package func stop() { shutdown(listener, Int32(SHUT_RDWR)) }

  package var requests: [Request] { log.requests.withLock { $0 } }

  /// The requests so far, which are then forgotten.
  @discardableResult
  package func takeRequests() -> [Request] {
    log.requests.withLock { requests in
      defer { requests = [] }
      return requests
    }
  }

  private static func serve(_ connection: Int32, number: Int, log: Log, respond: (Request) -> Reply) {
    defer { close(connection) }
    while let request = read(from: connection, number: number) {
      log.requests.withLock { $0.append(request) }
      switch respond(request) {
      case .send(let status, let headers, let body):
        write(head(status, headers, length: body.count) + body, to: connection)
      case .cut(let body):
        return write(head(200, [:], length: body.count) + body.prefix(body.count / 2), to: connection)
      case .stall:
        continue
      }
    }
  }

  private static func read(from connection: Int32, number: Int) -> Request? {
    var head: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 4096)
    while head.suffix(4) != [13, 10, 13, 10] {
      let count = recv(connection, &buffer, buffer.count, 0)
      guard count > 0 else { return nil }
      head += buffer[..<count]
    }
    let lines = String(decoding: head, as: UTF8.self).components(separatedBy: "\r\n")
    guard let target = lines[0].split(separator: " ").dropFirst().first.map(String.init),
      let url = URLComponents(string: target)
    else { return nil }
    let headers = lines.dropFirst().map { $0.components(separatedBy: ": ") }.map {
      ($0[0].lowercased(), $0.dropFirst().joined(separator: ": "))
    }
    return Request(
      target: target, path: url.path,
      query: Dictionary((url.queryItems ?? []).map { ($0.name, $0.value ?? "") }) { $1 },
      headers: Dictionary(headers) { $1 }, connection: number, time: .now)
  }

  private static func head(_ status: Int, _ headers: [String: String], length: Int) -> [UInt8] {
    let lines = ["HTTP/1.1 \(status) Status", "Content-Length: \(length)"] + headers.map { "\($0): \($1)" }
    return Array((lines.joined(separator: "\r\n") + "\r\n\r\n").utf8)
  }

  private static func write(_ bytes: [UInt8], to connection: Int32) {
    _ = send(connection, bytes, bytes.count, Int32(MSG_NOSIGNAL))
  }
}
