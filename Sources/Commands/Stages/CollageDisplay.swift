import Books
import Collage
import JSON
import Pipeline
import Platform

/// What `collage`, `year` and `run` say about a folder of pictures.
extension Context {
  func showProblems(of report: CollageReport) { showProblems(report.warnings, blocked: report.blocked) }

  func showProblems(_ warnings: [CollageWarning], blocked: [String]) {
    for warning in warnings { warn("\(warning.description)") }
    for path in blocked { warn("\(OverwriteRefusal.foreign(path: path).description)") }
    if !blocked.isEmpty { isPartial = true }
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
    for path in report.removed {
      let reason = CollageReport.showsAllBooks(path) ? "now that each \(group) has a picture" : "whose \(group) is gone"
      print("Removed \(path), \(reason)")
    }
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
