import Books
import Pipeline

/// What `collage` and `run` both say about a folder of pictures.
extension Context {
  func showProblems(of report: CollageReport) {
    for warning in report.warnings { warn("\(warning.description)") }
    for path in report.blocked { warn("\(OverwriteRefusal.foreign(path: path).description)") }
    if !report.blocked.isEmpty { isPartial = true }
  }

  func showRemovals(of report: CollageReport, by grouping: Grouping) {
    let group = grouping.rawValue
    for path in report.removed {
      let reason = CollageReport.showsAllBooks(path) ? "now that each \(group) has a picture" : "whose \(group) is gone"
      print("Removed \(path), \(reason)")
    }
  }
}
