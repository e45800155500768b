import Books
import Matching
import Reconcile
import XCTest

/// Builds records tersely, and checks each result in both orders of input.
class DedupeCase: XCTestCase {
  enum Outcome: Equatable {
    case joined(MatchRule)
    case doubted(DoubtReason)
    case apart
  }

  let isbn = "9780306406157"
  let otherISBN = "9781861972712"

  /// `authors` are split at semicolons; "Name/role" gives a role. `series` is "Name#number".
  func record(
    _ title: String?, by authors: String = "Mara Quill", series: String? = nil, year: Int? = nil,
    publisher: String? = nil,
    language: String? = nil, isbn: String? = nil, ids: [Identifier] = []
  ) -> Record {
    var record = Record()
    record.title = title
    record.contributors = authors.split(separator: ";").map { entry in
      let parts = entry.split(separator: "/").map(String.init)
      return Contributor(name: parts[0], role: parts.dropFirst().first)
    }
    if let parts = series?.split(separator: "#").map(String.init) {
      record.series = [SeriesPlace(name: parts[0], number: parts.dropFirst().first)]
    }
    record.edition = Edition(isbn: isbn.flatMap { ISBN($0) }, publisher: publisher, year: year, language: language)
    record.identifiers = ids
    return record
  }

  /// All ids have six digits, so that keys sort as their indices do.
  private let firstID = 100_000

  func key(_ index: Int) -> RecordKey { RecordKey(source: "test", id: String(firstID + index)) }

  func deduplicate(_ records: [Record], keepingApart: [KeepApart] = []) -> Deduplication {
    let candidates = records.enumerated().map { index, record in Candidate(key: key(index), record: record) }
    return Deduplication(candidates, keepingApart: keepingApart)
  }

  /// The clusters of two or more, as indices into `records`.
  func clusters(_ records: [Record], keepingApart: [KeepApart] = []) -> [[Int]] {
    deduplicate(records, keepingApart: keepingApart).clusters.map { cluster in
      let keys = [cluster.first] + cluster.members.map(\.key)
      let ids = keys.compactMap { Int($0.id) }
      return ids.map { $0 - firstID }
    }
  }

  func expect(_ one: Record, _ other: Record, _ expected: Outcome, file: StaticString = #filePath, line: UInt = #line) {
    for records in [[one, other], [other, one]] {
      let descriptions = records.map { "\($0.title ?? "") \($0.contributors.map(\.name))" }
      XCTAssertEqual(outcome(of: records), expected, descriptions.joined(separator: " | "), file: file, line: line)
    }
  }

  private func outcome(of pair: [Record]) -> Outcome {
    let result = deduplicate(pair)
    if let cluster = result.clusters.first { return .joined(cluster.members[0].rule) }
    if let doubt = result.doubts.first { return .doubted(doubt.reason) }
    return .apart
  }

  func expect(titles: [(String, String)], _ expected: Outcome, file: StaticString = #filePath, line: UInt = #line) {
    XCTAssertFalse(titles.isEmpty, file: file, line: line)
    for (one, other) in titles {
      expect(record(one), record(other), expected, file: file, line: line)
    }
  }

  func expect(authors: [(String, String)], _ expected: Outcome, file: StaticString = #filePath, line: UInt = #line) {
    XCTAssertFalse(authors.isEmpty, file: file, line: line)
    for (one, other) in authors {
      expect(record("The Salt Road", by: one), record("The Salt Road", by: other), expected, file: file, line: line)
    }
  }
}
