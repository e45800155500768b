import Books
import OpenLibrary
import Platform

/// A book with gaps, and the rules for what a lookup may add to it.
struct Wanting {
  private(set) var book: Book
  /// The fields that a lookup may set: those that are empty, and when refreshing those that a lookup filled.
  private(set) var open: FieldSet = []
  /// The gaps that are worth a request. Other open fields are filled in passing.
  private(set) var gaps: FieldSet = []
  /// Newest first.
  private var earlier: [Lookup] = []
  /// For a book that was renamed after a lookup: how it stands without its lookups, until a search has judged them.
  private var unaided: (book: Book, open: FieldSet, gaps: FieldSet)?
  /// Whether the earlier lookups have turned out to be of another book.
  private(set) var dropsEarlier: Bool = false

  static let usualGaps: FieldSet = FieldSet(fields: [.title, .contributors, .description, .subjects, .coverFile])

  /// `changes` are those that name the book, oldest first.
  init(_ book: Book, unaided: Book? = nil, changes: [Change], worthAsking: FieldSet, refreshing: Bool) {
    self.book = book
    if let unaided {
      let anew = Wanting(unaided, changes: changes, worthAsking: worthAsking, refreshing: false)
      self.unaided = (unaided, anew.open, anew.gaps)
    }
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
    func consider<Value: Equatable>(_ field: Field, _ value: Value?, _ found: (Lookup) -> Value?) {
      if !edited.has(field), value == nil || refreshing && earlier.lazy.compactMap(found).first == value {
        open.add(field)
      }
    }
    consider(.title, book.title, \.title)
    consider(.contributors, book.contributors.first?.name, \.contributors.first?.name)
    consider(.year, book.year, \.year)
    consider(.description, book.description, \.description)
    consider(.subjects, book.subjects.first, \.subjects.first)
    consider(.averageRating, book.averageRating, \.averageRating)
    consider(.coverFile, book.cover.map(Path.name(of:)), \.coverFile)
    gaps = open.intersection(worthAsking)
  }

  var isRenamed: Bool { unaided != nil }
  var search: Search { Search(for: stated, gaps: unaided?.gaps ?? gaps) }

  /// A renamed book keeps its lookups if the search has led to the same record, or has failed. Otherwise it starts over.
  func judged(by finding: Finding) -> Wanting {
    guard let unaided, finding.match != nil || finding.failure == nil, !isAsEarlier(finding.match) else { return self }
    var anew = self
    (anew.book, anew.open, anew.gaps) = unaided
    (anew.book.id, anew.earlier, anew.unaided, anew.dropsEarlier) = (book.id, [], nil, true)
    return anew
  }

  /// A lookup holds only the identifiers that the book lacked.
  private func isAsEarlier(_ match: Match?) -> Bool {
    let found = earlier.flatMap(\.identifiers)
    return match?.identifiers.contains(where: (found.isEmpty ? book.identifiers : found).contains) ?? false
  }

  /// The book as the sources and the reader name it, so that a lookup never vouches for itself.
  var stated: Book {
    if let unaided { return unaided.book }
    var stated = book
    stated.identifiers.removeAll { id in earlier.contains { $0.identifiers.contains(id) } }
    if open.has(.title) { stated.title = nil }
    if open.has(.contributors) { stated.contributors = [] }
    return stated
  }

  /// A cover from an earlier lookup is replaced only if the book has turned out to be another.
  func wantsCover(given match: Match?) -> Bool {
    guard open.has(.coverFile) else { return false }
    let hadMatch = earlier.contains { !$0.identifiers.isEmpty }
    return book.cover == nil || hadMatch && match?.identifiers.contains(where: book.identifiers.contains) == false
  }

  /// What is new, or nil if nothing is.
  func lookup(from match: Match?, cover: String?) -> Lookup? {
    func new<Value: Equatable>(_ field: Field, _ value: Value?, _ current: Value?) -> Value? {
      open.has(field) && value != current ? value : nil
    }
    var found = Lookup()
    found.coverFile = new(.coverFile, cover, book.cover.map(Path.name(of:)))
    guard let match else { return found == Lookup() ? nil : found }
    found.title = new(.title, match.title, book.title)
    found.year = new(.year, match.year, book.year)
    found.description = new(.description, match.description, book.description)
    found.averageRating = new(.averageRating, match.averageRating, book.averageRating)
    if open.has(.contributors), match.contributors.map(\.name) != book.contributors.map(\.name) {
      found.contributors = match.contributors
    }
    if open.has(.subjects), !match.subjects.allSatisfy(book.subjects.contains) { found.subjects = match.subjects }
    guard found != Lookup() else { return nil }
    found.identifiers = match.identifiers.filter { !book.identifiers.contains($0) }
    return found
  }
}
