import Books

/// Turns the facts about a cluster of records into its book.
package struct Resolver: Sendable {
  /// The catalog's tag renames and discards, oldest first.
  private let labelRules: [RecordedChange]
  private let tagRules: TagRules
  private let sourceRules: SourceRules
  private let aliases: [String: String]
  private let renames: AuthorRenames

  /// `catalogChanges` are those that name no record; `aliases` run from a `PersonName.key` to a spelling.
  package init(catalogChanges: [RecordedChange], aliases: [String: String]) {
    labelRules = catalogChanges.filter { recorded in
      switch recorded.change {
      case .renameTag, .discard: true
      default: false
      }
    }
    tagRules = TagRules(catalogChanges)
    sourceRules = SourceRules(catalogChanges)
    self.aliases = aliases
    renames = AuthorRenames(catalogChanges, aliases: aliases)
  }

  /// `states` hold every record of the cluster, and `changes` all that name any of them, oldest first.
  package func derive(_ states: [RecordState], changes: [RecordedChange], isDeleted: Bool) -> DerivedBook {
    var claims = claims(states, changes)
    let presence = Self.presence(of: claims, isDeleted: isDeleted)
    var derived = DerivedBook(book: book(from: &claims, records: states, isShown: presence == .shown))
    derived.records = states.map(\.id)
    derived.book.id = derived.records.min() ?? 0
    derived.presence = presence
    derived.sourceRecords = claims.states.map(\.id)
    derived.hasStatedGenres = !derived.book.genres.isEmpty || claims.isEdited(.genres)
    if !derived.hasStatedGenres,
      let guess = claims.states.first(where: { $0.record.isGenreGuessed && !$0.record.genres.isEmpty })
    {
      (derived.book.genres, derived.book.isGenreGuessed) = (guess.record.genres, true)
    }
    return derived
  }

  /// Which source won each field that has a value, and why.
  package func origins(_ states: [RecordState], changes: [RecordedChange]) -> [FieldOrigin] {
    var claims = claims(states, changes)
    claims.origins = []
    _ = book(from: &claims, records: states, isShown: true)
    return claims.origins ?? []
  }

  /// The records that are still in their sources speak for the book. With none, the others do.
  private func claims(_ states: [RecordState], _ changes: [RecordedChange]) -> Claims {
    var speaking = states
    if !states.allSatisfy(\.isListed) {
      speaking = states.filter(\.isListed)
      if speaking.isEmpty { speaking = states.filter { $0.presence == .left } }
      if speaking.isEmpty, changes.contains(where: \.isOwnWork) { speaking = states.filter { $0.presence != .awaited } }
    }
    return Claims(states: SourceRank.ordered(speaking, rules: sourceRules), changes: changes, sourceRules: sourceRules)
  }

  /// A book that no source has any more stays for the sake of the reader's own work on it.
  private static func presence(of claims: Claims, isDeleted: Bool) -> DerivedBook.Presence {
    guard let best = claims.states.first else { return .withdrawn }
    if isDeleted { return .deleted }
    return best.isListed || claims.hasOwnWork ? .shown : .left
  }

  /// In the order in which `explain` lists them. The read count rests on the status and the readings.
  private static let fields: [(Field, FieldAccess<Book>, FieldRow.Rule)] = Field.ofBook(startingWith: [
    .title, .contributors, .year, .series, .genres, .description, .coverFile, .coverURL, .pdf, .averageRating, .status,
    .rating, .review, .notes, .favorite, .added, .acquired, .readings, .abandonedReadings,
  ]).filter { $0 != .markedReview && $0 != .isGenreGuessed }.compactMap { field in
    field.row.book.map { (field, $0.access, $0.rule) }
  }

  /// Whether a book of one record just has that record's value.
  private static func isPlain(_ field: Field, _ rule: FieldRow.Rule) -> Bool {
    switch rule {
    case .ranked: field != .genres
    case .latest, .earliest: true
    default: false
    }
  }

  private static let plainFields: [(from: FieldAccess<Record>, to: FieldAccess<Book>)] = fields.compactMap {
    field, access, rule in
    isPlain(field, rule) ? (field.row.record, access) : nil
  }

  private static func copyPlainFields(of record: borrowing Record, to book: inout Book) {
    withUnsafePointer(to: record) { record in
      for field in plainFields {
        if let value = field.from.read(at: record) { field.to.write(&book, value) }
      }
    }
  }

  private func book(from claims: inout Claims, records: [RecordState], isShown: Bool) -> Book {
    var book = Book(id: 0)
    // The record of most books is all that there is to go by.
    let hasSoleRecord = claims.soleState != nil
    if let sole = claims.soleState { Self.copyPlainFields(of: sole.record, to: &book) }
    let tags = claims.tags(under: labelRules)
    for (field, access, rule) in Self.fields {
      if hasSoleRecord, Self.isPlain(field, rule) { continue }
      switch rule {
      case .ranked where field == .genres:
        access.write(&book, claims.ranked(field, { $0.isGenreGuessed ? nil : $0[field] }, lookup: { $0[field] }))
      case .ranked: access.write(&book, claims.ranked(field, { $0[field] }, lookup: { $0[field] }))
      case .latest: access.write(&book, claims.latest(field))
      case .earliest: access.write(&book, claims.earliest(field))
      case .people:
        // A book that is not shown is in no table of authors, so a new spelling could not find it.
        book.contributors = claims.contributors(aliases: isShown ? aliases : [:], renames: isShown ? renames : nil)
      case .cover: book.cover = cover(from: &claims)
      case .identifiers: book.identifiers = claims.identifiers
      case .subjects: book.subjects = claims.subjects
      case .readings: book.readings = claims.readings
      case .abandonedReadings: book.abandonedReadings = claims.abandonedReadings(of: book)
      case .review:
        guard let text = claims.latest(field)?.text else { continue }
        let review = claims.withKnownSpoilers(text)
        (book.review, book.markedReview) = review.hasSpoilers ? (review.plain, review.marked) : (text, nil)
      case .otherTexts where field == .otherReviews:
        book.otherReviews = claims.otherTexts(.review, carriedIn: field, besides: book.review)
      case .otherTexts: book.otherNotes = claims.otherTexts(.notes, carriedIn: field, besides: book.notes)
      case .extras: book.extras = claims.extras
      case .readCount: book.readCount = readCount(of: book, claims)
      case .tags: book.tags = tags.names
      case .privacy: book.isPrivate = claims.isPrivate(records: records, tags: tags, rules: tagRules)
      case .filledWhenRead: break
      case .lists: book.lists = claims.lists(under: labelRules)
      }
    }
    if book.status == nil, claims.isOnPileToRead { book.status = .toRead }
    book.editions = claims.editions
    if book.year == nil, !claims.isEdited(.year) { book.year = book.editions.lazy.compactMap(\.year).min() }
    book.sources = claims.states.map(\.key)
    return book
  }

  /// The reader's edit, a file's own image, one attached from a folder, then a lookup's.
  private func cover(from claims: inout Claims) -> String? {
    if !claims.isEdited(.coverFile), !claims.states.contains(where: { $0.record.coverFile != nil }) {
      for recorded in claims.changes.reversed() {
        guard case .attachCover(let file) = recorded.change else { continue }
        claims.note(.coverFile, nil, .attachedCover(entry: recorded.entry))
        return file
      }
    }
    return claims.ranked(.coverFile, { $0.coverFile }, lookup: \.coverFile)
  }

  /// Sources count the same readings, so their counts are not added up.
  private func readCount(of book: Book, _ claims: Claims) -> Int {
    var count = max(book.readings.count(where: book.hasFinished), book.status == .read ? 1 : 0)
    if claims.isEdited(.readCount) { return claims.edited.readCount ?? 0 }
    for state in claims.states { count = max(count, state.record.readCount ?? 0) }
    return count
  }
}

extension Resolver {
  /// The tags, genres or lists that the reader made by hand, by their case-folded names.
  package static func declared(_ kind: Change.Label, in catalogChanges: [RecordedChange]) -> [String: String] {
    var names: [String: String] = [:]
    for recorded in catalogChanges {
      switch recorded.change {
      case .declare(kind, let name): names[name.caseFolded] = name
      case .discard(kind, let name): names[name.caseFolded] = nil
      case .renameTag(let old, let new) where kind == .tag:
        if names.removeValue(forKey: old.caseFolded) != nil { names[new.caseFolded] = new }
      default: break
      }
    }
    return names
  }
}
