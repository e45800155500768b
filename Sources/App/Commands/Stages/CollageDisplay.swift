import Books
import Collage
import JSON
import Pipeline
import Platform

/// What `collage`, `year` and `run` say about a folder of pictures.
extension Context {
  func show(_ warnings: [CollageWarning]) {
    for warning in warnings { warn("\(warning.description)") }
  }

  func warnOfManyPictures(_ count: Int) {
    if count > 500 { warn("this makes \(count.grouped) pictures; --min-books N leaves out the small groups") }
  }

  /// A remark that holds for several pictures is made once.
  func showRemarks(of report: CollageReport) {
    let remarks = report.entries.flatMap { entry in entry.collage.artwork.remarks.map { (text: $0, path: entry.path) } }
    for (text, path) in remarks.withoutRepeats(by: \.text) {
      let others = remarks.count { $0.text == text } - 1
      note("\(path)\(others > 0 ? " and \(others.grouped) more" : ""): \(text).")
    }
  }

  func showRemovals(of report: CollageReport, by grouping: Grouping) {
    let group = grouping.rawValue
    let hasGroups = report.entries.contains { !CollageReport.showsAllBooks($0.path) }
    for path in report.files.removed {
      let isReplaced = hasGroups && CollageReport.showsAllBooks(path)
      print("Removed \(path), \(isReplaced ? "now that each \(group) has a picture" : "which is no longer made")")
    }
    show(tidying: report.files)
  }
}

extension Picture {
  var tilesJSON: [JSONObject] {
    tiles.map {
      [
        "book": $0.book, "x": $0.rect.x, "y": $0.rect.y, "width": $0.rect.width, "height": $0.rect.height,
        "placeholder": $0.isPlaceholder,
      ]
    }
  }

  var textsJSON: [JSONObject] {
    texts.map {
      [
        "text": $0.text, "x": $0.rect.x, "y": $0.rect.y, "width": $0.rect.width, "height": $0.rect.height,
        "size": $0.size, "color": $0.color.hex,
      ]
    }
  }
}

extension PictureFormat {
  /// That of the one file which `--out` names; nil for a folder.
  static func ofOutput(_ path: String) throws -> PictureFormat? {
    guard !path.hasSuffix("/"), !Files.isFolder(path) else { return nil }
    guard !["avif", "bmp", "gif", "heic", "pdf", "svg", "tif", "tiff", "webp"].contains(Path.fileExtension(of: path))
    else {
      throw CommandError.usage("\(path): a picture is written as .png or .jpg")
    }
    return PictureFormat(ofPath: path)
  }
}
