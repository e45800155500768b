import Books
import Collage
import Platform

/// The names of the pictures of one grouping in one folder.
struct CollageFolder {
  let path: String
  let grouping: Grouping

  /// `fantasy.png` for a tag, `genre.fantasy.png` for another grouping, and `fantasy.page-2.png` for a later page.
  /// Stems hold no dot, so a tag's name is never another picture's. With no group it is `all.books.png`.
  func path(group: String?, page: Int?, format: PictureFormat) -> String {
    let suffix = page.flatMap { $0 > 1 ? ".page-\($0)" : nil } ?? ""
    return Path.join(path, (group.map(stem) ?? "all.books") + suffix + (format == .png ? ".png" : ".jpg"))
  }

  /// Removes the pictures that were made here for groups that no longer exist, and returns their paths.
  func removeOrphans(sparing current: Set<String>, existingGroups: () throws -> [String]) throws -> [String] {
    let candidates = try Files.names(in: path).map { Path.join(path, $0) }.filter {
      !current.contains($0) && PictureFormat(ofPath: $0) != nil && Stamp.isFile(at: $0, of: grouping.rawValue)
    }
    guard !candidates.isEmpty else { return [] }
    let stems = Set(try existingGroups().map(stem))
    let orphans = candidates.filter {
      let parts = Path.name(of: $0).utf8.split(separator: UInt8(ascii: ".")).prefix(grouping == .tag ? 1 : 2)
      return !stems.contains(parts.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "."))
    }
    for orphan in orphans { try Files.remove(orphan) }
    return orphans
  }

  /// The catalog ignores case in names, so a new spelling keeps its file.
  private func stem(group: String) -> String {
    (grouping == .tag ? "" : grouping.rawValue + ".") + FileName.stem(for: group.caseFolded)
  }
}
