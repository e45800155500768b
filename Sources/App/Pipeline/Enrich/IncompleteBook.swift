import Books
import Platform
import Providers

/// A book on its way through the providers: which fields a lookup may still set, and what it has gained so far.
struct IncompleteBook {
  private(set) var book: Book
  /// The book as the sources and the reader name it, so that a lookup never vouches for itself.
  private let stated: Book
  private let worthAsking: FieldSet
  /// The fields that a lookup may set: those that are empty, and when refreshing those that a lookup filled.
  private var open: FieldSet
  /// The lookups of earlier runs, newest first.
  private var earlier: [Lookup] = []
  /// For a book that was renamed after a lookup, `book` and `open` as they will be if that found another book.
  private var freshStart: (book: Book, open: FieldSet)?

  /// Whether the earlier lookups have turned out to be of another book.
  private(set) var dropsEarlier: Bool = false
  /// One for each provider or host that gave something.
  private(set) var gains: [Lookup] = []
  /// One for each provider that was asked.
  private(set) var findings: [Finding] = []
  private(set) var coverFailure: FetchError?
  private(set) var coverRefusal: String?

  /// `changes` are those that name the book, oldest first. `withoutLookups` is given only for a renamed book.
  init(_ book: Book, withoutLookups: Book? = nil, changes: [Change], job: EnrichJob) {
    var edited: FieldSet = []
    for change in changes {
      switch change {
      case .set(let edit): edited.add(edit.field)
      case .release(let field): edited.subtract(FieldSet(field))
      case .lookup(Lookup()): earlier = []
      case .lookup(let found): earlier.insert(found, at: 0)
      default: break
      }
    }
    (self.book, worthAsking) = (book, job.gaps)
    open = Self.openFields(of: book, replacing: job.refresh ? earlier : []).subtracting(edited)
    freshStart = withoutLookups.map { ($0, Self.openFields(of: $0, replacing: []).subtracting(edited)) }
    var stated = book
    stated.identifiers.removeAll(where: earlier.flatMap(\.identifiers).contains)
    if open.has(.title) { stated.title = nil }
    if open.has(.contributors) { stated.contributors = [] }
    self.stated = withoutLookups ?? stated
  }

  var wanted: Finder.Wanted { (stated, (freshStart?.open ?? open).intersection(worthAsking)) }
  var needsLookup: Bool { freshStart != nil || !wanted.gaps.isEmpty }
  var lacksOnlyCover: Bool { freshStart == nil && wanted.gaps == FieldSet(.coverFile) }

  /// A renamed book keeps its lookups if the search has led to the same record, or has failed. Otherwise it starts over.
  mutating func checkEarlierLookups(against finding: Finding) {
    guard let fresh = freshStart.take(), finding.match != nil || finding.failure == nil else { return }
    // A lookup holds only the identifiers that the book lacked.
    let found = earlier.flatMap(\.identifiers)
    if finding.match?.identifiers.contains(where: (found.isEmpty ? book.identifiers : found).contains) == true {
      return
    }
    let id = book.id
    (book, open) = fresh
    (book.id, earlier, dropsEarlier) = (id, [], true)
  }

  /// A cover from an earlier lookup is replaced only if the book has turned out to be another.
  func wantsCover(given match: Match?) -> Bool {
    guard open.has(.coverFile) else { return false }
    let hadMatch = earlier.contains { !$0.identifiers.isEmpty }
    return book.cover == nil || hadMatch && match?.identifiers.contains(where: book.identifiers.contains) == false
  }

  /// Keeps what is new, and closes the fields that now have a value. `finding` is nil if no provider was asked.
  mutating func take(_ finding: Finding?, cover: CoverFetcher.Outcome) {
    (coverFailure, coverRefusal) = (cover.failure, coverRefusal ?? cover.refusal)
    var found = Lookup()
    found.coverFile = new(.coverFile, cover.file, book.cover.map(Path.name(of:)))
    if cover.file != nil || finding?.match != nil && book.cover != nil { open.subtract(FieldSet(.coverFile)) }
    if let host = cover.importedFrom, found.coverFile != nil {
      found.provider = host
      gains.append(found)
      found = Lookup()
    }
    if let finding { findings.append(finding) }
    guard let match = finding?.match else { return }
    found.title = new(.title, match.title, book.title)
    found.year = new(.year, match.year, book.year)
    found.description = new(.description, match.description, book.description)
    found.averageRating = new(.averageRating, match.averageRating, book.averageRating)
    if open.has(.contributors), match.contributors.map(\.name) != book.contributors.map(\.name) {
      found.contributors = match.contributors
    }
    if open.has(.subjects), !match.subjects.allSatisfy(book.subjects.contains) { found.subjects = match.subjects }
    // A cover's URL closes no gap, since it may have led to no picture.
    open = match.leftOpen(of: open).union(open.intersection(FieldSet(.coverFile)))
    guard found != Lookup() else { return }
    (found.identifiers, found.provider) = (match.identifiers.filter { !book.identifiers.contains($0) }, match.provider)
    gains.append(found)
  }

  private func new<Value: Equatable>(_ field: Field, _ value: Value?, _ current: Value?) -> Value? {
    open.has(field) && value != current ? value : nil
  }

  /// The fields that are empty, or whose value came from one of these lookups.
  private static func openFields(of book: Book, replacing lookups: [Lookup]) -> FieldSet {
    var open: FieldSet = []
    func consider<Value: Equatable>(_ field: Field, _ value: Value?, _ found: (Lookup) -> Value?) {
      if value == nil || lookups.lazy.compactMap(found).first == value { open.add(field) }
    }
    consider(.title, book.title, \.title)
    consider(.contributors, book.contributors.first?.name, \.contributors.first?.name)
    consider(.year, book.year, \.year)
    consider(.description, book.description, \.description)
    consider(.subjects, book.subjects.first, \.subjects.first)
    consider(.averageRating, book.averageRating, \.averageRating)
    consider(.coverFile, book.cover.map(Path.name(of:)), \.coverFile)
    return open
  }
}
