import Books

/// Works on a record's fields by name.
extension Record {
  package func isEmpty(_ field: Field) -> Bool { hasSame(field, as: Self.blank) }

  package func hasSame(_ field: Field, as other: Record) -> Bool { Self.access(field).isSame(self, other) }

  package mutating func copy(_ field: Field, from other: Record) { Self.access(field).copy(other, &self) }

  /// Takes in another row of the same file for the same book: lists grow, and the later row's other values win.
  package mutating func absorb(_ later: Record) {
    stated.formUnion(later.stated)
    let isOtherEdition = Self.editionFields.contains { !isEmpty($0) && !later.isEmpty($0) && !hasSame($0, as: later) }
    if isOtherEdition { otherEditions.appendMissing([later.edition]) }
    for field in Field.allCases where !later.isEmpty(field) {
      switch field {
      case _ where isOtherEdition && Self.editionFields.contains(field): break
      case .otherEditions: otherEditions.appendMissing(later.otherEditions)
      case .readings: readings = Readings.merged(readings, later.readings)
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
      default: copy(field, from: later)
      }
    }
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
    return first == second || first.hasSuffix("\n\n" + second) ? first : first + "\n\n" + second
  }

  private static let editionFields: [Field] = [.isbn, .publisher, .editionYear, .pages, .language, .format]
  private static let blank: Record = Record()
  private static let accesses: [FieldAccess] = Field.allCases.map(FieldAccess.init)
  private static func access(_ field: Field) -> FieldAccess { accesses[Int(field.rawValue) - 1] }
}

private struct FieldAccess: Sendable {
  let isSame: @Sendable (Record, Record) -> Bool
  let copy: @Sendable (Record, inout Record) -> Void

  @inline(__always)
  private init<Value: Equatable & Sendable>(path: any WritableKeyPath<Record, Value> & Sendable) {
    isSame = { $0[keyPath: path] == $1[keyPath: path] }
    copy = { $1[keyPath: path] = $0[keyPath: path] }
  }

  init(_ field: Field) {
    switch field {
    case .title: self.init(path: \.title)
    case .contributors: self.init(path: \.contributors)
    case .year: self.init(path: \.year)
    case .series: self.init(path: \.series)
    case .isbn: self.init(path: \.edition.isbn)
    case .publisher: self.init(path: \.edition.publisher)
    case .editionYear: self.init(path: \.edition.year)
    case .pages: self.init(path: \.edition.pages)
    case .language: self.init(path: \.edition.language)
    case .format: self.init(path: \.edition.format)
    case .otherEditions: self.init(path: \.otherEditions)
    case .identifiers: self.init(path: \.identifiers)
    case .status: self.init(path: \.status)
    case .rating: self.init(path: \.rating)
    case .review: self.init(path: \.review)
    case .notes: self.init(path: \.notes)
    case .favorite: self.init(path: \.favorite)
    case .added: self.init(path: \.added)
    case .acquired: self.init(path: \.acquired)
    case .readCount: self.init(path: \.readCount)
    case .readings: self.init(path: \.readings)
    case .tags: self.init(path: \.tags)
    case .genres: self.init(path: \.genres)
    case .subjects: self.init(path: \.subjects)
    case .lists: self.init(path: \.lists)
    case .description: self.init(path: \.description)
    case .coverURL: self.init(path: \.coverURL)
    case .coverFile: self.init(path: \.coverFile)
    case .pdf: self.init(path: \.pdf)
    case .averageRating: self.init(path: \.averageRating)
    case .modified: self.init(path: \.modified)
    case .importTags: self.init(path: \.importTags)
    case .extras: self.init(path: \.extras)
    case .writtenCells: self.init(path: \.writtenCells)
    }
  }
}

extension Array where Element: Hashable {
  mutating func appendMissing(_ others: [Element]) {
    guard !others.isEmpty else { return }
    var known = Set(self)
    for other in others where known.insert(other).inserted { append(other) }
  }
}
