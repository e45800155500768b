import Books
import OpenLibrary

/// What enriching did, book by book.
package struct EnrichReport {
  package struct Entry {
    package let id: Int
    package let title: String
    /// What came close, for an unsure book, or what went wrong, for a failed one.
    package let detail: String?
  }

  /// Books that gained something.
  package internal(set) var found: Int = 0
  package internal(set) var covers: Int = 0
  package internal(set) var synopses: Int = 0
  package internal(set) var titles: Int = 0
  /// Books that lost what was found for a name that they no longer have.
  package internal(set) var dropped: Int = 0
  /// Whether a book gained a title or an author, and so may turn out to be a duplicate.
  package private(set) var hasNamedBooks: Bool = false
  /// Books for which a dump names a cover, which it takes the network to fetch.
  package internal(set) var coversToFetch: Int = 0
  /// Books that Open Library has, with nothing that they lack.
  package internal(set) var nothingNew: Int = 0
  package internal(set) var unsure: [Entry] = []
  package internal(set) var notFound: [Entry] = []
  /// A book that gained something may be here too.
  package internal(set) var failed: [Entry] = []
  /// Why no server could be reached, if none could.
  package internal(set) var noNetwork: String?
  /// Covers that were refused.
  package internal(set) var warnings: [String] = []
  package internal(set) var damagedDumps: [String] = []

  /// Whether running again might bring more.
  package var isPartial: Bool { !failed.isEmpty || !damagedDumps.isEmpty }

  mutating func add(_ book: Book, finding: Finding?, cover: CoverFetcher.Outcome, gained: Lookup?) {
    func entry(_ detail: String?) -> Entry { Entry(id: book.id, title: book.displayTitle, detail: detail) }
    if let gained {
      found += 1
      covers += gained.coverFile == nil ? 0 : 1
      synopses += gained.description == nil ? 0 : 1
      titles += gained.title == nil ? 0 : 1
      hasNamedBooks = hasNamedBooks || gained.title != nil || !gained.contributors.isEmpty
    }
    if let refusal = cover.refusal { warnings.append("the cover of \(book.displayTitle): \(refusal)") }
    if let failure = finding?.failure ?? cover.failure {
      failed.append(entry(failure.description))
    } else if finding?.match != nil {
      nothingNew += gained == nil ? 1 : 0
    } else if let doubt = finding?.doubt {
      let names = doubt.contributors.map(\.name).joined(separator: ", ")
      unsure.append(entry((doubt.title ?? "") + (names.isEmpty ? "" : " by \(names)")))
    } else if finding != nil {
      notFound.append(entry(nil))
    }
  }
}
