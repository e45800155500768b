import Foundation
import TestSupport
import XCTest

/// Ways to look at the files that the program wrote. Paths start at the scratch folder, and a missing folder throws.
extension Shelfie {
  /// The sorted names in a folder, without the hidden ones.
  func names(in path: String) throws -> [String] {
    let names = try FileManager.default.contentsOfDirectory(atPath: folder.path(path))
    return names.filter { !$0.hasPrefix(".") }.sorted()
  }

  /// The contents of every file under a folder, hidden ones too, by its path from there.
  func files(under path: String) throws -> [String: Data] {
    let root = folder.path(path)
    var files: [String: Data] = [:]
    for name in try FileManager.default.subpathsOfDirectory(atPath: root) {
      files[name] = FileManager.default.contents(atPath: root + "/" + name)
    }
    return files
  }

  /// The sorted paths of the files under a folder that have this text in their bytes or their path, in any letter case.
  func files(under path: String, containing text: String) throws -> [String] {
    let wanted = text.lowercased()
    let matches = try files(under: path).filter { name, bytes in
      if name.lowercased().contains(wanted) { return true }
      return Data(bytes.map(Self.lowercased)).range(of: Data(wanted.utf8)) != nil
    }
    return matches.keys.sorted()
  }

  /// The file name of the page of the one book on a site whose title starts with `title`.
  func page(of title: String, in site: String) throws -> String {
    let pages = try files(under: site + "/books", containing: "<h1 dir=\"auto\">" + title)
    XCTAssertEqual(pages.count, 1, title)
    return try XCTUnwrap(pages.first)
  }

  /// The bytes of a book's cover file, or nil if it has none.
  func cover(of book: JSONDocument) throws -> [UInt8]? {
    guard let path = book["cover"].string else { return nil }
    return Array(try Data(contentsOf: URL(fileURLWithPath: path)))
  }

  private static func lowercased(_ byte: UInt8) -> UInt8 {
    guard (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(byte) else { return byte }
    return byte - UInt8(ascii: "A") + UInt8(ascii: "a")
  }
}
