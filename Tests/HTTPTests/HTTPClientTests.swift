import HTTP
import TestSupport
import XCTest

final class HTTPClientTests: XCTestCase {
  private func client(trusting server: LoopbackServer?, _ adjust: (inout HTTPClient.Settings) -> Void = { _ in }) throws
    -> HTTPClient
  {
    var settings = HTTPClient.Settings(userAgent: "tester/1")
    if let server {
      settings.trusted = [try XCTUnwrap(WebAddress(server.url)).origin]
    }
    adjust(&settings)
    return HTTPClient(settings)
  }

  private func get(_ url: String, with client: HTTPClient, limit: Int = 1000) throws -> (
    reply: HTTPClient.Reply, body: String
  ) {
    var body: [UInt8] = []
    let reply = try client.get(XCTUnwrap(WebAddress(url)), limits: .init(bytes: limit, time: .seconds(30))) {
      body += $0
    }
    return (reply, String(decoding: body, as: UTF8.self))
  }

  private func cause(_ url: String, with client: HTTPClient) -> HTTPError.Cause? {
    do {
      _ = try get(url, with: client)
      return nil
    } catch {
      return (error as? HTTPError)?.cause
    }
  }

  func testFollowsRedirectsOverOneConnection() throws {
    let server = try LoopbackServer { request in
      guard request.path == "/a" else { return .text("hello") }
      return .send(status: 301, headers: ["Location": "b"], body: [65])
    }
    let client = try client(trusting: server)
    XCTAssertEqual(try get(server.url + "/a", with: client).body, "hello")
    XCTAssertEqual(try get(server.url + "/c", with: client).body, "hello")
    XCTAssertEqual(server.requests.map(\.path), ["/a", "/b", "/c"])
    XCTAssertEqual(server.requests.map(\.connection), [1, 1, 1])
    XCTAssertEqual(server.requests.last?.headers["user-agent"], "tester/1")
  }

  func testARedirectToAKnownDomainGoesThroughTheProxyWithoutBeingResolved() throws {
    let cover = "http://ia800.archive.invalid/cover.jpg"
    let proxy = try LoopbackServer { $0.target == cover ? .text("picture") : .text("", status: 502) }
    let server = try LoopbackServer { _ in .redirect(to: cover) }
    let client = try client(trusting: server) { settings in
      settings.environment = ["http_proxy": proxy.url, "no_proxy": "127.0.0.1"]
      settings.publicDomains = ["archive.invalid"]
    }
    XCTAssertEqual(try get(server.url + "/b/id/1-L.jpg", with: client).body, "picture")
  }

  func testAnErrorPageIsNotTakenForTheBody() throws {
    let server = try LoopbackServer { _ in .send(status: 429, headers: ["Retry-After": "7"], body: [65]) }
    let (reply, body) = try get(server.url, with: client(trusting: server))
    XCTAssertEqual(reply.status, 429)
    XCTAssertEqual(reply.retryAfter, .seconds(7))
    XCTAssertEqual(body, "")
  }

  func testEachFaultHasItsOwnCause() throws {
    let server = try LoopbackServer { request in
      switch request.path {
      case "/cut": .cut(Array("0123456789".utf8))
      case "/stall": .stall
      case "/large": .ok([UInt8](repeating: 0, count: 1001))
      case "/loop": .redirect(to: "/loop")
      case "/file": .redirect(to: "file:///nowhere")
      default: .redirect(to: request.path + "x")
      }
    }
    let client = try client(trusting: server)
    guard case .broken = cause(server.url + "/cut", with: client) else { return XCTFail("a cut body passed") }
    XCTAssertEqual(cause(server.url + "/large", with: client), .tooLarge(limit: 1000))
    XCTAssertEqual(cause(server.url + "/loop", with: client), .redirectLoop)
    XCTAssertEqual(cause(server.url + "/endless", with: client), .redirectLoop)
    XCTAssertEqual(cause(server.url + "/file", with: client), .redirectOutsideWeb)
    let impatient = try self.client(trusting: server) { $0.stallTime = .milliseconds(50) }
    XCTAssertEqual(cause(server.url + "/stall", with: impatient), .timedOut)
    let cancelled = try self.client(trusting: server) { $0.isCancelled = { true } }
    XCTAssertEqual(cause(server.url + "/stall", with: cancelled), .cancelled)
    server.stop()
    guard case .unreachable = cause(server.url, with: try self.client(trusting: server)) else {
      return XCTFail("a closed port was reached")
    }
  }

  func testAnUntrustedLoopbackServerIsNeverContacted() throws {
    let hidden = try LoopbackServer { _ in .text("secret") }
    let trusted = try LoopbackServer { [url = hidden.url] _ in .redirect(to: url) }
    let client = try client(trusting: trusted)
    for url in [hidden.url, trusted.url, hidden.url.replacingOccurrences(of: "127.0.0.1", with: "localhost")] {
      guard case .privateAddress = cause(url, with: client) else { return XCTFail("\(url) was not refused") }
    }
    XCTAssertEqual(hidden.requests.count, 0)
  }
}
