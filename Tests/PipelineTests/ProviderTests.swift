import Books
import HTTP
import Reconcile
import Synchronization
import TestSupport
import XCTest

@testable import Pipeline

final class ProviderTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  private func enrich(_ device: Device, at site: OpenLibraryStandIn, withCards: Bool = true) throws -> EnrichReport {
    var network = try Network(environment: site.environment, version: "1")
    if withCards {
      let server = try XCTUnwrap(WebAddress(site.server.url))
      network.providers.append(CardIndexProvider(server: server))
    }
    let job = EnrichJob(books: try device.library.books().map(\.id))
    return try EnrichStage(device.library).run(job, over: network)
  }

  /// The provider that each of the book's looked-up fields came from.
  private func providerNames(of title: String, in device: Device) throws -> [Field: String] {
    var names: [Field: String] = [:]
    for origin in try Explainer(device.library).explanation(ofBookNamed: title).origins {
      guard case .lookup(_, let providerName) = origin.reason else { continue }
      names[origin.field] = providerName
    }
    return names
  }

  func testASecondProviderFillsWhatTheFirstLeftAndIsJudgedRetriedAndRememberedAlike() throws {
    var entries = [Entry(1, title: "Salt", author: "Ann Lee"), Entry(2, title: "Ember", author: "Ann Lee")]
    entries[1].description = nil
    let site = try OpenLibraryStandIn(entries)
    let device = try Device()

    let cards = """
      Ember: A Study Guide|Ann Lee|Notes.
      Ember|A. Lee|Fire.|\(site.server.url)/archive/8.jpg
      Tides|Ann Lee|Water.|\(site.server.url)/archive/9.jpg
      Herons, Vol. 2|Ann Lee|Birds.
      """
    let requestCount = Atomic(0)
    site.contents.intercept = { request in
      guard request.path == "/cards" else { return nil }
      let isFirstRequest = requestCount.add(1, ordering: .relaxed).oldValue == 0
      return isFirstRequest ? .text("Busy", status: 503) : .text(cards)
    }

    try device.load("title,author\nSalt,Ann Lee\nEmber,Ann Lee\nTides,Ann Lee\nHerons,Ann Lee\n")
    let report = try enrich(device, at: site)
    XCTAssertEqual([report.found, report.synopses, report.covers, report.failed.count], [3, 3, 3, 0])
    XCTAssertEqual(report.unsure.map { [$0.title, $0.provider] }, [["Herons", "Card Index"]])
    XCTAssertEqual(
      try ["Salt", "Ember", "Tides"].map { try device.book($0).description }, ["Synopsis 1.", "Fire.", "Water."])
    XCTAssertEqual(
      try providerNames(of: "Ember", in: device),
      [.description: "Card Index", .coverFile: "Open Library", .year: "Open Library", .averageRating: "Open Library"])
    XCTAssertEqual(try providerNames(of: "Tides", in: device), [.description: "Card Index", .coverFile: "Card Index"])
    let requests = site.server.takeRequests().filter { $0.path == "/cards" }
    XCTAssertEqual(Set(requests.map { $0.query["title"] }), ["Ember", "Tides", "Herons"])

    // A second run is served from the remembered answers.
    XCTAssertEqual(try enrich(device, at: site).found, 0)
    XCTAssertEqual(site.server.requests.map(\.target), [])
    XCTAssertEqual(try device.tablesUnlikeRebuild(), [])
  }

  func testACoverFromTheBooksOwnURLIsCreditedToItsHost() throws {
    let site = try OpenLibraryStandIn([Entry(1, title: "Salt", author: "Ann Lee")])
    let device = try Device()
    try device.load("title,author,cover\nSalt,Ann Lee,\(site.server.url)/archive/7.jpg\n")
    XCTAssertEqual(try enrich(device, at: site).found, 1)
    let names = try providerNames(of: "Salt", in: device)
    XCTAssertEqual([names[.coverFile], names[.description]], ["127.0.0.1", "Open Library"])
  }

  func testAnswersThatVersion1RememberedAreUsed() throws {
    let quill = #""contributors":[{"openLibraryID":"OL1A","name":"Mara Quill"}]"#
    let rows: [(question: String, answer: String?)] = [
      ("isbn:9780306406157", #"[{"subjects":[],"title":"Salt Road","id":"OL1M",\#(quill),"work":"OL9W"}]"#),
      ("OL9W", #"[{"subjects":[],"movedTo":"OL1W","contributors":[],"id":"OL9W"}]"#),
      ("OL1W", #"[{"description":"Salt.","title":"Salt Road","id":"OL1W",\#(quill),"subjects":["Sea"]}]"#),
      ("goodreads:12", nil),
      (
        "title:ember & ash\tbrandt",
        #"[{"year":1990,"description":"Fire.","title":"Ember and Ash","subjects":[],"id":"OL2W","#
          + #""contributors":[{"name":"Ivo Brandt","openLibraryID":"OL2A"}]}]"#
      ),
    ]
    let site = try OpenLibraryStandIn()
    let device = try Device()
    try device.load(
      """
      title,author,isbn,goodreads id
      Salt Road,Mara Quill,9780306406157,
      Ember&Ash - A History,"Brandt, Ivo, Jr.",,12
      """)
    try device.library.catalog.remember(rows, at: time(nil))
    XCTAssertEqual(try enrich(device, at: site, withCards: false).synopses, 2)
    XCTAssertEqual(try device.library.books().map(\.description), ["Fire.", "Salt."])
    XCTAssertEqual(site.server.requests.map(\.target), [])
  }

  func testLookupsAreStoredAsVersion1StoredThem() throws {
    let stored = #"{"lookup":{"found":{"contributors":[],"identifiers":[],"subjects":[]}}}"#
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    XCTAssertEqual(String(decoding: try encoder.encode(Change.lookup(found: Lookup())), as: UTF8.self), stored)
    XCTAssertEqual(try JSONDecoder().decode(Change.self, from: Data(stored.utf8)), .lookup(found: Lookup()))
    XCTAssertEqual(Lookup().providerName, "Open Library")
  }
}
