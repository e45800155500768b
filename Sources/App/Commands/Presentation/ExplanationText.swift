import Books
import JSON
import Matching
import Pipeline
import Reconcile

extension Explanation {
  /// Why the record is in the book. The record that the others were matched to needs no reason.
  func reasons(for part: Part) -> [String] {
    var reasons: [String] = []
    if let (partner, rule) = part.match, parts.count > 1 {
      let since = parts.contains { $0.key == partner } ? "" : ", which is now another book"
      reasons.append("joined to \(partner)\(since): \(MatchRule(rawValue: rule)?.explanation ?? "a match") (\(rule))")
    }
    if let entry = part.mergedIn { reasons.append("merged by you (entry \(entry))") }
    switch part.presence {
    case .listed: break
    case .left, .forgotten: reasons.append("no longer in its source")
    case .undone: reasons.append("no longer in its source: its import was undone")
    case .awaited: reasons.append("its import has not arrived by sync yet")
    }
    return reasons
  }

  var json: JSONObject {
    let records = parts.map { part in
      JSONObject([
        "source": part.key.source, "id": part.key.id, "title": part.record.title,
        "authors": part.record.contributors.map(\.name),
        "isbn13": part.record.edition.isbn?.description, "current": part.presence == .listed,
        "matched": parts.count > 1 ? part.match?.partner.description : nil,
        "rule": parts.count > 1 ? part.match?.rule : nil,
        "merged_in": part.mergedIn,
      ])
    }
    let fields = origins.map {
      JSONObject([
        "field": $0.field.label, "value": book.text(of: $0.field), "from": $0.source, "reason": $0.reason.explanation,
      ])
    }
    return [
      "book": book, "records": records, "kept_apart": keptApart.map(\.key.description), "fields": fields,
      "other_texts": otherTexts.map {
        JSONObject(["field": $0.field.label, "from": $0.record.description, "value": $0.text])
      },
      "genres": genresJSON,
    ]
  }

  private var genresJSON: [JSONObject] {
    guard case .derived(let findings) = genres else {
      return book.genres.map { ["genre": $0, "stated": true, "evidence": [String](), "guessed": false] }
    }
    return findings.map { finding in
      let evidence = finding.evidence.map {
        JSONObject(["place": $0.place.rawValue, "text": $0.text, "points": $0.points.tenths])
      }
      return ["genre": finding.genre, "stated": false, "evidence": evidence, "guessed": book.isGenreGuessed]
    }
  }
}

extension Explanation.Part {
  /// "Emma, by Jane Austen, ISBN 9780141439587".
  var summary: String {
    let names = record.contributors.map(\.name).filter { !$0.isEmpty }
    let byline = names.isEmpty ? nil : "by " + names.joined(separator: "; ")
    return [record.title ?? "(no title)", byline, record.edition.isbn.map { "ISBN \($0)" }].compactMap { $0 }.joined(
      separator: ", ")
  }
}

extension FieldOrigin {
  var source: String {
    if case .lookup(_, let providerName) = reason { providerName } else { record?.description ?? "you" }
  }
}

extension FieldOrigin.Reason {
  var explanation: String {
    switch self {
    case .edit(let entry): "your edit (entry \(entry))"
    case .onlySource: "the only source that says"
    case .preferredSource: "the source that you prefer"
    case .sourceRank: "the best-ranked source"
    case .tieBreak: "equal in rank, and won the tie-break"
    case .latestChange: "the latest change"
    case .newestRow: "its row has the newest dates"
    case .partStars: "the part stars that another source rounds"
    case .earliest: "the earliest date"
    case .lookup(let entry, _): "filled a gap (entry \(entry))"
    case .attachedCover(let entry): "a folder of covers (entry \(entry))"
    }
  }
}

extension Field {
  var label: String { self == .contributors ? row.name : row.key }
}

extension Book {
  /// The field's value on one line.
  func text(of field: Field) -> String? { self[field]?.text ?? (field.row.kind == .flag ? "no" : nil) }
}

extension Double {
  var tenths: Double { (self * 10).rounded() / 10 }
}
