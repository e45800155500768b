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

extension PartialDate {
  package static let monthNames: [String] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]

  package var monthName: String? { month.map { Self.monthNames[$0 - 1] } }

  /// "4 March 2019", "March 2019" or "2019".
  package var label: String {
    [day?.description, monthName, year.description].compactMap { $0 }.joined(separator: " ")
  }
}

extension Book {
  package var yearText: String? { year.map { $0 < 0 ? "\($0.magnitude) BCE" : $0.description } }
}

extension Contributor: CustomStringConvertible {
  package var description: String { role.map { "\(name) (\($0))" } ?? name }
}

extension Record.Extra: CustomStringConvertible {
  package var description: String { "\(name): \(value)" }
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

extension Edition: CustomStringConvertible {
  package var description: String {
    [isbn.map { "ISBN \($0)" }, publisher, year?.description, format, pages?.counting("page"), language]
      .compactMap { $0 }.joined(separator: ", ")
  }
}

extension Edit {
  /// Nil when the edit clears its field.
  package var text: String? {
    if case .people(let people) = value { return people.map(\.description).joined(separator: ", ") }
    return value?.items.joined(separator: ", ") ?? (field.row.kind == .flag ? "no" : nil)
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
    case .dropReading(let dates): "reading removed: \(dates)"
    case .setExtra(let name, let value): value.map { "\(name): \($0)" } ?? "\(name) cleared"
    case .list(let name, let position): position == nil ? "taken off the list \(name)" : "placed on the list \(name)"
    case .attachCover: "cover attached"
    case .lookup: "looked up"
    case .delete: "deleted"
    case .restore: "restored"
    case .keep: "kept, although it left its source"
    case .merge: "merged"
    case .keepApart: "kept apart from other records"
    case .declare(let kind, let name): "\(kind.rawValue) \(name) added"
    case .discard(let kind, let name): "\(kind.rawValue) \(name) deleted"
    case .renameTag(let old, let new): "tag \(old) renamed to \(new)"
    case .markTag(let name, let isPrivate): "tag \(name) made \(isPrivate ? "private" : "public")"
    case .renameAuthor(let old, let new): "author \(old) renamed to \(new)"
    case .genreGuesses(let areOn): areOn ? "genres may be guessed" : "genres are not guessed"
    case .genreRules(_, let name): "genres follow \(name ?? "the built-in rules")"
    case .renameSource(let source, let name): "source \(source) renamed to \(name)"
    case .preferSource(let source?): "source \(source) preferred"
    case .preferSource(nil): "no source preferred"
    case .undo: "an entry taken back"
    case .unknown: "a change that needs a newer shelfie"
    }
  }
}

extension Field {
  /// What `edit` calls it.
  package var wording: String { row.option ?? row.name }
}
