/// A passage that the reader marked, with what they wrote beside it.
package struct Highlight: Hashable, Sendable {
  /// Empty for a note that is on no passage.
  package var text: String
  package var note: String?
  /// A Kindle's "55-56", "page 12", or the name of a chapter.
  package var location: String?
  package var date: PartialDate?

  package init(text: String, note: String? = nil, location: String? = nil, date: PartialDate? = nil) {
    self.text = text
    self.note = note
    self.location = location
    self.date = date
  }

  /// The Kindle locations that it covers. Nil for any other kind of location.
  package var span: ClosedRange<Int>? {
    guard let location, location.utf8.first?.isDigit == true else { return nil }
    let (start, end) = location.cut(at: "-") ?? (location, location)
    guard let first = Int32(start), let last = Int32(end), first <= last else { return nil }
    return Int(first)...Int(last)
  }

  /// Such as "location 55-56 · 23 February 2020". Nil if neither is known.
  package var whereAndWhen: String? {
    let place = span == nil ? location : location.map { "location " + $0 }
    let parts = [place, date?.label].compactMap(\.self)
    return parts.isEmpty ? nil : parts.joined(separator: " · ")
  }

  /// The size of its text and its note together.
  package var byteCount: Int { text.utf8.count + (note?.utf8.count ?? 0) }

  /// The passage, or the note if it is on none.
  package var wording: String { text.isEmpty ? note ?? "" : text }
}
