import Books
import Collage
import JSON
import Pipeline

/// What `collage`, `year` and `run` say about a folder of pictures.
extension Context {
  private static let manyPictures: Int = 500

  func show(_ warnings: [CollageWarning]) {
    for warning in warnings {
      warn("\(warning.description)")
    }
  }

  func warnOfManyPictures(_ count: Int) {
    guard count > Self.manyPictures else { return }
    warn("this makes \(count.grouped) pictures; --min-books N leaves out the small groups")
  }

  /// A remark that holds for several pictures is made once, with the first of them.
  func showRemarks(of report: CollageReport) {
    let allRemarks = report.entries.flatMap(\.collage.artwork.remarks)
    var shown: Set<String> = []
    for entry in report.entries {
      for remark in entry.collage.artwork.remarks {
        guard shown.insert(remark).inserted else { continue }
        let others = allRemarks.count { $0 == remark } - 1
        if others > 0 {
          note("\(entry.path) and \(others.grouped) more: \(remark).")
        } else {
          note("\(entry.path): \(remark).")
        }
      }
    }
  }

  func showRemovals(of report: CollageReport, by grouping: Grouping) {
    let hasGroups = report.entries.contains { !CollageReport.showsAllBooks($0.path) }
    for path in report.files.removed {
      if hasGroups, CollageReport.showsAllBooks(path) {
        print("Removed \(path), now that each \(grouping.rawValue) has a picture")
      } else {
        print("Removed \(path), which is no longer made")
      }
    }
    showCleanup(of: report.files)
  }

  func showRemovals(of report: YearReport) {
    for path in report.files.removed {
      print("Removed \(path), which is no longer true")
    }
    showCleanup(of: report.files)
  }
}

extension Picture {
  var tilesJSON: [JSONObject] {
    tiles.map { tile in
      [
        "book": tile.book,
        "x": tile.rect.x,
        "y": tile.rect.y,
        "width": tile.rect.width,
        "height": tile.rect.height,
        "placeholder": tile.isPlaceholder,
      ]
    }
  }

  var textsJSON: [JSONObject] {
    texts.map { text in
      [
        "text": text.text,
        "x": text.rect.x,
        "y": text.rect.y,
        "width": text.rect.width,
        "height": text.rect.height,
        "size": text.size,
        "color": text.color.hex,
      ]
    }
  }
}
