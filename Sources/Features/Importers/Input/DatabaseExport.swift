import Books
import Platform

/// Recognizes Hardcover's export of everything, whose files are the tables of a database.
///
/// Its `books.json` has neither the reader's statuses nor their ratings, so no file of it is a list of books. Only its
/// manifest is offered for import, and is refused with advice.
package enum DatabaseExport {
  package static let manifestName: String = "manifest.json"

  static let refusal: Refusal = Refusal(
    "this is Hardcover's export of everything, which keeps your statuses and ratings apart from the books; "
      + "import Hardcover's CSV export instead")

  private static let searchedBytes: Int = 4096

  package static func isManifest(at path: String) -> Bool {
    guard let start = Files.readEnds(of: path, count: searchedBytes)?.start else { return false }
    return isManifest(start)
  }

  static func isManifest(_ member: ZipArchive.Member) -> Bool {
    guard Path.name(of: member.name) == manifestName else { return false }
    guard let bytes = try? member.bytes(limit: Limits.cellBytes) else { return false }
    return isManifest(bytes)
  }

  static func isManifest(_ head: [UInt8]) -> Bool {
    let text = String(decoding: head.prefix(searchedBytes), as: UTF8.self).stripped
    return text.hasPrefix("{") && text.includes("\"hardcover-everything\"")
  }
}
