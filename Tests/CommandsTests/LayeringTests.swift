import Foundation
import TestSupport
import XCTest

final class LayeringTests: XCTestCase {
  private let layers = [
    ["Platform"], ["Arguments", "CSV", "HTTP", "Imaging", "JSON", "SQLite", "Books"], ["Matching"],
    ["Catalog", "Collage", "Exporters", "Importers", "Providers", "Reconcile"], ["Pipeline"], ["Commands"],
    ["shelfie"],
  ]

  func testImportsPointOneWayAndOnlyTheCatalogSpeaksSQL() throws {
    let sources = Shelfie.project + "/Sources/"
    let files = try FileManager.default.subpathsOfDirectory(atPath: sources).filter { $0.hasSuffix(".swift") }
    XCTAssertGreaterThan(files.count, 100)
    for file in files {
      let module = String(file.prefix { $0 != "/" })
      let layer = try XCTUnwrap(layers.firstIndex { $0.contains(module) }, "\(module) has no layer")
      let lines = try String(contentsOfFile: sources + file, encoding: .utf8).utf8.prefix(2000).split(separator: 10)
      for imported in lines.filter({ $0.starts(with: "import ".utf8) }).compactMap({ String($0.dropFirst(7)) }) {
        XCTAssertLessThan(layers.firstIndex { $0.contains(imported) } ?? -1, layer, "\(file) imports \(imported)")
        XCTAssert(imported != "SQLite" || module == "Catalog", "\(file) imports SQLite")
        XCTAssertNotEqual(imported, "Foundation", "\(file): FoundationEssentials starts faster")
      }
    }
  }
}
