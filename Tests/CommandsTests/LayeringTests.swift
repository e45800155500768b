import Foundation
import TestSupport
import XCTest

/// Checks which modules import which.
final class LayeringTests: XCTestCase {
  /// A module may import only from the layers before its own.
  private let layers = [
    ["Platform"],
    ["Arguments", "CSV", "HTTP", "Imaging", "JSON", "SQLite", "Books"],
    ["Matching", "YAML"],
    ["Catalog", "Collage", "Exporters", "Importers", "Providers", "Reconcile"],
    ["Pipeline"],
    ["Commands"],
    ["shelfie"],
  ]

  private let sources = Shelfie.project + "/Sources/"

  /// One `import` line of a source file.
  private struct Import {
    /// Such as `Model/Books/ISBN.swift`.
    let file: String
    let imported: String

    var module: String { file.components(separatedBy: "/")[1] }
  }

  private func imports() throws -> [Import] {
    let files = try FileManager.default.subpathsOfDirectory(atPath: sources).filter { $0.hasSuffix(".swift") }
    XCTAssertGreaterThan(files.count, 100)
    var found: [Import] = []
    for file in files {
      let text = try String(contentsOfFile: sources + file, encoding: .utf8)
      for line in text.prefix(2000).split(separator: "\n") where line.hasPrefix("import ") {
        found.append(Import(file: file, imported: String(line.trimmingPrefix("import "))))
      }
    }
    XCTAssertGreaterThan(found.count, 100)
    return found
  }

  private func names(in folder: String) throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: sources + folder)
  }

  func testImportsPointOneWay() throws {
    for line in try imports() {
      let layer = try XCTUnwrap(layers.firstIndex { $0.contains(line.module) }, "\(line.module) has no layer")
      let higherModules = layers[layer...].joined()
      XCTAssertFalse(higherModules.contains(line.imported), "\(line.file) imports \(line.imported)")
      XCTAssertNotEqual(line.imported, "Foundation", "\(line.file): FoundationEssentials starts faster")
    }
  }

  func testOnlyTheCatalogAndTheReadersOfDatabasesImportSQLite() throws {
    let files = try imports().filter { $0.imported == "SQLite" }.map(\.file)
    XCTAssertGreaterThan(files.count, 10)
    for file in files {
      let folders = ["Catalog/", "Importers/Calibre/", "Importers/Databases/", "Importers/Devices/"]
      XCTAssert(folders.contains { file.hasPrefix("Features/" + $0) }, file)
    }
  }

  func testTheImportStageDoesNotImportCollage() throws {
    let lines = try imports().filter { $0.file.hasPrefix("App/Pipeline/Import/") }
    XCTAssertGreaterThan(lines.count, 10)
    XCTAssertEqual(lines.filter { $0.imported == "Collage" }.map(\.file), [])
  }

  /// SwiftPM lets a module import what its dependencies depend on, so the manifest could otherwise understate.
  func testEachModuleDeclaresExactlyWhatItImports() throws {
    let manifest = try String(contentsOfFile: Shelfie.project + "/Package.swift", encoding: .utf8)
    let ourModules = Set(try names(in: "").flatMap { [$0] + (try names(in: $0)) })
    let declaration = /(?:module\(|name:)\s*"(?<module>\w+)",\s*(?:dependencies|imports):\s*\[(?<list>[^\]]*)\]/
    var declared: [String: Set<String>] = [:]
    for match in manifest.matches(of: declaration) {
      declared[String(match.module)] = Set(match.list.matches(of: /\w+/).map { String($0.output) })
    }
    for (module, lines) in Dictionary(grouping: try imports(), by: \.module) {
      XCTAssertEqual(declared[module] ?? [], ourModules.intersection(lines.map(\.imported)), module)
    }
  }
}
