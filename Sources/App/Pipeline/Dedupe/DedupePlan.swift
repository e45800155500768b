import Books
import Catalog
import Matching
import Reconcile

/// A `Deduplication` in the catalog's terms: records by their numbers, clusters as links.
struct DedupePlan {
  private(set) var links: [Int: Link] = [:]
  let aliases: [String: String]
  private let doubtedRecords: [(left: Int, right: Int, reason: DoubtReason)]
  private let separations: [(left: [Int], right: [Int])]

  init(_ result: Deduplication, ids: [RecordKey: Int], separations: [(left: [Int], right: [Int])]) {
    aliases = result.aliases
    self.separations = separations
    doubtedRecords = result.doubts.compactMap { doubt in
      guard let left = ids[doubt.left], let right = ids[doubt.right] else { return nil }
      return (left, right, doubt.reason)
    }
    for cluster in result.clusters {
      guard let first = ids[cluster.first] else { continue }
      links[first] = Link(cluster: first, partner: first, rule: "")
      for member in cluster.members {
        guard let id = ids[member.key], let partner = ids[member.partner] else { continue }
        links[id] = Link(cluster: first, partner: partner, rule: member.rule.rawValue)
      }
    }
  }

  /// Drops the clusters that have none of the records, or are one book already.
  mutating func keepMerges(with records: Set<Int>, from before: Membership) {
    let merging = Set(
      links.filter { before.book(ofRecord: $0) != before.book(ofRecord: $1.cluster) }.map(\.value.cluster))
    let kept = merging.intersection(records.compactMap { links[$0]?.cluster })
    links = links.filter { kept.contains($0.value.cluster) }
  }

  /// The journal's line, which is written before the books are derived.
  func headline(relinking records: [Int], from before: Membership) -> String {
    let count = records.count { record in
      links[record].map { before.book(ofRecord: record) != before.book(ofRecord: $0.partner) } ?? false
    }
    return count == 0 ? "Updated which records and authors match" : "Merged \(count) duplicate\(count == 1 ? "" : "s")"
  }

  func merges(from before: Membership, to after: Membership) -> [DedupeSummary.Merge] {
    var joined: [Int: (books: [Int], rules: [MatchRule])] = [:]
    for (record, link) in links {
      let (book, other) = (before.book(ofRecord: record), before.book(ofRecord: link.partner))
      let survivor = after.book(ofRecord: record)
      guard book != other, survivor == after.book(ofRecord: link.partner), let rule = MatchRule(rawValue: link.rule)
      else { continue }
      joined[survivor, default: ([], [])].books += [book, other]
      joined[survivor]?.rules.append(rule)
    }
    return joined.keys.sorted().compactMap { survivor in
      guard let merge = joined[survivor] else { return nil }
      let books = Set(merge.books).filter(before.shownBooks.contains).sorted()
      return books.count < 2 || !after.shownBooks.contains(survivor)
        ? nil : DedupeSummary.Merge(books: books, rules: MatchRule.allCases.filter(merge.rules.contains))
    }
  }

  /// Leaves out what the reader has settled already, and books that are deleted.
  func doubts(among membership: Membership) -> [DedupeSummary.Doubt] {
    var settled: Set<[Int]> = []
    for separation in separations {
      for left in Set(separation.left.map(membership.book)) {
        for right in Set(separation.right.map(membership.book)) { settled.insert([left, right].sorted()) }
      }
    }
    return doubtedRecords.compactMap { doubt in
      let books = [doubt.left, doubt.right].map(membership.book).sorted()
      guard books[0] != books[1], books.allSatisfy(membership.shownBooks.contains), settled.insert(books).inserted
      else { return nil }
      return DedupeSummary.Doubt(left: books[0], right: books[1], reason: doubt.reason)
    }
  }
}
