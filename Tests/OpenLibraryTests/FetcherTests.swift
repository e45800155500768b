import HTTP
import OpenLibrary
import Synchronization
import TestSupport
import XCTest

final class FetcherTests: XCTestCase {
  private func fetcher(for server: LoopbackServer, _ more: [String: String] = ["SHELFIE_LOCAL_SPEEDUP": "200"]) throws
    -> Fetcher
  {
    let servers = ["SHELFIE_OPENLIBRARY_URL": server.url, "SHELFIE_COVERS_URL": server.url]
    return Fetcher(try NetworkSettings(environment: servers.merging(more) { $1 }, version: "1.2"))
  }

  /// Gives these replies in turn, and the last one from then on.
  private func server(_ replies: [LoopbackServer.Reply]) throws -> LoopbackServer {
    let count = Atomic(0)
    return try LoopbackServer { _ in replies[min(count.add(1, ordering: .relaxed).oldValue, replies.count - 1)] }
  }

  private func get(_ fetcher: Fetcher, from service: Fetcher.Service = .api) -> Result<[UInt8], FetchError> {
    Result { () throws(FetchError) in try fetcher.body(of: fetcher.settings.server, from: service) }
  }

  func testTheRateDependsOnGivingAContact() throws {
    for (contact, least) in [("", Duration.seconds(1)), ("ann@books.example", .seconds(1) / 3)] {
      let server = try server([.text("{}")])
      let fetcher = try fetcher(for: server, ["SHELFIE_CONTACT": contact])
      let start = ContinuousClock.now
      for _ in 0..<2 { _ = try get(fetcher).get() }
      XCTAssertGreaterThanOrEqual(start.duration(to: server.requests[1].time), least)
      XCTAssertEqual(
        server.requests[0].headers["user-agent"], "shelfie/1.2 (\(contact.isEmpty ? "personal book catalog" : contact))"
      )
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

  func testPassingFaultsAreRetriedAfterGrowingWaits() throws {
    for fault in [
      .text("{}", status: 429), .text("", status: 403), .text("<html>", status: 500), LoopbackServer.Reply.cut([1, 2]),
    ] {
      let server = try server([fault, fault, fault, .ok([7])])
      XCTAssertEqual(get(try fetcher(for: server)), .success([7]))
      let times = server.requests.map(\.time)
      for (index, wait) in [10, 20, 40].enumerated() {
        XCTAssertGreaterThanOrEqual(times[index].duration(to: times[index + 1]), .milliseconds(wait))
      }
    }
  }

  func testAServerThatKeepsFailingIsLeftAlone() throws {
    for (status, requests) in [(429, 5), (403, 5), (502, 8), (404, 20)] {
      let server = try server([.text("", status: status)])
      let fetcher = try fetcher(for: server)
      for _ in 0..<20 { XCTAssertEqual(get(fetcher), .failure(.status(status, from: fetcher.settings.server))) }
      XCTAssertEqual(server.requests.count, requests, "\(status)")
    }
  }

  func testALongRetryAfterEndsTheJobRatherThanHangingIt() throws {
    let server = try server([.send(status: 503, headers: ["Retry-After": "3600"], body: []), .ok([7])])
    let fetcher = try fetcher(for: server)
    for _ in 0..<2 { XCTAssertThrowsError(try get(fetcher).get()) }
    XCTAssertEqual(server.requests.count, 1)
  }

  func testAStallIsRetriedOnce() throws {
    let server = try server([.stall, .ok([7])])
    var settings = try fetcher(for: server).settings
    settings.http.stallTime = .milliseconds(900)
    XCTAssertEqual(get(Fetcher(settings)), .success([7]))
  }

  func testOtherHostsAreNotPressedAfterARefusal() throws {
    let server = try server([.text("", status: 403), .ok([7])])
    XCTAssertThrowsError(try get(fetcher(for: server), from: .other).get())
  }

  func testBadSettingsAreNamed() {
    for (name, value) in ["SHELFIE_COVERS_URL": "covers", "SHELFIE_CONTACT": "a\r\nb: c", "SHELFIE_LOCAL_SPEEDUP": "0"]
    {
      XCTAssertThrowsError(try NetworkSettings(environment: [name: value], version: "1")) {
        XCTAssert("\($0)".hasPrefix(name))
      }
    }
  }
}
