import Arguments
import Books
import Pipeline
import Reconcile

/// `shelfie explain` shows where a book's records, values and genres came from.
enum ExplainCommand: Command {
  static let book = Operand.required(.book, "The book to explain")

  static let usage: Usage = Usage(
    "explain", "Show a book's records, why they were joined, and where each value came from",
    details: """
      Each record is named as SOURCE:ID, which is how `split` takes it. Entries are those of `history`, which `undo`
      can take back. The evidence for each derived genre comes last.
      """,
    parameters: [book],
    examples: ["shelfie explain 'wizard of earthsea'"])

  private static let widestValue: Int = 100

  static let onlyShows: Bool = true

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
      for reason in explanation.reasons(for: part) {
        context.print("    \(reason)")
      }
    }
    for separation in explanation.keptApart {
      context.print("  You kept it apart from \(separation.key, .cyan) (entry \(separation.entry)).")
    }
  }

  /// Fields that have the same source and the same reason go under one heading.
  private static func printFields(_ explanation: Explanation, _ context: Context) {
    context.print("\n\("Fields", .bold)")
    var table = Table([.init(), .init(shrinksTo: 12)])
    var remaining = explanation.origins
    while let first = remaining.first {
      func isAlike(_ origin: FieldOrigin) -> Bool {
        origin.source == first.source && origin.reason.explanation == first.reason.explanation
      }
      table.add(heading: "  From \(first.source, .cyan): \(first.reason.explanation)")
      for origin in remaining where isAlike(origin) {
        let value = explanation.book.text(of: origin.field) ?? "(cleared)"
        table.add(row(for: origin.field, value: value))
      }
      remaining.removeAll(where: isAlike)
    }
    for other in explanation.otherTexts {
      table.add(heading: "  Also kept, from \(other.record, .cyan)")
      table.add(row(for: other.field, value: other.text))
    }

    context.print(table)
    if explanation.parts.count > 1 {
      context.print("  Editions, tags, subjects and readings come from all the records.")
    }
  }

  private static func row(for field: Field, value: String) -> [Text] {
    ["    \(field.label, .dim)", Text(value).truncated(to: widestValue)]
  }

  private static func printGenres(_ explanation: Explanation, _ context: Context) {
    context.print("\n\("Genres", .bold)")
    switch explanation.genres {
    case .stated:
      context.print("  Stated outright, so none are derived.")
    case .notDerived:
      context.print("  Not derived yet; `shelfie genres` does that.")
    case .derived(let findings):
      if findings.isEmpty { context.print("  None: nothing in its tags, subjects, title or synopsis speaks for one.") }
      for finding in findings {
        context.print("  \(heading(of: finding, isGuessed: explanation.book.isGenreGuessed))")
        for evidence in finding.evidence {
          context.print("    \(text(of: evidence))")
        }
      }
    }
  }

  private static func heading(of finding: GenreFinding, isGuessed: Bool) -> Text {
    if isGuessed { return "\(finding.genre, .cyan), a guess, which any evidence replaces" }
    // Evidence from the model or the author is shown as a percentage, so it is not among the points.
    let scored = finding.evidence.filter { $0.place != .model && $0.place != .author }
    let points = scored.map(\.points).reduce(0, +)
    guard points > 0 else { return Text(finding.genre, .cyan) }
    return "\(finding.genre, .cyan), \(points.roundedToTenths) points"
  }

  private static func text(of evidence: GenreFinding.Evidence) -> Text {
    // For the model and the author, ten points mean certainty.
    let percentage = "\(Int((10 * evidence.points).rounded()))%"
    return switch evidence.place {
    case .model: "\(evidence.text)  \(percentage, .dim)"
    case .author: "the author's \(evidence.text)  \(percentage, .dim)"
    default: "\(evidence.place.rawValue) \"\(evidence.text)\"  \(evidence.points.roundedToTenths, .dim)"
    }
  }
}
