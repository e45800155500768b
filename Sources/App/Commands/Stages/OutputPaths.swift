import Collage
import Pipeline
import Platform

/// Reading the value of `--out`.
extension Context {
  static func meansStandardOutput(_ path: String) -> Bool { path == "-" || path == "/dev/stdout" }

  /// For an output that cannot go to standard output.
  func pathOnDisk(_ pattern: String) throws -> DatedPath {
    guard !Self.meansStandardOutput(pattern) else {
      throw CommandError.usage("--out \(pattern): pictures do not go to standard output; name a place on disk")
    }
    return DatedPath(pattern)
  }

  /// A path on disk for a command that takes `--keep`, which needs `{date}` in the path.
  func datedPath(_ pattern: String) throws -> DatedPath {
    let path = try pathOnDisk(pattern)
    if !path.isDated {
      try ruleOut(ExportOptions.keep, because: ExportOptions.keepNeedsDate)
    }
    return path
  }
}

extension PictureFormat {
  /// A path with one of these extensions was meant as a picture, so it is refused rather than taken for a folder.
  private static let unsupportedExtensions: [String] = [
    "avif", "bmp", "gif", "heic", "pdf", "svg", "tif", "tiff", "webp",
  ]

  /// The format of the one file that `--out` names; nil for a folder.
  static func ofOutput(_ path: String) throws -> PictureFormat? {
    guard !path.hasSuffix("/"), !Files.isFolder(path) else { return nil }
    if unsupportedExtensions.contains(Path.fileExtension(of: path)) {
      throw CommandError.usage("\(path): a picture is written as .png or .jpg")
    }
    return PictureFormat(ofPath: path)
  }
}
