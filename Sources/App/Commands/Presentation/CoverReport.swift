import Books
import JSON
import Pipeline
import Platform

/// Reports what was done with the files in a folder of covers.
struct CoverReport {
  let files: [CoverFile]
  /// The books that got a new cover.
  let attached: Int

  private static let mostNamesShown: Int = 5

  func show(in context: Context) {
    guard !files.isEmpty else { return }
    context.print(Text(summary))
    listFiles(with: .unmatched, label: "No book fits", in: context)
    listFiles(with: .ambiguous, label: "Several books fit", in: context)
  }

  var json: JSONObject {
    var object: JSONObject = [:]
    for outcome in CoverFile.Outcome.allCases {
      let entries = files(with: outcome).map { JSONObject(["path": $0.path, "books": $0.books]) }
      object = object + [outcome.rawValue: entries]
    }
    return object
  }

  /// Such as "3 covers attached to 4 books, 2 unmatched".
  private var summary: String {
    let used = files(with: .attached).count
    var summary = "\(used.counting("cover")) attached"
    if used != attached { summary += " to \(attached.counting("book"))" }

    for outcome in CoverFile.Outcome.allCases where outcome != .attached {
      let count = files(with: outcome).count
      if count > 0 { summary += ", \(count.grouped) \(outcome.rawValue)" }
    }
    return summary
  }

  private func listFiles(with outcome: CoverFile.Outcome, label: String, in context: Context) {
    let names = files(with: outcome).map { Path.name(of: $0.path) }
    guard !names.isEmpty else { return }
    var list = names.prefix(Self.mostNamesShown).joined(separator: ", ")
    let unlisted = names.count - Self.mostNamesShown
    if unlisted > 0 { list += " and \(unlisted.grouped) more, which --json lists" }
    context.print("  \(label): \(list)")
  }

  private func files(with outcome: CoverFile.Outcome) -> [CoverFile] { files.filter { $0.outcome == outcome } }
}
