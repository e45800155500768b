import Foundation
import TestSupport
import XCTest

final class LayeringTests: XCTestCase {
  private let layers = [
    ["Platform"], ["Arguments", "CSV", "HTTP", "Imaging", "JSON", "SQLite", "Books"], ["Matching"],
    ["Catalog", "Collage", "Exporters", "Importers", "Providers", "Reconcile"], ["Pipeline"], ["Commands"],
    ["shelfie"],
  ]

  /// What each Swift file under `Sources` imports.
  private func imports() throws -> [(file: String, module: String, imported: String)] {
    let sources = Shelfie.project + "/Sources/"
    let files = try FileManager.default.subpathsOfDirectory(atPath: sources).filter { $0.hasSuffix(".swift") }
    XCTAssertGreaterThan(files.count, 100)
    return try files.flatMap { file in
      try String(contentsOfFile: sources + file, encoding: .utf8).utf8.prefix(2000).split(separator: 10)
        .filter { $0.starts(with: "import ".utf8) }.compactMap { String($0.dropFirst(7)) }
        .map { (file, String(file.prefix { $0 != "/" }), $0) }
    }
  }

  func testImportsPointOneWayAndOnlyTheCatalogAndCalibreSpeakSQL() throws {
    for (file, module, imported) in try imports() {
      let layer = try XCTUnwrap(layers.firstIndex { $0.contains(module) }, "\(module) has no layer")
      XCTAssertLessThan(layers.firstIndex { $0.contains(imported) } ?? -1, layer, "\(file) imports \(imported)")
      let speaksSQL = module == "Catalog" || file.hasPrefix("Importers/Calibre/")
      XCTAssert(imported != "SQLite" || speaksSQL, "\(file) imports SQLite")
      XCTAssertNotEqual(imported, "Foundation", "\(file): FoundationEssentials starts faster")
    }
  }

  /// SwiftPM lets a module import what its dependencies depend on, so the manifest could otherwise understate.
  func testEachModuleDeclaresExactlyWhatItImports() throws {
    let manifest = try String(contentsOfFile: Shelfie.project + "/Package.swift", encoding: .utf8)
    let ours = Set(try FileManager.default.contentsOfDirectory(atPath: Shelfie.project + "/Sources"))
    var declared: [String: Set<String>] = [:]
    for match in manifest.matches(of: /(?:module\(|name:)\s*"(\w+)",\s*(?:dependencies:\s*)?\[([^\]]*)\]/) {
      declared[String(match.1)] = Set(match.2.matches(of: /\w+/).map { String($0.0) })
    }
    for (module, lines) in Dictionary(grouping: try imports(), by: \.module) {
      XCTAssertEqual(declared[module] ?? [], ours.intersection(lines.map(\.imported)), module)
    }
  }
}
