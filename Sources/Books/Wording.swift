// How values and changes read in messages and in the history.

extension Int {
  /// "12,345".
  package var grouped: String {
    var digits = String(magnitude)
    for offset in stride(from: digits.count - 3, to: 0, by: -3) {
      digits.insert(",", at: digits.index(digits.startIndex, offsetBy: offset))
    }
    return self < 0 ? "-" + digits : digits
  }

  /// "1 book", "1,200 books".
  package func counting(_ noun: String, plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? noun : plural ?? noun + "s")"
  }
}

extension Book {
  package var yearText: String? { year.map { $0 < 0 ? "\($0.magnitude) BCE" : $0.description } }
}

extension Contributor: CustomStringConvertible {
  package var description: String { role.map { "\(name) (\($0))" } ?? name }
}

extension SeriesPlace: CustomStringConvertible {
  package var description: String { number.map { "\(name) #\($0)" } ?? name }
}

extension Reading: CustomStringConvertible {
  package var description: String {
    if let started, let finished { return "\(started) to \(finished)" }
    return finished.map { "finished \($0)" } ?? started.map { "started \($0)" } ?? "undated"
  }
}

extension Edit {
  /// Nil when the edit clears its field.
  package var text: String? {
    func joined(_ values: [some CustomStringConvertible]) -> String? {
      values.isEmpty ? nil : values.map(\.description).joined(separator: ", ")
    }
    return switch self {
    case .title(let title): title.isEmpty ? nil : title
    case .contributors(let people): joined(people)
    case .series(let series): joined(series)
    case .genres(let genres): joined(genres)
    case .year(let number), .readCount(let number): number?.description
    case .isbn(let isbn): isbn?.description
    case .status(let status): status?.rawValue
    case .rating(let rating): rating?.description
    case .favorite(let isFavorite): isFavorite ? "yes" : "no"
    case .added(let date), .acquired(let date): date?.description
    case .ownID(let text), .review(let text), .notes(let text), .description(let text), .cover(let text),
      .pdf(let text):
      text
    }
  }
}

extension Change: CustomStringConvertible {
  package var description: String {
    switch self {
    case .set(let edit): edit.text.map { "\(edit.field.wording): \($0)" } ?? "\(edit.field.wording) cleared"
    case .release(let field): "\(field.wording) handed back to the sources"
    case .tag(let name): "tagged \(name)"
    case .untag(let name): "untagged \(name)"
    case .addReading(let dates): "reading added: \(dates)"
    case .removeReading(let dates): "reading removed: \(dates)"
    case .list(let name, let position): position == nil ? "taken off the list \(name)" : "placed on the list \(name)"
    case .attachCover: "cover attached"
    case .lookup: "looked up"
    case .delete: "deleted"
    case .restore: "restored"
    case .merge: "merged"
    case .keepApart: "kept apart from other records"
    case .declare(let kind, let name): "\(kind.rawValue) \(name) added"
    case .discard(let kind, let name): "\(kind.rawValue) \(name) deleted"
    case .renameTag(let old, let new): "tag \(old) renamed to \(new)"
    case .genreRules(_, let name): "genres follow \(name ?? "the built-in rules")"
    case .sourceAge(let source, let date): "\(source) is as of \(date)"
    case .undo: "an entry taken back"
    case .unknown: "a change that needs a newer shelfie"
    }
  }
}

extension Field {
  fileprivate var wording: String { EditableField(self)?.rawValue ?? (self == .tags ? "tags" : "readings") }
}
