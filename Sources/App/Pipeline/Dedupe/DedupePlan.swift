import Books
import Catalog
import Matching
import Reconcile

/// A `Deduplication` in the catalog's terms: records by their numbers, clusters as links.
///
/// A link names a record's cluster, by its first record, and the partner that the record matched. If record 7 matches 2
/// and record 9 matches 7, all three have links to cluster 2, and their partners are 2, 2 and 7 in that order.
struct DedupePlan {
  /// Two records that may be one book.
  struct DoubtedPair {
    let left: Int
    let right: Int
    let reason: DoubtReason
  }

  /// The books that went into one, and the rules that matched them.
  private struct Joined {
    var books: Set<Int> = []
    var rules: [MatchRule] = []
  }

  /// Two books, whichever comes first.
  private struct BookPair: Hashable {
    let lower: Int
    let higher: Int

    init(_ one: Int, _ other: Int) {
      lower = min(one, other)
      higher = max(one, other)
    }
  }

  /// The link of each record that is in a cluster.
  private(set) var links: [Int: Link] = [:]
  /// The spellings of authors' names that are another's.
  let aliases: [String: String]
  /// Records that an earlier dedupe has merged, and that would not be merged now.
  let doubtedMerges: [DoubtedPair]
  private let doubtedPairs: [DoubtedPair]
  /// The groups of records that the reader has said are different books.
  private let separations: [(left: [Int], right: [Int])]

  /// `ids` gives the number of each record.
  init(_ result: Deduplication, ids: [RecordKey: Int], separations: [(left: [Int], right: [Int])]) {
    aliases = result.aliases
    self.separations = separations

    func numbered(_ doubt: Deduplication.Doubt) -> DoubtedPair? {
      guard let left = ids[doubt.left], let right = ids[doubt.right] else { return nil }
      return DoubtedPair(left: left, right: right, reason: doubt.reason)
    }
    doubtedPairs = result.doubts.compactMap(numbered)
    doubtedMerges = result.doubtedMerges.compactMap(numbered)

    for cluster in result.clusters {
      guard let first = ids[cluster.first] else { continue }
      // The first record is its own partner, and so was matched by no rule.
      links[first] = Link(cluster: first, partner: first, rule: "")
      for member in cluster.members {
        guard let id = ids[member.key], let partner = ids[member.partner] else { continue }
        links[id] = Link(cluster: first, partner: partner, rule: member.rule.rawValue)
      }
    }
  }

  /// Drops the clusters that have none of the records, or are one book already.
  mutating func keepMerges(with records: Set<Int>, from before: Membership) {
    var mergingClusters: Set<Int> = []
    for (record, link) in links where !before.areOneBook(record, link.cluster) {
      mergingClusters.insert(link.cluster)
    }
    let clustersOfRecords = records.compactMap { links[$0]?.cluster }
    let kept = mergingClusters.intersection(clustersOfRecords)
    links = links.filter { kept.contains($0.value.cluster) }
  }

  /// The journal's line, which is written before the books are derived.
  func headline(relinking records: [Int], from before: Membership) -> String {
    let duplicates = records.count { record in
      guard let link = links[record] else { return false }
      return !before.areOneBook(record, link.partner)
    }
    switch duplicates {
    case 0: return "Updated which records and authors match"
    case 1: return "Merged 1 duplicate"
    default: return "Merged \(duplicates) duplicates"
    }
  }

  /// The pairs of books that the links would join.
  func pendingMerges(among membership: Membership) -> [[Int]] {
    var pairs: Set<BookPair> = []
    for (record, link) in links where !membership.areOneBook(record, link.partner) {
      pairs.insert(BookPair(membership.book(ofRecord: record), membership.book(ofRecord: link.partner)))
    }
    let books = pairs.map { [$0.lower, $0.higher] }
    return books.filter { $0.allSatisfy(membership.shownBooks.contains) }.sorted { $0.lexicographicallyPrecedes($1) }
  }

  /// The books that the links have joined, without those that are deleted or withdrawn.
  func merges(from before: Membership, to after: Membership) -> [DedupeSummary.Merge] {
    var joinedBySurvivor: [Int: Joined] = [:]
    for (record, link) in links {
      let isNewlyJoined = !before.areOneBook(record, link.partner) && after.areOneBook(record, link.partner)
      guard isNewlyJoined, let rule = MatchRule(rawValue: link.rule) else { continue }

      let survivor = after.book(ofRecord: record)
      let books = [before.book(ofRecord: record), before.book(ofRecord: link.partner)]
      joinedBySurvivor[survivor, default: Joined()].books.formUnion(books)
      joinedBySurvivor[survivor, default: Joined()].rules.append(rule)
    }

    var merges: [DedupeSummary.Merge] = []
    for (survivor, joined) in joinedBySurvivor.sorted(by: { $0.key < $1.key }) {
      let books = joined.books.filter(before.shownBooks.contains).sorted()
      guard books.count >= 2, after.shownBooks.contains(survivor) else { continue }
      merges.append(DedupeSummary.Merge(books: books, rules: MatchRule.allCases.filter(joined.rules.contains)))
    }
    return merges
  }

  /// The pairs of books that may be one, each once. Books that are deleted or that the reader keeps apart are left out.
  func doubts(among membership: Membership) -> [DedupeSummary.Doubt] {
    var excluded = booksKeptApart(in: membership)
    var doubts: [DedupeSummary.Doubt] = []
    for doubt in doubtedPairs {
      let pair = BookPair(membership.book(ofRecord: doubt.left), membership.book(ofRecord: doubt.right))
      let areBothShown = membership.shownBooks.contains(pair.lower) && membership.shownBooks.contains(pair.higher)
      guard pair.lower != pair.higher, areBothShown, !excluded.contains(pair) else { continue }

      excluded.insert(pair)
      doubts.append(DedupeSummary.Doubt(left: pair.lower, right: pair.higher, reason: doubt.reason))
    }
    return doubts
  }

  private func booksKeptApart(in membership: Membership) -> Set<BookPair> {
    var pairs: Set<BookPair> = []
    for separation in separations {
      let leftBooks = Set(separation.left.map(membership.book))
      let rightBooks = Set(separation.right.map(membership.book))
      for left in leftBooks {
        for right in rightBooks {
          pairs.insert(BookPair(left, right))
        }
      }
    }
    return pairs
  }
}

extension Membership {
  /// Whether two records are in the same book.
  func areOneBook(_ record: Int, _ other: Int) -> Bool { book(ofRecord: record) == book(ofRecord: other) }
}
