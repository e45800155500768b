import HTTP
import Synchronization
import TestSupport
import XCTest

@testable import Providers

final class FetcherTests: XCTestCase {
  private struct Client {
    var fetcher: Fetcher
    let site: OpenLibrary

    init(_ environment: [String: String]) throws {
      var settings = try NetworkSettings(environment: environment, version: "1.2")
      site = try OpenLibrary(&settings) { _ in OpenLibrary.Contents() }
      fetcher = Fetcher(settings)
    }
  }

  private func client(for server: LoopbackServer, _ more: [String: String] = ["SHELFIE_LOCAL_SPEEDUP": "200"]) throws
    -> Client
  {
    let addresses = ["SHELFIE_OPENLIBRARY_URL": server.url, "SHELFIE_COVERS_URL": server.url]
    return try Client(addresses.merging(more) { _, new in new })
  }

  /// Gives these replies in turn, and the last one from then on.
  private func server(_ replies: [LoopbackServer.Reply]) throws -> LoopbackServer {
    let count = Atomic(0)
    return try LoopbackServer { _ in
      let earlierRequests = count.add(1, ordering: .relaxed).oldValue
      return replies[min(earlierRequests, replies.count - 1)]
    }
  }

  private func get(_ client: Client, within allowance: Allowance? = nil) -> Result<[UInt8], FetchError> {
    Result { () throws(FetchError) in
      try client.fetcher.body(of: client.site.server, within: allowance ?? client.site.allowance)
    }
  }

  func testTheRateDependsOnGivingAContact() throws {
    for (contact, least) in [("", Duration.seconds(1)), ("ann@books.example", .seconds(1) / 3)] {
      let server = try server([.text("{}")])
      let client = try client(for: server, ["SHELFIE_CONTACT": contact])
      let start = ContinuousClock.now
      for _ in 0..<2 {
        _ = try get(client).get()
      }
      XCTAssertGreaterThanOrEqual(start.duration(to: server.requests[1].time), least)

      let comment = contact.isEmpty ? "personal book catalog" : contact
      XCTAssertEqual(server.requests[0].headers["user-agent"], "shelfie/1.2 (\(comment))")
    }
  }

  func testABucketAllowsItsBurstAndThenItsRate() {
    var pace = Pace(interval: .seconds(1), burst: 3)
    let start = ContinuousClock.now
    XCTAssertEqual((0..<4).map { _ in pace.admit(at: start) }, [nil, nil, nil, .seconds(1)])
    XCTAssertEqual((0..<2).map { _ in pace.admit(at: start + .seconds(1)) }, [nil, .seconds(1)])
    pace.hold(until: start + .seconds(60))
    XCTAssertEqual(pace.admit(at: start + .seconds(50)), .seconds(10))
    XCTAssertEqual((0..<2).map { _ in pace.admit(at: start + .seconds(60)) }, [nil, .seconds(1)])
  }

  func testTemporaryFaultsAreRetriedAfterGrowingWaits() throws {
    let faults: [LoopbackServer.Reply] = [
      .text("{}", status: 429), .text("", status: 403), .text("<html>", status: 500), .cut([1, 2]),
    ]
    for fault in faults {
      let server = try server([fault, fault, fault, .ok([7])])
      XCTAssertEqual(get(try client(for: server)), .success([7]))
      let times = server.requests.map(\.time)
      for (index, wait) in [10, 20, 40].enumerated() {
        XCTAssertGreaterThanOrEqual(times[index].duration(to: times[index + 1]), .milliseconds(wait))
      }
    }
  }

  func testAServerThatKeepsFailingIsLeftAlone() throws {
    for (status, requests) in [(429, 5), (403, 5), (502, 8), (404, 20)] {
      let server = try server([.text("", status: status)])
      let client = try client(for: server)
      for _ in 0..<20 {
        XCTAssertThrowsError(try get(client).get()) { XCTAssertEqual(($0 as? FetchError)?.status, status) }
      }
      XCTAssertEqual(server.requests.count, requests, "\(status)")
    }
  }

  func testALongRetryAfterEndsTheJobRatherThanHangingIt() throws {
    let server = try server([.send(status: 503, headers: ["Retry-After": "3600"], body: []), .ok([7])])
    let client = try client(for: server)
    for _ in 0..<2 {
      XCTAssertEqual(get(client), .failure(.status(503, from: client.site.server)))
    }
    XCTAssertEqual(server.requests.count, 1)
  }

  func testAStallIsRetriedOnce() throws {
    let server = try server([.stall, .ok([7])])
    var client = try client(for: server)
    var settings = client.fetcher.settings
    settings.http.stallTime = .milliseconds(900)
    client.fetcher = Fetcher(settings)
    XCTAssertEqual(get(client), .success([7]))
  }

  func testOtherHostsAreNotAskedAgainAfterARefusal() throws {
    let server = try server([.text("", status: 403), .ok([7])])
    let client = try client(for: server)
    XCTAssertEqual(get(client, within: .other), .failure(.status(403, from: client.site.server)))
  }

  func testBadSettingsAreNamed() {
    let badSettings = ["SHELFIE_COVERS_URL": "covers", "SHELFIE_CONTACT": "a\r\nb: c", "SHELFIE_LOCAL_SPEEDUP": "0"]
    for (name, value) in badSettings {
      XCTAssertThrowsError(try Client([name: value])) { error in
        XCTAssert(error is NetworkSettings.BadVariable)
        XCTAssert("\(error)".hasPrefix(name))
      }
    }
  }
}
