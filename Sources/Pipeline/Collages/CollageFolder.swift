import Books
import Collage
import Platform

/// The names of the pictures of one grouping in one folder.
struct CollageFolder {
  private static let ungroupedStem: String = "all.books"

  let path: String
  let grouping: Grouping

  /// `fantasy.png` for a tag, `genre.fantasy.png` for another grouping, and `fantasy.page-2.png` for a later page.
  /// Stems hold no dot, so a tag's name is never another picture's. With no group it is `all.books.png`.
  func path(group: String?, page: Int?, format: PictureFormat) -> String {
    let suffix = page.flatMap { $0 > 1 ? ".page-\($0)" : nil } ?? ""
    return Path.join(path, (group.map(stem) ?? Self.ungroupedStem) + suffix + (format == .png ? ".png" : ".jpg"))
  }

  /// Whether this is a picture of all the books, which stands in while there are no groups.
  static func isUngrouped(_ path: String) -> Bool { Path.name(of: path).hasPrefix(ungroupedStem + ".") }

  /// Records the `current` pictures as the catalog's, removes those that it made here and has outgrown, and returns
  /// their paths.
  func tidy(around current: Set<String>, catalog: String, existingGroups: () throws -> [String]) throws -> [String] {
    var record = WrittenFiles(collagesOf: catalog)
    defer {
      record.files = record.files.filter { Files.exists($0.key) }
      // A catalog in a read-only folder still gives collages. Without its record, a picture merely outlives its tag.
      try? record.save()
    }
    var earlier: [String] = []
    for picture in try Files.names(in: path).map({ Path.join(path, $0) }) where PictureFormat(ofPath: picture) != nil {
      guard let fingerprint = PictureStamp.fingerprint(ofFileAt: picture, in: grouping.rawValue) else { continue }
      if current.contains(picture) {
        record.files[Path.absolute(picture)] = fingerprint
      } else if record.files[Path.absolute(picture)] == fingerprint {
        earlier.append(picture)
      }
    }
    guard !earlier.isEmpty else { return [] }
    let stems = Set(try existingGroups().map(stem))
    let outgrown = earlier.filter { picture in
      if Self.isUngrouped(picture) { return current.contains { !Self.isUngrouped($0) } }
      // Which years exist depends on the filter, since they are years of publication where none of reading match.
      return grouping != .year && !stems.contains(groupStem(of: picture))
    }
    for picture in outgrown { try Files.remove(picture) }
    return outgrown
  }

  private func groupStem(of path: String) -> String {
    Path.name(of: path).utf8.split(separator: UInt8(ascii: ".")).prefix(grouping == .tag ? 1 : 2)
      .map { String(decoding: $0, as: UTF8.self) }.joined(separator: ".")
  }

  /// The catalog ignores case in names, so a new spelling keeps its file.
  private func stem(group: String) -> String {
    (grouping == .tag ? "" : grouping.rawValue + ".") + FileName.stem(for: group.caseFolded)
  }
}
