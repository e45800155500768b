import Books
import Collage
import Platform

/// The file names of one grouping's collages in a folder.
///
/// A name is a stem and an ending. It is `fantasy.png` for a tag, `genre.fantasy.png` for another grouping, and
/// `fantasy.page-2.png` for a later page. With no group it is `all.books.png`. A group's own part of the stem holds no
/// dot, so a tag's picture never has the name of another.
struct CollageNames {
  private static let ungroupedStem: String = "all.books"

  let grouping: Grouping

  /// What a folder's manifest calls these pictures.
  var job: String { "\(grouping.rawValue)-collage" }

  func name(group: String?, page: Int?, format: PictureFormat) -> String {
    stem(group: group) + Self.ending(page: page, format: format)
  }

  /// The stem ignores case, as the catalog does, so a group that is spelled anew keeps its file.
  func stem(group: String?) -> String {
    guard let group else { return Self.ungroupedStem }

    let groupStem = FileName.stem(for: group.caseFolded)
    if grouping == .tag { return groupStem }
    return grouping.rawValue + "." + groupStem
  }

  static func ending(page: Int?, format: PictureFormat) -> String {
    let fileExtension = "." + format.fileExtension
    guard let page, page > 1 else { return fileExtension }
    return ".page-\(page)" + fileExtension
  }

  /// Divides a picture's name into its stem and its ending.
  func parts(of name: String) -> (stem: String, ending: String) {
    let isTagsPicture = grouping == .tag && !Self.isUngrouped(name)
    let stemPieceCount = isTagsPicture ? 1 : 2

    let stem = name.pieces(between: ".").prefix(stemPieceCount).joined(separator: ".")
    let ending = String(decoding: name.utf8.dropFirst(stem.utf8.count), as: UTF8.self)
    return (stem: stem, ending: ending)
  }

  /// Whether a picture's name starts as this grouping's do. A tag's may start with anything.
  func isOfGrouping(_ name: String) -> Bool { grouping == .tag || name.hasPrefix(grouping.rawValue + ".") }

  /// Whether this is the picture of all the books, which is made while there are no groups.
  static func isUngrouped(_ path: String) -> Bool { Path.name(of: path).hasPrefix(ungroupedStem + ".") }
}
