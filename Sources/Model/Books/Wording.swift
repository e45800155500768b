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
    if self == 1 { return "1 \(noun)" }

    let nouns = plural ?? noun + "s"
    return "\(grouped) \(nouns)"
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
  /// "1815" or "375 BCE".
  package var yearText: String? {
    guard let year else { return nil }
    return year < 0 ? "\(year.magnitude) BCE" : String(year)
  }
}

extension Contributor: CustomStringConvertible {
  package var description: String {
    guard let role else { return name }
    return "\(name) (\(role))"
  }
}

extension Record.Extra: CustomStringConvertible {
  package var description: String { "\(name): \(value)" }
}

extension SeriesPlace: CustomStringConvertible {
  package var description: String {
    guard let number else { return name }
    return "\(name) #\(number)"
  }
}

extension Reading: CustomStringConvertible {
  package var description: String {
    if let started, let finished { return "\(started) to \(finished)" }
    if let finished { return "finished \(finished)" }
    if let started { return "started \(started)" }
    return "undated"
  }
}

extension Edition: CustomStringConvertible {
  package var description: String {
    let labelledISBN = isbn.map { "ISBN \($0)" }
    let parts = [labelledISBN, publisher, year?.description, format, pages?.counting("page"), language]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }
}

extension Edit {
  /// The new value in words. Nil when the edit clears its field, except that a cleared flag is "no".
  package var text: String? {
    switch value {
    case .people(let people): people.map(\.description).joined(separator: ", ")
    case let value?: value.items.joined(separator: ", ")
    case nil: field.row.kind == .flag ? "no" : nil
    }
  }
}

extension Change: CustomStringConvertible {
  package var description: String {
    switch self {
    case .set(let edit): Self.describeSetting(edit.field.wording, to: edit.text)
    case .release(let field): "\(field.wording) handed back to the sources"
    case .tag(let name): "tagged \(name)"
    case .untag(let name): "untagged \(name)"
    case .addReading(let dates): "reading added: \(dates)"
    case .removeReading(let dates): "reading removed: \(dates)"
    case .dropReading(let dates): "reading removed: \(dates)"
    case .setExtra(let name, let value): Self.describeSetting(name, to: value)
    case .list(let name, position: nil): "taken off the list \(name)"
    case .list(let name, position: .some): "placed on the list \(name)"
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
    case .renameGenre(let old, let new): "genre \(old) renamed to \(new)"
    case .markTag(let name, isPrivate: true): "tag \(name) made private"
    case .markTag(let name, isPrivate: false): "tag \(name) made public"
    case .renameAuthor(let old, let new): "author \(old) renamed to \(new)"
    case .genreGuesses(areOn: true): "genres may be guessed"
    case .genreGuesses(areOn: false): "genres are not guessed"
    case .genreRules(_, let name?): "genres follow \(name)"
    case .genreRules(_, name: nil): "genres follow the built-in rules"
    case .renameSource(let source, let name): "source \(source) renamed to \(name)"
    case .preferSource(let source?): "source \(source) preferred"
    case .preferSource(nil): "no source preferred"
    case .undo: "an entry taken back"
    case .unknown: "a change that needs a newer shelfie"
    }
  }

  private static func describeSetting(_ name: String, to value: String?) -> String {
    guard let value else { return "\(name) cleared" }
    return "\(name): \(value)"
  }
}

extension Field {
  /// What `edit` calls it.
  package var wording: String { row.option ?? row.name }
}

extension StringProtocol {
  package var withInitialCapital: String { prefix(1).uppercased() + dropFirst() }
}
