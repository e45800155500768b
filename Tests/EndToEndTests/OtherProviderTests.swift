import Foundation
import TestSupport
import XCTest

/// Translations on Open Library, and the providers that `--from` adds.
final class OtherProviderTests: XCTestCase {
  private typealias Entry = OpenLibraryStandIn.Entry

  private func library(_ entries: [Entry], server: OpenLibraryStandIn, withISBNs: Bool = true) throws -> Shelfie {
    let shelfie = try Shelfie()
    shelfie.environment.merge(server.environment) { _, serverValue in serverValue }
    for name in ["GOOGLE", "INVENTAIRE"] {
      shelfie.environment["SHELFIE_\(name)_URL"] = server.server.url
    }
    let rows = entries.map { entry in
      let isbn = withISBNs ? entry.isbn : ""
      return "\(entry.title),\(entry.author),\(isbn)\n"
    }
    try shelfie.run("import", "-", input: "title,author,isbn\n" + rows.joined())
    return shelfie
  }

  private func cover(ofBook id: Int, in shelfie: Shelfie) throws -> [UInt8]? {
    try shelfie.cover(of: shelfie.json("show", "\(id)"))
  }

  func testATranslationIsFoundWithItsOwnCover() throws {
    var entries = [
      Entry(1, title: "The Salt Road", author: "Ana Vega"), Entry(2, title: "Winter Letters", author: "Peter Whitlow"),
    ]
    entries[0].original = (title: "El camino de la sal", author: "Ana Vega")
    entries[0].workCover = 71
    entries[1].original = (title: "Зимние письма", author: "Пётр Белов")
    entries[1].workCover = 72
    let server = try OpenLibraryStandIn(entries)
    let shelfie = try library(entries, server: server, withISBNs: false)
    XCTAssertEqual(try shelfie.json("enrich")["found"].int, 2)
    XCTAssertEqual(try [1, 2].map { try cover(ofBook: $0, in: shelfie) }, [1, 2].map(OpenLibraryStandIn.cover))
    XCTAssertEqual(try shelfie.json("show", "2")["title"].string, "Winter Letters")
  }

  func testAGuideOrAnOmnibusIsNoTranslation() throws {
    var entries = [
      Entry(1, title: "The Salt Road", author: "Ana Vega"), Entry(2, title: "Winter Letters", author: "Ana Vega"),
    ]
    entries[0].original = ("The Salt Road: A Study Guide", "Ana Vega")
    entries[1].original = ("Winter Letters / Summer Tides", "Ana Vega")
    let server = try OpenLibraryStandIn(entries)
    XCTAssertEqual(try library(entries, server: server, withISBNs: false).json("enrich")["found"].int, 0)
  }

  func testAnISBNThatOneServiceDoubtsGivesNoCoverFromAnother() throws {
    let server = try OpenLibraryStandIn([Entry(1, title: "Other Cookery", author: "Bo Dee")])
    server.contents.intercept = { request in
      let thumbnail = #"{"thumbnail_url":"http://books.google.com/books/content?id=1&img=1"}"#
      if request.path == "/books" { return .text(#"x({"\#(request.query["bibkeys"] ?? "")":\#(thumbnail)});"#) }
      return request.path == "/books/content" ? .ok(OpenLibraryStandIn.cover(0x555555)) : nil
    }
    let shelfie = try library([Entry(1, title: "The Salt Road", author: "Ana Vega")], server: server)
    let report = try shelfie.json("enrich", "--from", "openlibrary,google")
    XCTAssertEqual(report["unsure"].array.count, 1)
    XCTAssertNil(try cover(ofBook: 1, in: shelfie))
  }

  func testASubjectIsAskedForInTheSpellingWithMoreWorks() throws {
    var entries = (1...5).map { Entry($0) }
    for (index, subject) in ["Self-help", "Self-help", "Self help", "Science fiction", "Science fiction"].enumerated() {
      entries[index].subjects = [subject]
    }
    let server = try OpenLibraryStandIn(entries)
    let shelfie = try library([], server: server)
    for tag in ["self-help", "self help", "science-fiction"] {
      try shelfie.run("tag", "add", tag, "--fetch")
      XCTAssertEqual(try shelfie.json("list", "--tag", tag)["books"].array.count, 2, tag)
    }
  }

  func testLaterProvidersAreAskedOnlyWhenNamedAndOnlyForWhatIsLacking() throws {
    let entries = (1...4).map { Entry($0) }
    let server = try OpenLibraryStandIn([entries[0]])
    let pale = OpenLibraryStandIn.cover(0)
    server.contents.intercept = { request in
      switch request.path {
      case "/api/entities":
        let edition: [String: Any] = [
          "claims": ["wdt:P1476": [entries[1].title]], "image": ["url": "/img/entities/abc"],
        ]
        return .json(["entities": request.query["uris"] == "isbn:" + entries[1].isbn ? ["inv:1": edition] : [:]])
      case "/img/entities/abc": return .ok(OpenLibraryStandIn.cover(22))
      case "/books":
        let members = request.query["bibkeys", default: ""].split(separator: ",").map { key in
          #""\#(key)":{"thumbnail_url":"http://books.google.com/books/content?id=\#(key.suffix(2))&img=1&zoom=5&edge=curl"}"#
        }
        return .text("x({\(members.joined(separator: ","))});")
      case "/books/content":
        guard request.query["zoom"] == "1", request.query["edge"] == nil else { return .text("", status: 404) }
        return .ok(request.query["id"] == String(entries[2].isbn.suffix(2)) ? OpenLibraryStandIn.cover(0x555555) : pale)
      default: return nil
      }
    }
    let shelfie = try library(entries, server: server)
    /// How many requests Inventaire and Google got since the last call.
    func asked() -> [Int] {
      let paths = server.server.takeRequests().map(\.path)
      let inventaireCount = paths.count { $0 == "/api/entities" }
      let googleCount = paths.count { $0 == "/books" }
      return [inventaireCount, googleCount]
    }
    try shelfie.run("enrich")
    XCTAssertEqual(asked(), [0, 0])
    try shelfie.run("enrich", "--from", "openlibrary,inventaire,google")
    XCTAssertEqual(asked(), [3, 1])
    XCTAssertEqual(
      try (2...4).map { try cover(ofBook: $0, in: shelfie) },
      [OpenLibraryStandIn.cover(22), OpenLibraryStandIn.cover(0x555555), nil])
    XCTAssert(try shelfie.run("explain", "2").output.contains("Inventaire"))
    try shelfie.run("enrich", "--from", "openlibrary,inventaire,google")
    XCTAssertEqual(server.server.takeRequests().count, 0)
  }

  func testGooglesKeyIsSecretAndASpentQuotaIsNotRememberedAsAMiss() throws {
    let entries = (1...3).map { Entry($0) }
    let server = try OpenLibraryStandIn()
    server.contents.intercept = { $0.path == "/books" ? .text("x({});") : .text("{}", status: 429) }
    let shelfie = try library(entries, server: server)
    shelfie.environment["SHELFIE_GOOGLE_KEY"] = "sesame"
    let refused = try shelfie.run("enrich", "--from", "google", "--json", status: 3)
    XCTAssert(refused.output.contains("quota is spent"), refused.output)
    XCTAssertFalse((refused.output + refused.errors).contains("sesame"), refused.output)
    XCTAssertEqual(server.server.takeRequests().count { $0.query["key"] == "sesame" }, 1)

    server.contents.intercept = { _ in
      let volume: [String: Any] = [
        "title": entries[0].title, "authors": [entries[0].author], "description": "<p>Wet &amp; cold.</p>",
        "industryIdentifiers": [["identifier": entries[0].isbn]],
      ]
      return .json(["totalItems": 1, "items": [["volumeInfo": volume]]] as [String: Any])
    }
    try shelfie.run("enrich", "--from", "google")
    XCTAssertEqual(try (1...2).map { try shelfie.json("show", "\($0)")["description"].string }, ["Wet & cold.", nil])
    XCTAssertEqual(try shelfie.files(under: ".", containing: "Wet & cold."), ["catalog.db"])
    XCTAssertEqual(try shelfie.files(under: ".", containing: "sesame"), [])
  }
}
