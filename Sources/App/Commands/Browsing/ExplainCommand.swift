import Arguments
import Books
import Pipeline
import Reconcile

enum ExplainCommand: Command {
  static let book = Operand.required(.book, "The book to explain")

  static let usage: Usage = Usage(
    "explain", "Show a book's records, why they were joined, and where each value came from",
    details: """
      Each record is named as SOURCE:ID, which is how `split` takes it. Entries are those of `history`, which `undo`
      can take back. The evidence for each derived genre comes last.
      """,
    parameters: [book], examples: ["shelfie explain 'wizard of earthsea'"])

  static func run(_ context: Context) throws {
    let explanation = try Explainer(context.library()).explanation(ofBookNamed: context[book])
    context.printJSON(explanation.json)
    context.print(explanation.book.mention)
    printRecords(explanation, context)
    printFields(explanation, context)
    printGenres(explanation, context)
  }

  private static func printRecords(_ explanation: Explanation, _ context: Context) {
    context.print("\n\("Records", .bold)")
    for part in explanation.parts {
      context.print("  \(part.key, .cyan)  \(part.summary)")
      for line in explanation.reasons(for: part) { context.print("    \(line)") }
    }
    for (key, entry) in explanation.keptApart {
      context.print("  You kept it apart from \(key, .cyan) (entry \(entry)).")
    }
  }

  private static func printFields(_ explanation: Explanation, _ context: Context) {
    context.print("\n\("Fields", .bold)")
    var table = Table([.init(), .init(shrinksTo: 12)])
    var waiting = explanation.origins
    while let first = waiting.first {
      func isAlike(_ origin: FieldOrigin) -> Bool {
        origin.source == first.source && origin.reason.explanation == first.reason.explanation
      }
      table.add(heading: "  From \(first.source, .cyan): \(first.reason.explanation)")
      for origin in waiting where isAlike(origin) {
        table.add([
          "    \(origin.field.label, .dim)",
          Text(explanation.book.text(of: origin.field) ?? "(cleared)").truncated(to: 100),
        ])
      }
      waiting.removeAll(where: isAlike)
    }
    for other in explanation.otherTexts {
      table.add(heading: "  Also kept, from \(other.record, .cyan)")
      table.add(["    \(other.field.label, .dim)", Text(other.text).truncated(to: 100)])
    }
    context.print(table)
    if explanation.parts.count > 1 {
      context.print("  Editions, tags, subjects and readings come from all the records.")
    }
  }

  private static func printGenres(_ explanation: Explanation, _ context: Context) {
    context.print("\n\("Genres", .bold)")
    switch explanation.genres {
    case .stated: context.print("  Stated outright, so none are derived.")
    case .notDerived: context.print("  Not derived yet; `shelfie genres` does that.")
    case .derived(let findings):
      if findings.isEmpty { context.print("  None: nothing in its tags, subjects, title or synopsis speaks for one.") }
      for finding in findings {
        let points = finding.evidence.filter { $0.place != .model && $0.place != .author }.reduce(0) { $0 + $1.points }
        let remark =
          explanation.book.isGenreGuessed
          ? ", a guess, which any evidence replaces" : points > 0 ? ", \(points.tenths) points" : ""
        context.print("  \(finding.genre, .cyan)\(remark)")
        for evidence in finding.evidence {
          let share = "\(Int((10 * evidence.points).rounded()))%"
          switch evidence.place {
          case .model: context.print("    \(evidence.text)  \(share, .dim)")
          case .author: context.print("    the author's \(evidence.text)  \(share, .dim)")
          default: context.print("    \(evidence.place.rawValue) \"\(evidence.text)\"  \(evidence.points.tenths, .dim)")
          }
        }
      }
    }
  }
}
