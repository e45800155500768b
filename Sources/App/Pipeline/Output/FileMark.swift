import Collage
import Exporters
import Platform

/// The sign by which shelfie recognizes one of its own files from the file alone.
///
/// The mark decides about a file that no manifest lists. Say a job wants to write `fantasy.png`, and an unlisted file
/// has that name. If it carries shelfie's picture stamp it is replaced; a photo of the reader's is left alone.
enum FileMark: Sendable {
  /// The stamp in a picture's metadata.
  case picture
  /// The way that an export of this format starts and ends.
  case export(ExportFormat, columns: [ExportColumn] = ExportColumn.all)
  /// The file's name is a hash that nobody else would choose.
  case hashedName
  /// The file has no mark, like a style sheet, a script or an icon. Only a manifest, or the site around the file, shows
  /// that it is shelfie's.
  case unmarked

  /// How many bytes are read from each end of a file.
  private static let bytesToRead: Int = 1 << 14

  /// Whether the file has this mark. A link never has one.
  func isOn(_ path: String) -> Bool {
    guard !Files.isLink(path), let ends = Files.readEnds(of: path, count: Self.bytesToRead) else { return false }

    switch self {
    case .picture: return PictureStamp.isIn(start: ends.start, end: ends.end)
    case .export(let format, let columns): return format.recognizes(start: ends.start, end: ends.end, columns: columns)
    case .hashedName: return true
    case .unmarked: return false
    }
  }
}
