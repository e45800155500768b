import Foundation
import TestSupport
import XCTest

extension Shelfie {
  /// Every file under a folder, hidden ones too, by its path from there.
  func files(under path: String) throws -> [String: Data] {
    var files: [String: Data] = [:]
    for name in try FileManager.default.subpathsOfDirectory(atPath: folder.path(path)) {
      files[name] = FileManager.default.contents(atPath: folder.path(path) + "/" + name)
    }
    return files
  }

  /// The files under a folder that have this text in their bytes or their name, in any letter case.
  func files(under path: String, holding text: String) throws -> [String] {
    let wanted = Data(text.lowercased().utf8)
    return try files(under: path).filter { name, bytes in
      let lowered = Data(bytes.map { (65...90).contains($0) ? $0 + 32 : $0 })
      return name.lowercased().contains(text.lowercased()) || lowered.range(of: wanted) != nil
    }.keys.sorted()
  }

  /// The name of the page of the one book on a site whose title starts so.
  func page(of title: String, in site: String) throws -> String {
    let pages = try files(under: site + "/books", holding: "<h1 dir=\"auto\">" + title)
    XCTAssertEqual(pages.count, 1, title)
    return try XCTUnwrap(pages.first)
  }

  func privateTitles() throws -> [String] { try json("list", "--private")["books"].each("title").strings }
}
