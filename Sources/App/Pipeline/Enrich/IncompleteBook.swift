import Books
import Platform
import Providers

/// A book on its way through the providers: which fields a lookup may still set, and what it has gained so far.
///
/// Those fields are called open. Say *Emma* has no synopsis and no cover, so both are open. The first provider has a
/// synopsis, which becomes a gain and closes that field. The second is then asked for the cover alone. A field that the
/// reader has edited is never open, even if they emptied it.
struct IncompleteBook {
  /// How a renamed book starts over, if its earlier lookups turn out to have found another book.
  private struct FreshStart {
    /// The book without any lookups.
    let book: Book
    let openFields: FieldSet
  }

  private(set) var book: Book
  /// The book as the sources and the reader name it, so that a lookup never confirms itself.
  private let bookToSearchFor: Book
  /// The fields that are worth a request.
  private let requestedFields: FieldSet
  /// The fields that a lookup may set: those that are empty, and when refreshing those that a lookup filled.
  private var openFields: FieldSet
  /// The lookups of earlier runs that are in force, newest first.
  private var earlierLookups: [Lookup]
  /// Set for a book that was renamed after a lookup, until `checkEarlierLookups` is called.
  private var freshStart: FreshStart?

  /// Whether the earlier lookups have turned out to be of another book.
  private(set) var dropsEarlierLookups: Bool = false
  /// One for each provider or host that gave something.
  private(set) var gains: [Lookup] = []
  /// One for each provider that was asked.
  private(set) var findings: [Finding] = []
  private(set) var coverFailure: FetchError?
  /// The match that named the cover, unless only the book's own URL was tried.
  private(set) var matchWithFailedCover: Match?
  private(set) var coverRefusal: String?

  /// `changes` are the book's changes, oldest first. `withoutLookups` is given only for a renamed book.
  init(_ book: Book, withoutLookups: Book? = nil, changes: [Change], job: EnrichJob) {
    let editedFields = Self.editedFields(in: changes)
    let lookups = Self.lookupsInForce(in: changes)
    let replaceable = job.refresh ? lookups : []

    self.book = book
    requestedFields = job.gaps
    earlierLookups = lookups
    openFields = Self.openFields(of: book, replacing: replaceable).subtracting(editedFields)

    if let withoutLookups {
      let freshFields = Self.openFields(of: withoutLookups, replacing: []).subtracting(editedFields)
      freshStart = FreshStart(book: withoutLookups, openFields: freshFields)
      bookToSearchFor = withoutLookups
    } else {
      bookToSearchFor = Self.withoutFoundNames(book, lookups: lookups, openFields: openFields)
    }
  }

  /// What to ask a provider for.
  var wanted: Finder.Wanted {
    let open = freshStart?.openFields ?? openFields
    return Finder.Wanted(book: bookToSearchFor, gaps: open.intersection(requestedFields))
  }

  var needsLookup: Bool { freshStart != nil || !wanted.gaps.isEmpty }
  var lacksOnlyCover: Bool { freshStart == nil && wanted.gaps == FieldSet(.coverFile) }

  /// Whether it is from a Goodreads export, which has no addresses of covers, and has got no cover.
  var mayHaveCoverInFeed: Bool {
    guard book.cover == nil, book.coverURL == nil, openFields.has(.coverFile), coverFailure == nil else { return false }
    return book.identifiers.contains { $0.scheme == .goodreads }
  }

  /// Decides, at the first finding, whether a renamed book keeps its earlier lookups.
  ///
  /// It keeps them if the search has failed, or has led to the same listing as before. Otherwise it starts over.
  mutating func checkEarlierLookups(against finding: Finding) {
    guard let fresh = freshStart else { return }
    freshStart = nil

    if let match = finding.match {
      if isSameAsEarlier(match) { return }
    } else if finding.failure != nil {
      return
    }

    let id = book.id
    book = fresh.book
    book.id = id
    openFields = fresh.openFields
    earlierLookups = []
    dropsEarlierLookups = true
  }

  /// Whether a cover should be fetched. One from an earlier lookup is replaced only if the match is another book.
  func wantsCover(given match: Match?) -> Bool {
    guard openFields.has(.coverFile) else { return false }
    if book.cover == nil { return true }

    let hadMatch = earlierLookups.contains { !$0.identifiers.isEmpty }
    guard hadMatch, let match else { return false }
    return !match.identifiers.contains(where: book.identifiers.contains)
  }

  /// Adds what is new to `gains`, and closes the fields that now have a value. `finding` is nil if no provider was
  /// asked.
  mutating func apply(_ finding: Finding?, cover: CoverFetcher.Outcome) {
    // A later provider that has no cover either does not make up for a failure.
    if cover.file != nil {
      coverFailure = nil
    } else if cover.failure != nil, matchWithFailedCover == nil {
      coverFailure = cover.failure
      matchWithFailedCover = finding?.match
    }
    if coverRefusal == nil {
      coverRefusal = cover.refusal
    }

    var newCover = newValue(cover.file, of: .coverFile, current: Self.coverName(of: book))
    let keepsPresentCover = finding?.match != nil && book.cover != nil
    if cover.file != nil || keepsPresentCover {
      openFields.subtract(FieldSet(.coverFile))
    }

    // A cover from the book's own URL is credited to its host, and not to the provider.
    if let host = cover.importedFrom, newCover != nil {
      var gain = Lookup()
      gain.coverFile = newCover
      gain.provider = host
      gains.append(gain)
      newCover = nil
    }

    guard let finding else { return }
    findings.append(finding)
    if let match = finding.match {
      apply(match, newCover: newCover)
    }
  }

  /// Takes what came of trying the failed cover again.
  mutating func applySecondTry(_ cover: CoverFetcher.Outcome) {
    coverFailure = cover.failure
    guard let file = newValue(cover.file, of: .coverFile, current: Self.coverName(of: book)) else { return }

    var gain = Lookup()
    gain.coverFile = file
    gain.provider = cover.importedFrom ?? matchWithFailedCover?.provider
    if cover.importedFrom == nil {
      gain.identifiers = matchWithFailedCover?.identifiers.filter { !book.identifiers.contains($0) } ?? []
    }
    gains.append(gain)
    openFields.subtract(FieldSet(.coverFile))
  }

  private mutating func apply(_ match: Match, newCover: String?) {
    var gain = Lookup()
    gain.coverFile = newCover
    gain.title = newValue(match.title, of: .title, current: book.title)
    gain.year = newValue(match.year, of: .year, current: book.year)
    gain.pages = newValue(match.pages, of: .pages, current: book.pages)
    gain.isbn = newValue(match.isbn, of: .isbn, current: book.isbn)
    gain.description = newValue(match.description, of: .description, current: book.description)
    gain.averageRating = newValue(match.averageRating, of: .averageRating, current: book.averageRating)
    if openFields.has(.contributors), match.contributors.map(\.name) != book.contributors.map(\.name) {
      gain.contributors = match.contributors
    }
    if openFields.has(.subjects), !match.subjects.allSatisfy(book.subjects.contains) {
      gain.subjects = match.subjects
    }

    // A cover's URL does not close that field, since it may have led to no picture.
    let wasCoverOpen = openFields.has(.coverFile)
    openFields = match.leftOpen(of: openFields)
    if wasCoverOpen {
      openFields.add(.coverFile)
    }

    guard gain != Lookup() else { return }
    gain.identifiers = match.identifiers.filter { !book.identifiers.contains($0) }
    gain.provider = match.provider
    gains.append(gain)
  }

  /// Returns the value if the field is open and the book has another, or else nil.
  private func newValue<Value: Equatable>(_ value: Value?, of field: Field, current: Value?) -> Value? {
    guard openFields.has(field), value != current else { return nil }
    return value
  }

  private func isSameAsEarlier(_ match: Match) -> Bool {
    // A lookup holds only the identifiers that the book lacked. If there are none, the book's own are compared.
    let foundEarlier = earlierLookups.flatMap(\.identifiers)
    let known = foundEarlier.isEmpty ? book.identifiers : foundEarlier
    return match.identifiers.contains(where: known.contains)
  }

  // MARK: The state before any request

  /// The fields that the reader has set and not reset since.
  private static func editedFields(in changes: [Change]) -> FieldSet {
    var edited: FieldSet = []
    for change in changes {
      switch change {
      case .set(let edit): edited.add(edit.field)
      case .release(let field): edited.subtract(FieldSet(field))
      default: break
      }
    }
    return edited
  }

  /// The lookups that no later one has cancelled, newest first.
  private static func lookupsInForce(in changes: [Change]) -> [Lookup] {
    var lookups: [Lookup] = []
    for change in changes.reversed() {
      guard case .lookup(let found) = change else { continue }
      if found.cancelsEarlierLookups { break }
      lookups.append(found)
    }
    return lookups
  }

  /// The book without the identifiers that lookups gave it, and without a title or authors that a lookup may replace.
  private static func withoutFoundNames(_ book: Book, lookups: [Lookup], openFields: FieldSet) -> Book {
    var stripped = book
    let foundIdentifiers = lookups.flatMap(\.identifiers)
    stripped.identifiers.removeAll(where: foundIdentifiers.contains)
    if book.isbn != nil, lookups.contains(where: { $0.isbn == book.isbn }) {
      stripped.editions[0].isbn = nil
    }
    if openFields.has(.title) { stripped.title = nil }
    if openFields.has(.contributors) { stripped.contributors = [] }
    return stripped
  }

  /// The fields that are empty, or whose value came from the newest of these lookups that has one.
  private static func openFields(of book: Book, replacing lookups: [Lookup]) -> FieldSet {
    var open: FieldSet = []
    func consider<Value: Equatable>(_ field: Field, _ value: Value?, _ valueInLookup: (Lookup) -> Value?) {
      if value == nil || lookups.lazy.compactMap(valueInLookup).first == value {
        open.add(field)
      }
    }

    consider(.title, book.title, \.title)
    consider(.contributors, book.contributors.first?.name, \.contributors.first?.name)
    consider(.year, book.year, \.year)
    consider(.isbn, book.isbn, \.isbn)
    if !book.editions.contains(where: \.isAudiobook) {
      consider(.pages, book.pages, \.pages)
    }
    consider(.description, book.description, \.description)
    consider(.subjects, book.subjects.first, \.subjects.first)
    consider(.averageRating, book.averageRating, \.averageRating)
    consider(.coverFile, coverName(of: book), \.coverFile)
    return open
  }

  /// The name that the book's cover has in the cover store.
  private static func coverName(of book: Book) -> String? { book.cover.map(Path.name(of:)) }
}
