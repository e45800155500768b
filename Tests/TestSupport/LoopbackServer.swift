import Foundation
import Synchronization

/// An HTTP/1.1 server on 127.0.0.1 that keeps connections open and records the requests that it gets.
///
/// It listens on a free port until it is stopped or released, and serves each connection on a thread of its own:
///
///     let server = try LoopbackServer { _ in .text("title\nEmma\n") }
///     try shelfie.run("import", server.url + "/club.csv")
///     XCTAssertEqual(server.requests.map(\.path), ["/club.csv"])
package final class LoopbackServer: Sendable {
  /// The requests so far. The threads hold this and not the server, so that the server can be released.
  private final class Log: Sendable {
    let requests: Mutex<[Request]> = Mutex([])
  }

  private static let endOfHead: [UInt8] = Array("\r\n\r\n".utf8)

  /// The server's address, such as `http://127.0.0.1:49152`.
  package let url: String
  private let listener: Int32
  private let log: Log = Log()

  package init(respond: @escaping @Sendable (Request) -> Reply) throws {
    let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
    let port = try Self.listenOnFreePort(listener)
    self.listener = listener
    url = "http://127.0.0.1:\(port)"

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

  /// Returns the requests so far, and forgets them.
  @discardableResult
  package func takeRequests() -> [Request] {
    log.requests.withLock { requests in
      defer { requests = [] }
      return requests
    }
  }

  /// Binds the socket to a port that the system chooses, and returns that port.
  private static func listenOnFreePort(_ listener: Int32) throws -> UInt16 {
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)

    let isListening = withUnsafeMutablePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { socketAddress in
        guard bind(listener, socketAddress, size) == 0, listen(listener, 64) == 0 else { return false }
        return getsockname(listener, socketAddress, &size) == 0
      }
    }
    guard isListening else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
    return UInt16(bigEndian: address.sin_port)
  }

  private static func serve(_ connection: Int32, number: Int, log: Log, respond: (Request) -> Reply) {
    defer { close(connection) }
    while let head = readHead(from: connection), let request = Request(head: head, connection: number) {
      log.requests.withLock { $0.append(request) }
      switch respond(request) {
      case .send(let status, let headers, let body):
        let replyHead = makeHead(status: status, headers: headers, bodyLength: body.count)
        write(replyHead + body, to: connection)
      case .cut(let body):
        let replyHead = makeHead(status: 200, headers: [:], bodyLength: body.count)
        write(replyHead + body.prefix(body.count / 2), to: connection)
        return
      case .stall:
        continue
      }
    }
  }

  /// The request line and headers of the next request, or nil if the client has hung up.
  private static func readHead(from connection: Int32) -> String? {
    var head: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 4096)
    while !head.suffix(endOfHead.count).elementsEqual(endOfHead) {
      let count = recv(connection, &buffer, buffer.count, 0)
      guard count > 0 else { return nil }
      head += buffer[..<count]
    }
    return String(decoding: head, as: UTF8.self)
  }

  private static func makeHead(status: Int, headers: [String: String], bodyLength: Int) -> [UInt8] {
    var lines = ["HTTP/1.1 \(status) Status", "Content-Length: \(bodyLength)"]
    for (name, value) in headers {
      lines.append("\(name): \(value)")
    }
    return Array(lines.joined(separator: "\r\n").utf8) + endOfHead
  }

  private static func write(_ bytes: [UInt8], to connection: Int32) {
    _ = send(connection, bytes, bytes.count, Int32(MSG_NOSIGNAL))
  }
}
