import Collage
import Exporters
import Platform

/// What tells, from a file alone, that shelfie wrote it. It decides about a file that no manifest lists.
enum FileMark: Sendable {
  case picture
  case export(ExportFormat, columns: [CSVColumn] = CSVColumn.all)
  /// The file's name is a hash that nobody else would choose.
  case hashedName
  /// A style sheet, a script or an icon, which only a manifest or the site around it can vouch for.
  case unmarked

  func isOn(_ path: String) -> Bool {
    guard !Files.isLink(path), let ends = Files.readEnds(of: path, count: 1 << 14) else { return false }
    switch self {
    case .picture: return PictureStamp.isIn(start: ends.start)
    case .export(let format, let columns): return format.recognizes(start: ends.start, end: ends.end, columns: columns)
    case .hashedName: return true
    case .unmarked: return false
    }
  }
}
