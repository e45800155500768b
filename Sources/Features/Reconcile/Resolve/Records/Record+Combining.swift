import Books

/// Combines the rows that one file has for the same book.
///
/// A reading log may list *Emma* twice: read in 2024 with 5 stars, and further down, read in 2020 with 3 stars. The
/// combined record has both readings and both reviews. It has 5 stars, since that rating is of the later reading.
extension Record {
  /// Takes in a row from further down the file.
  ///
  /// Lists grow, and texts are joined. In other fields the later row's value wins, except for the status and the
  /// rating of a reading that happened earlier.
  package mutating func absorb(_ later: Record) {
    let allGivenUp = givenUpReadings + later.givenUpReadings
    let isEarlierReading = later.isEarlierReading(than: self)
    let isOtherEdition = later.isOtherEdition(than: self)

    stated.formUnion(later.stated)
    if isOtherEdition {
      otherEditions.appendMissing([later.edition])
    }

    for field in Field.allCases where !later.isEmpty(field) {
      if isOtherEdition, Field.ofEdition.contains(field) { continue }
      if isEarlierReading, isDecidedByLastReading(field), !isEmpty(field) { continue }
      absorb(field, from: later)
    }

    // The readings that were given up are named only if the combined status does not imply just those.
    abandonedReadings = []
    if givenUpReadings != allGivenUp {
      abandonedReadings.appendMissing(allGivenUp)
    }
  }

  private mutating func absorb(_ field: Field, from later: Record) {
    switch field {
    case .otherEditions: otherEditions.appendMissing(later.otherEditions)
    case .tags: tags.appendMissing(later.tags)
    case .subjects: subjects.appendMissing(later.subjects)
    case .genres: genres.appendMissing(later.genres)
    case .identifiers: identifiers.appendMissing(later.identifiers)
    case .lists: lists.appendMissing(later.lists)
    case .extras: extras.appendMissing(later.extras)
    case .readings: readings = Readings.merged(readings, later.readings)
    case .highlights: highlights = HighlightList.merged([highlights, later.highlights], keeping: .longer)
    case .readingDays: readingDays = readingDays.merged(with: later.readingDays, by: +)
    case .minutesRead: minutesRead = max(minutesRead ?? 0, later.minutesRead ?? 0)
    case .writtenCells: writtenCells = Self.combined(writtenCells, later.writtenCells)
    case .review: review = Self.joined(review, later.review)
    case .notes: notes = Self.joined(notes, later.notes)
    case .added: added = Self.earlier(added, later.added)
    default: self[field] = later[field]
    }
  }

  private func isDecidedByLastReading(_ field: Field) -> Bool { field == .status || field == .rating }

  /// Whether both have a value for some part of the edition, such as the ISBN, and the values differ.
  private func isOtherEdition(than other: Record) -> Bool {
    Field.ofEdition.contains { field in
      !isEmpty(field) && !other.isEmpty(field) && !hasSame(field, as: other)
    }
  }

  /// Whether this row is about an earlier time than the other.
  ///
  /// A log may run newest first, and a book that was read may still be on the list of those to read.
  private func isEarlierReading(than other: Record) -> Bool {
    guard let date = lastReadingDate else { return status == .toRead && other.status != nil }
    guard let otherDate = other.lastReadingDate else { return false }
    return date < otherDate && !date.isCompatible(with: otherDate)
  }

  private var lastReadingDate: PartialDate? {
    readings.compactMap { $0.finished ?? $0.started }.max()
  }

  /// Dates read add up, so their cells are joined. For any other field, the later row's cell replaces the first.
  private static func combined(_ first: [WrittenCell], _ later: [WrittenCell]) -> [WrittenCell] {
    var cells = first.filter { cell in
      !later.contains { $0.field == cell.field }
    }

    let firstDates = first.first { $0.field == .readings }
    for cell in later {
      if cell.field == .readings, let firstDates {
        cells.append(WrittenCell(.readings, text: firstDates.text + "\n" + cell.text, isGuess: cell.isGuess))
      } else {
        cells.append(cell)
      }
    }
    return cells
  }

  /// Both texts as paragraphs of one, unless the first already ends with the second.
  private static func joined(_ first: String?, _ second: String?) -> String? {
    guard let first, let second else { return first ?? second }
    if first == second || first.hasSuffix("\n\n" + second) { return first }
    return Review.joined(first, second)
  }

  private static func earlier(_ one: PartialDate?, _ other: PartialDate?) -> PartialDate? {
    guard let one, let other else { return one ?? other }
    return min(one, other)
  }
}
