import Books
import Collage
import Platform

/// The names of the pictures of one grouping in a folder.
struct CollageNames {
  private static let ungroupedStem: String = "all.books"

  let grouping: Grouping

  /// What a folder's manifest calls these pictures.
  var job: String { "\(grouping.rawValue)-collage" }

  /// `fantasy.png` for a tag, `genre.fantasy.png` for another grouping, and `fantasy.page-2.png` for a later page.
  /// Stems hold no dot, so a tag's name is never another picture's. With no group it is `all.books.png`.
  func name(group: String?, page: Int?, format: PictureFormat) -> String {
    stem(group: group) + Self.ending(page: page, format: format)
  }

  /// The catalog ignores case in names, so a new spelling keeps its file.
  func stem(group: String?) -> String {
    guard let group else { return Self.ungroupedStem }
    return (grouping == .tag ? "" : grouping.rawValue + ".") + FileName.stem(for: group.caseFolded)
  }

  static func ending(page: Int?, format: PictureFormat) -> String {
    let suffix = page.flatMap { $0 > 1 ? ".page-\($0)" : nil } ?? ""
    return suffix + (format == .png ? ".png" : ".jpg")
  }

  /// A picture's name as its `stem` and its `ending`.
  func parts(of name: String) -> (stem: String, ending: String) {
    let stemParts = grouping == .tag && !Self.isUngrouped(name) ? 1 : 2
    let stem = name.pieces(between: ".").prefix(stemParts).joined(separator: ".")
    return (stem, String(decoding: name.utf8.dropFirst(stem.utf8.count), as: UTF8.self))
  }

  /// Whether this is a picture of all the books, which stands in while there are no groups.
  static func isUngrouped(_ path: String) -> Bool { Path.name(of: path).hasPrefix(ungroupedStem + ".") }
}
