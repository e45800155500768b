import Books
import Providers

/// What enriching did, book by book.
package struct EnrichReport {
  package struct Entry {
    package let id: Int
    package let title: String
    /// What came close, for an unsure book, or what went wrong, for a failed one.
    package var detail: String?
    /// Who has the listing that came close.
    package var provider: String?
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
  /// Books that a provider has, with nothing that they lack.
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

  mutating func add(_ result: IncompleteBook) {
    let (title, gains, findings) = (result.book.displayTitle, result.gains, result.findings)
    found += gains.isEmpty ? 0 : 1
    dropped += result.dropsEarlier ? 1 : 0
    covers += gains.count { $0.coverFile != nil }
    synopses += gains.count { $0.description != nil }
    titles += gains.count { $0.title != nil }
    hasNamedBooks = hasNamedBooks || gains.contains { $0.title != nil || !$0.contributors.isEmpty }
    if let refusal = result.coverRefusal { warnings.append("the cover of \(title): \(refusal)") }
    if let failure = findings.compactMap(\.failure).first ?? result.coverFailure {
      failed.append(Entry(id: result.book.id, title: title, detail: failure.description))
    } else if findings.contains(where: { $0.match != nil }) {
      nothingNew += gains.isEmpty ? 1 : 0
    } else if let doubt = findings.compactMap(\.doubt).first {
      let names = doubt.contributors.map(\.name).joined(separator: ", ")
      let detail = (doubt.title ?? "") + (names.isEmpty ? "" : " by \(names)")
      unsure.append(Entry(id: result.book.id, title: title, detail: detail, provider: doubt.provider))
    } else if !findings.isEmpty {
      notFound.append(Entry(id: result.book.id, title: title))
    }
  }
}
