import Books
import JSON
import Matching
import Pipeline
import Reconcile

extension Explanation {
  /// Why the record is in the book. The record that the others were matched to needs no reason.
  func reasons(for part: Part) -> [String] {
    var reasons: [String] = []
    if let match = match(of: part) {
      let isPartnerHere = parts.contains { $0.key == match.partner }
      let whereabouts = isPartnerHere ? "" : ", which is now another book"
      let explanation = MatchRule(rawValue: match.rule)?.explanation ?? "a match"
      reasons.append("joined to \(match.partner)\(whereabouts): \(explanation) (\(match.rule))")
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
    [
      "book": book,
      "records": parts.map(json(of:)),
      "kept_apart": keptApart.map(\.key.description),
      "fields": origins.map(json(of:)),
      "other_texts": otherTexts.map(json(of:)),
      "genres": genresJSON,
    ]
  }

  /// The record that this one was matched to, and by which rule. Nil in a book of a single record.
  private func match(of part: Part) -> (partner: RecordKey, rule: String)? {
    guard parts.count > 1, let match = part.match else { return nil }
    return (match.partner, match.rule)
  }

  private func json(of part: Part) -> JSONObject {
    let match = match(of: part)
    return [
      "source": part.key.source,
      "id": part.key.id,
      "title": part.record.title,
      "authors": part.record.contributors.map(\.name),
      "isbn13": part.record.edition.isbn?.description,
      "current": part.presence == .listed,
      "matched": match?.partner.description,
      "rule": match?.rule,
      "merged_in": part.mergedIn,
    ]
  }

  private func json(of origin: FieldOrigin) -> JSONObject {
    [
      "field": origin.field.label,
      "value": book.text(of: origin.field),
      "from": origin.source,
      "reason": origin.reason.explanation,
    ]
  }

  private func json(of other: OtherText) -> JSONObject {
    ["field": other.field.label, "from": other.record.description, "value": other.text]
  }

  private var genresJSON: [JSONObject] {
    guard case .derived(let findings) = genres else {
      return book.genres.map { ["genre": $0, "stated": true, "evidence": [String](), "guessed": false] }
    }
    return findings.map { finding in
      let evidence = finding.evidence.map { evidence -> JSONObject in
        ["place": evidence.place.rawValue, "text": evidence.text, "points": evidence.points.roundedToTenths]
      }
      return ["genre": finding.genre, "stated": false, "evidence": evidence, "guessed": book.isGenreGuessed]
    }
  }
}

extension Explanation.Part {
  /// "Emma, by Jane Austen, ISBN 9780141439587".
  var summary: String {
    var pieces = [record.title ?? "(no title)"]
    let names = record.contributors.map(\.name).filter { !$0.isEmpty }
    if !names.isEmpty { pieces.append("by " + names.joined(separator: "; ")) }
    if let isbn = record.edition.isbn { pieces.append("ISBN \(isbn)") }
    return pieces.joined(separator: ", ")
  }
}

extension FieldOrigin {
  /// Who gave the value: a provider, a record, or "you".
  var source: String {
    if case .lookup(_, let providerName) = reason { return providerName }
    return record?.description ?? "you"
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
    case .inferred: "the finish is inferred from the device, and gives way to a date of yours"
    case .lookup(let entry, _): "filled a gap (entry \(entry))"
    case .attachedCover(let entry): "a folder of covers (entry \(entry))"
    }
  }
}

extension Field {
  /// What `explain` calls the field.
  var label: String { self == .contributors ? row.name : row.key }
}
