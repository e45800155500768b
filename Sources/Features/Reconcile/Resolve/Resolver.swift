import Books

/// Turns the records of one cluster, and the changes that name them, into a book.
///
/// The resolver holds what applies to the whole catalog, such as renamed tags and preferred sources. For each book it
/// gathers the `Claims`, and fills every field by the rule that `Field.describe` names for it.
///
/// Suppose that dedupe has joined a Goodreads record, "Emma" with 4 stars and the tag "classics", and a row of the
/// reader's sheet, "EMMA" with the tag "owned". The reader has since edited the rating to 4.5. The book is "Emma",
/// since Goodreads ranks above a sheet. It has 4.5 stars, since the edit is the latest change, and it has both tags.
///
/// This runs for every row of an import, so a book with one record and no changes takes fast paths throughout.
package struct Resolver: Sendable {
  /// The catalog's renames and deletions of tags and lists, oldest first.
  private let labelChanges: [RecordedChange]
  private let tagRules: TagRules
  private let sourceRules: SourceRules
  private let aliases: [String: String]
  private let renames: AuthorRenames

  /// `catalogChanges` are those that name no record. `aliases` run from a `PersonName.key` to a spelling.
  package init(catalogChanges: [RecordedChange], aliases: [String: String]) {
    labelChanges = catalogChanges.filter { recorded in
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
    var claims = claims(of: states, changes: changes)
    let presence = Self.presence(of: claims, isDeleted: isDeleted)

    var derived = DerivedBook(book: book(from: &claims, records: states, isShown: presence == .shown))
    derived.presence = presence
    derived.records = states.map(\.id)
    derived.sourceRecords = claims.states.map(\.id)
    derived.book.id = derived.records.min() ?? 0

    derived.hasStatedGenres = !derived.book.genres.isEmpty || claims.isEdited(.genres)
    if !derived.hasStatedGenres, let guess = Self.guessedGenres(in: claims) {
      derived.book.genres = guess
      derived.book.isGenreGuessed = true
    }
    return derived
  }

  /// Which source won each field that has a value, and why.
  package func origins(_ states: [RecordState], changes: [RecordedChange]) -> [FieldOrigin] {
    var claims = claims(of: states, changes: changes)
    claims.origins = []
    _ = book(from: &claims, records: states, isShown: true)
    return claims.origins ?? []
  }

  // MARK: Which records count

  private func claims(of states: [RecordState], changes: [RecordedChange]) -> Claims {
    let counted = Self.statesThatCount(among: states, changes: changes)
    let bestFirst = SourceRank.ordered(counted, rules: sourceRules)
    return Claims(states: bestFirst, changes: changes, sourceRules: sourceRules)
  }

  /// The records that are still in their sources. With none, those that have left.
  ///
  /// With none of those either, a book that the reader has worked on falls back on its forgotten and undone records.
  private static func statesThatCount(among states: [RecordState], changes: [RecordedChange]) -> [RecordState] {
    if states.allSatisfy(\.isListed) { return states }

    let listed = states.filter(\.isListed)
    if !listed.isEmpty { return listed }

    let left = states.filter { $0.presence == .left }
    if !left.isEmpty { return left }

    guard changes.contains(where: \.isOwnWork) else { return [] }
    return states.filter { $0.presence != .awaited }
  }

  /// A book that has left all of its sources is still shown if the reader has worked on it.
  private static func presence(of claims: Claims, isDeleted: Bool) -> DerivedBook.Presence {
    guard let best = claims.states.first else { return .withdrawn }
    if isDeleted { return .deleted }
    if best.isListed || claims.hasOwnWork { return .shown }
    return .left
  }

  /// The guess that came with a row of shelfie's own export, if there is one.
  private static func guessedGenres(in claims: Claims) -> [String]? {
    let state = claims.states.first { $0.record.isGenreGuessed && !$0.record.genres.isEmpty }
    return state?.record.genres
  }

  // MARK: The fields

  /// `records` are all of the book's records, including those that do not count among the claims.
  private func book(from claims: inout Claims, records: [RecordState], isShown: Bool) -> Book {
    var book = Book(id: 0)

    let hasSoleRecord = claims.soleState != nil
    if let sole = claims.soleState {
      Self.copyFields(of: sole.record, to: &book)
    }

    let tags = claims.tags(applying: labelChanges)
    for target in BookField.all {
      if hasSoleRecord, target.isCopiedFromSoleRecord { continue }
      resolve(target, of: &book, from: &claims, records: records, tags: tags, isShown: isShown)
    }
    book.editions = claims.editions
    book.sources = claims.states.map(\.key)

    // Two fields that are still empty can follow from others.
    if book.status == nil, claims.isOnPileToRead {
      book.status = .toRead
    }
    if book.year == nil, !claims.isEdited(.year) {
      book.year = book.editions.lazy.compactMap(\.year).min()
    }
    return book
  }

  /// The fast path for a book's only record. Reading through a pointer avoids a copy of the record for each field.
  private static func copyFields(of record: borrowing Record, to book: inout Book) {
    withUnsafePointer(to: record) { pointer in
      for target in BookField.copiedFromSoleRecord {
        guard let value = target.inRecord.read(at: pointer) else { continue }
        target.inBook.write(&book, value)
      }
    }
  }

  /// Fills one field by its rule. A rule may read the fields that come before it in `BookField.all`.
  @inline(__always)
  private func resolve(
    _ target: BookField, of book: inout Book, from claims: inout Claims, records: [RecordState], tags: ResolvedTags,
    isShown: Bool
  ) {
    let field = target.field
    switch target.rule {
    case .ranked where field == .genres:
      target.inBook.write(&book, claims.statedGenres())
    case .ranked:
      let value = claims.ranked(field, inRecord: { $0[field] }, inLookup: { $0[field] })
      target.inBook.write(&book, value)
    case .latest:
      target.inBook.write(&book, claims.latest(field))
    case .earliest:
      target.inBook.write(&book, claims.earliest(field))
    case .people where isShown:
      book.contributors = claims.contributors(aliases: aliases, renames: renames)
    case .people:
      // A book that is not shown is in no table of authors, so it would not be derived again when a spelling changes.
      book.contributors = claims.contributors(aliases: [:], renames: nil)
    case .cover:
      book.cover = claims.cover()
    case .identifiers:
      book.identifiers = claims.identifiers
    case .subjects:
      book.subjects = claims.subjects
    case .readings:
      book.readings = claims.readings(status: book.status)
    case .abandonedReadings:
      book.abandonedReadings = claims.abandonedReadings(of: book)
    case .readCount:
      book.readCount = claims.readCount(of: book)
    case .review:
      Self.resolveReview(of: &book, from: &claims)
    case .otherTexts where field == .otherReviews:
      book.otherReviews = claims.otherTexts(.review, exportedIn: field, besides: book.review)
    case .otherTexts:
      book.otherNotes = claims.otherTexts(.notes, exportedIn: field, besides: book.notes)
    case .extras:
      book.extras = claims.extras
    case .tags:
      book.tags = tags.names
    case .lists:
      book.lists = claims.lists(applying: labelChanges)
    case .privacy:
      book.isPrivate = claims.isPrivate(records: records, tags: tags, rules: tagRules)
    case .highlights:
      book.highlights = claims.highlights
    case .minutesRead:
      book.minutesRead = claims.minutesRead
    case .readingDays:
      book.readingDays = claims.readingDays
    case .filledWhenRead:
      break
    }
  }

  /// Sets the review, and its marked form if it has spoilers.
  private static func resolveReview(of book: inout Book, from claims: inout Claims) {
    guard let text = claims.latest(.review)?.text else { return }

    let review = claims.withKnownSpoilers(text)
    if review.hasSpoilers {
      book.review = review.plain
      book.markedReview = review.marked
    } else {
      book.review = text
    }
  }
}

extension Resolver {
  /// The tags, genres or lists that the reader made by hand, by their case-folded names.
  package static func declared(_ kind: Change.Label, in catalogChanges: [RecordedChange]) -> [String: String] {
    var names: [String: String] = [:]
    for recorded in catalogChanges {
      switch recorded.change {
      case .declare(kind, let name):
        names[name.caseFolded] = name
      case .discard(kind, let name):
        names[name.caseFolded] = nil
      case .renameTag(let oldName, let newName) where kind == .tag,
        .renameGenre(let oldName, let newName) where kind == .genre:
        let wasDeclared = names.removeValue(forKey: oldName.caseFolded) != nil
        if wasDeclared {
          names[newName.caseFolded] = newName
        }
      default:
        break
      }
    }
    return names
  }
}
