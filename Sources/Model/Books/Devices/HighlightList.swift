/// Gathers a book's highlights so that each passage is there once.
///
/// A Kindle adds an entry each time that a highlight is changed, and Readwise has the same passages again. So "the salt
/// road" at location 55 and "the salt road is long" at 55-56 are one highlight. But "salt" and "road" at 55 are two, and
/// so is "salt" at 55 and at 900.
package struct HighlightList {
  /// Which form of a passage stays.
  package enum Preference {
    /// For the entries of one device, on which the reader may also have shortened it.
    case later
    case longer
  }

  /// A highlight under a key, and the link before it under the same key.
  ///
  /// The links are an index from keys to highlights, without an array for each key. If highlights 2 and 7 both cover
  /// location 55, `latestLinks` leads from the key of 55 to the link of 7, whose `previous` is the link of 2.
  private struct Link {
    let highlight: Int32
    let previous: Int32?
  }

  /// Without a location to go by, a text has to be this long to be found at either end of another.
  private static var bytesInEnd: Int { 24 }
  /// A highlight is listed under this many of its locations.
  private static var mostLocations: Int { 16 }
  /// It is compared with this many others under each key, which keeps the work linear.
  private static var mostCompared: Int { 8 }

  private let preference: Preference
  private var highlights: [Highlight] = []
  private var spans: [ClosedRange<Int>?] = []
  /// From a hash of a location, or of the start or the end of a text, to the latest of its `links`.
  private var latestLinks: [UInt64: Int32] = [:]
  private var links: [Link] = []

  package init(keeping preference: Preference) { self.preference = preference }

  /// Several lists as one.
  package static func merged(_ lists: [[Highlight]], keeping preference: Preference) -> [Highlight] {
    let filled = lists.filter { !$0.isEmpty }
    guard filled.count > 1 else { return filled.first ?? [] }

    var merged = HighlightList(keeping: preference)
    for highlight in filled.joined() where !highlight.text.isEmpty {
      merged.add(highlight)
    }
    for note in filled.joined() where note.text.isEmpty {
      merged.add(note: note)
    }
    return merged.inBookOrder
  }

  package var isEmpty: Bool { highlights.isEmpty }

  /// By Kindle location. Those without one follow, in the order in which they came.
  package var inBookOrder: [Highlight] {
    let order = highlights.indices.sorted { one, other in
      (spans[one]?.lowerBound ?? .max, one) < (spans[other]?.lowerBound ?? .max, other)
    }
    return order.map { highlights[$0] }
  }

  package mutating func add(_ new: Highlight) {
    let span = new.span
    let keys = Self.keys(of: new, span: span)

    var index = highlights.count
    if let known = indexOfPassage(new, span: span, keys: keys) {
      index = known
      highlights[known] = combined(highlights[known], new)
      spans[known] = highlights[known].span
    } else {
      highlights.append(new)
      spans.append(span)
    }

    for key in keys {
      let previous = latestLinks[key]
      if let previous, links[Int(previous)].highlight == index { continue }
      latestLinks[key] = Int32(clamping: links.count)
      links.append(Link(highlight: Int32(clamping: index), previous: previous))
    }
  }

  /// Puts a note on the latest highlight that covers its location. With none, the note stands by itself.
  package mutating func add(note: Highlight) {
    guard let location = note.span?.lowerBound, let index = indexOfHighlight(at: location) else {
      add(note)
      return
    }
    highlights[index].note = Self.joined(highlights[index].note, note.note)
  }

  // MARK: Finding the same passage

  private func indexOfHighlight(at location: Int) -> Int? {
    let covering = candidates(under: Self.key(ofLocation: location)).filter { index in
      !highlights[index].text.isEmpty && spans[index]?.contains(location) == true
    }
    // A Kindle gives a note the location at which its highlight ends.
    return covering.last { spans[$0]?.upperBound == location } ?? covering.last
  }

  private func indexOfPassage(_ new: Highlight, span: ClosedRange<Int>?, keys: [UInt64]) -> Int? {
    var alike: Int?
    for key in keys {
      for index in candidates(under: key) where isSamePassage(at: index, as: new, span: span) {
        if highlights[index].text == new.text { return index }
        alike = index
      }
    }
    return alike
  }

  /// The latest few highlights with this key, oldest first.
  private func candidates(under key: UInt64) -> [Int] {
    var indexes: [Int] = []
    var next = latestLinks[key]
    while let link = next, indexes.count < Self.mostCompared {
      indexes.append(Int(links[Int(link)].highlight))
      next = links[Int(link)].previous
    }
    return indexes.reversed()
  }

  private func isSamePassage(at index: Int, as new: Highlight, span: ClosedRange<Int>?) -> Bool {
    let known = highlights[index]
    guard known.text.isEmpty == new.text.isEmpty else { return false }

    var isInOnePlace = known.location == new.location
    if let span, let knownSpan = spans[index] {
      guard span.overlaps(knownSpan) else { return false }
      isInOnePlace = true
    }

    let text = new.wording
    let knownText = known.wording
    let isShort = min(text.utf8.count, knownText.utf8.count) < Self.bytesInEnd
    if isShort {
      // A few words may stand anywhere in a book, so the places have to agree.
      guard isInOnePlace else { return false }
      // A page or a chapter is a wide place, so there the words have to be the same too.
      if span == nil, text != knownText { return false }
    }
    return Self.isWithin(text, knownText) || Self.isWithin(knownText, text)
  }

  private static func isWithin(_ part: String, _ whole: String) -> Bool {
    guard part.utf8.count < whole.utf8.count else { return part == whole }
    return whole.utf8.starts(with: part.utf8) || whole.utf8.firstRange(of: part.utf8) != nil
  }

  private static func keys(of highlight: Highlight, span: ClosedRange<Int>?) -> [UInt64] {
    let bytes = highlight.wording.utf8
    var keys = [FastHash.of(bytes.prefix(bytesInEnd)), ~FastHash.of(bytes.suffix(bytesInEnd))]
    if let span {
      keys += span.prefix(mostLocations - 1).map(key(ofLocation:))
      if span.count >= mostLocations { keys.append(key(ofLocation: span.upperBound)) }
    }
    return keys
  }

  private static func key(ofLocation location: Int) -> UInt64 { FastHash.joining(1, UInt64(location)) }

  // MARK: Combining

  private func combined(_ known: Highlight, _ new: Highlight) -> Highlight {
    let isNewLonger = new.wording.utf8.count > known.wording.utf8.count
    let keepsNew = preference == .later || isNewLonger

    var kept = keepsNew ? new : known
    let other = keepsNew ? known : new
    kept.note = Self.joined(known.note, new.note)
    kept.location = kept.location ?? other.location
    kept.date = kept.date ?? other.date
    return kept
  }

  /// A note that was added to replaces its first form. Any other is kept beside it.
  private static func joined(_ known: String?, _ new: String?) -> String? {
    guard let known, let new else { return known ?? new }
    if isWithin(new, known) { return known }
    if isWithin(known, new) { return new }
    return known + "\n\n" + new
  }
}
