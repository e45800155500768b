import Books

/// Works on a record's fields by name.
extension Record {
  package func isEmpty(_ field: Field) -> Bool { self[field] == nil }

  package func hasSame(_ field: Field, as other: Record) -> Bool { self[field] == other[field] }

  /// Takes in another row of the same file for the same book: lists grow, and the later row's other values win,
  /// but for the status and rating of a reading that came before.
  package mutating func absorb(_ later: Record) {
    let (stops, isEarlier) = (stops + later.stops, later.isEarlierReading(than: self))
    stated.formUnion(later.stated)
    let isOtherEdition = Field.ofEdition.contains { !isEmpty($0) && !later.isEmpty($0) && !hasSame($0, as: later) }
    if isOtherEdition { otherEditions.appendMissing([later.edition]) }
    for field in Field.allCases where !later.isEmpty(field) {
      switch field {
      case _ where isOtherEdition && Field.ofEdition.contains(field): break
      case .otherEditions: otherEditions.appendMissing(later.otherEditions)
      case .readings: readings = Readings.merged(readings, later.readings)
      case .status where isEarlier && status != nil, .rating where isEarlier && rating != nil: break
      case .tags: tags.appendMissing(later.tags)
      case .subjects: subjects.appendMissing(later.subjects)
      case .genres: genres.appendMissing(later.genres)
      case .identifiers: identifiers.appendMissing(later.identifiers)
      case .lists: lists.appendMissing(later.lists)
      case .extras: extras.appendMissing(later.extras)
      case .writtenCells: writtenCells = Self.cells(writtenCells, then: later.writtenCells)
      case .review: review = Self.joined(review, later.review)
      case .notes: notes = Self.joined(notes, later.notes)
      case .added: added = [added, later.added].compactMap { $0 }.min()
      default: self[field] = later[field]
      }
    }
    abandonedReadings = []
    if self.stops != stops { abandonedReadings.appendMissing(stops) }
  }

  /// A log may run newest first, and a book that was read may still be on the list of those to read.
  private func isEarlierReading(than other: Record) -> Bool {
    func last(_ record: Record) -> PartialDate? { record.readings.compactMap { $0.finished ?? $0.started }.max() }
    guard let own = last(self) else { return status == .toRead && other.status != nil }
    return last(other).map { own < $0 && !own.isCompatible(with: $0) } ?? false
  }

  /// Dates read add up, so their cells do too. Any other field takes the later row's value.
  private static func cells(_ known: [WrittenCell], then later: [WrittenCell]) -> [WrittenCell] {
    known.filter { cell in !later.contains { $0.field == cell.field } }
      + later.map { cell in
        guard cell.field == .readings, let first = known.first(where: { $0.field == .readings }) else { return cell }
        return WrittenCell(.readings, text: first.text + "\n" + cell.text, isGuess: cell.isGuess)
      }
  }

  private static func joined(_ first: String?, _ second: String?) -> String? {
    guard let first, let second else { return first ?? second }
    return first == second || first.hasSuffix("\n\n" + second) ? first : Review.joined(first, second)
  }
}
