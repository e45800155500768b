import Books
import Providers

/// What enriching did, book by book.
package struct EnrichReport {
  /// A book whose lookup was unsure, found nothing or failed.
  package struct Entry {
    package let id: Int
    package let title: String
    /// For an unsure book, the listing that came close. For a failed one, what went wrong.
    package var detail: String?
    /// The provider of the listing that came close.
    package var provider: String?
  }

  /// Books that gained something.
  package internal(set) var found: Int = 0
  package internal(set) var covers: Int = 0
  package internal(set) var synopses: Int = 0
  package internal(set) var titles: Int = 0
  package internal(set) var pageCounts: Int = 0
  /// Books from Goodreads that still lack a cover, whose address the shelf's feed would have.
  package internal(set) var coversInFeed: Int = 0
  /// Renamed books that lost what was found under their old name.
  package internal(set) var dropped: Int = 0
  /// Whether a book gained a title or an author, and so may turn out to be a duplicate.
  package private(set) var hasNamedBooks: Bool = false
  /// Books for which a dump names a cover, which it takes the network to fetch.
  package internal(set) var coversToFetch: Int = 0
  /// Books that a provider has, with nothing that they lack.
  package internal(set) var nothingNew: Int = 0
  package internal(set) var unsure: [Entry] = []
  package internal(set) var notFound: [Entry] = []
  /// Books for which a request failed. A book that gained something may be here too.
  package internal(set) var failed: [Entry] = []
  /// Whether any request was made.
  package internal(set) var hasAsked: Bool = false
  /// Why no server could be reached, if none could.
  package internal(set) var noNetwork: String?
  /// A message for each cover that was refused.
  package internal(set) var warnings: [String] = []
  package internal(set) var damagedDumps: [String] = []

  /// Whether running again might bring more.
  package var isPartial: Bool { !failed.isEmpty || !damagedDumps.isEmpty }

  /// Adds a book that has been through all the providers.
  mutating func add(_ result: IncompleteBook) {
    countGains(of: result)
    if let refusal = result.coverRefusal {
      warnings.append("the cover of \(result.book.displayTitle): \(refusal)")
    }
    if result.mayHaveCoverInFeed { coversInFeed += 1 }
    classify(result)
  }

  private mutating func countGains(of result: IncompleteBook) {
    if !result.gains.isEmpty { found += 1 }
    if result.dropsEarlierLookups { dropped += 1 }

    for gain in result.gains {
      if gain.coverFile != nil { covers += 1 }
      if gain.description != nil { synopses += 1 }
      if gain.title != nil { titles += 1 }
      if gain.pages != nil { pageCounts += 1 }
      if gain.title != nil || !gain.contributors.isEmpty { hasNamedBooks = true }
    }
  }

  /// Counts the book under the first of these that fits: failed, matched, unsure, not found.
  private mutating func classify(_ result: IncompleteBook) {
    let id = result.book.id
    let title = result.book.displayTitle
    let findings = result.findings
    let firstFailure = findings.compactMap(\.failure).first ?? result.coverFailure
    let isMatched = findings.contains { $0.match != nil }

    if let firstFailure {
      failed.append(Entry(id: id, title: title, detail: firstFailure.description))
    } else if isMatched {
      if result.gains.isEmpty { nothingNew += 1 }
    } else if let doubt = findings.compactMap(\.doubt).first {
      unsure.append(Entry(id: id, title: title, detail: Self.titleAndAuthors(of: doubt), provider: doubt.provider))
    } else if !findings.isEmpty {
      notFound.append(Entry(id: id, title: title))
    }
  }

  private static func titleAndAuthors(of match: Match) -> String {
    let title = match.title ?? ""
    let names = match.contributors.map(\.name).joined(separator: ", ")
    return names.isEmpty ? title : "\(title) by \(names)"
  }
}
