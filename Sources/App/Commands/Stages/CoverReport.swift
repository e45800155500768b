import Books
import JSON
import Pipeline
import Platform

/// Tells what became of the files in a folder of covers.
struct CoverReport {
  let files: [CoverFile]
  /// The books that got a new cover.
  let attached: Int

  func show(in context: Context) {
    guard !files.isEmpty else { return }
    let others = CoverFile.Outcome.allCases.dropFirst().map { ($0, files(that: $0).count) }.filter { $1 > 0 }
    let used = files(that: .attached).count
    context.print(
      Text(
        (["\(used.counting("cover")) attached" + (used == attached ? "" : " to \(attached.counting("book"))")]
          + others.map { "\($1.grouped) \($0.rawValue)" }).joined(
            separator: ", ")))
    for (outcome, label) in [(CoverFile.Outcome.unmatched, "No book fits"), (.ambiguous, "Several books fit")] {
      let names = files(that: outcome).map { Path.name(of: $0.path) }
      guard !names.isEmpty else { continue }
      let more = names.count > 5 ? " and \((names.count - 5).grouped) more, which --json lists" : ""
      context.print("  \(label): \(names.prefix(5).joined(separator: ", "))\(more)")
    }
  }

  var json: JSONObject {
    CoverFile.Outcome.allCases.reduce([:]) { object, outcome in
      object + [outcome.rawValue: files(that: outcome).map { JSONObject(["path": $0.path, "books": $0.books]) }]
    }
  }

  private func files(that outcome: CoverFile.Outcome) -> [CoverFile] { files.filter { $0.outcome == outcome } }
}
