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

  func key(_ index: Int) -> RecordKey { RecordKey(source: "test", id: String(100_000 + index)) }

  func deduplicate(_ records: [Record], keepingApart: [KeepApart] = []) -> Deduplication {
    Deduplication(records.enumerated().map { Candidate(key: key($0), record: $1) }, keepingApart: keepingApart)
  }

  /// The clusters of two or more, as indices into `records`.
  func clusters(_ records: [Record], keepingApart: [KeepApart] = []) -> [[Int]] {
    deduplicate(records, keepingApart: keepingApart).clusters.map { cluster in
      ([cluster.first] + cluster.members.map(\.key)).compactMap { Int($0.id).map { $0 - 100_000 } }
    }
  }

  func expect(_ one: Record, _ other: Record, _ expected: Outcome, file: StaticString = #filePath, line: UInt = #line) {
    for records in [[one, other], [other, one]] {
      let result = deduplicate(records)
      let outcome =
        result.clusters.first.map { Outcome.joined($0.members[0].rule) } ?? result.doubts.first.map {
          .doubted($0.reason)
        } ?? .apart
      XCTAssertEqual(
        outcome, expected, records.map { "\($0.title ?? "") \($0.contributors.map(\.name))" }.joined(separator: " | "),
        file: file, line: line)
    }
  }

  func expect(titles: [(String, String)], _ expected: Outcome, file: StaticString = #filePath, line: UInt = #line) {
    for (one, other) in titles { expect(record(one), record(other), expected, file: file, line: line) }
  }

  func expect(authors: [(String, String)], _ expected: Outcome, file: StaticString = #filePath, line: UInt = #line) {
    for (one, other) in authors {
      expect(record("The Salt Road", by: one), record("The Salt Road", by: other), expected, file: file, line: line)
    }
  }
}
