import Books
import Platform
import Reconcile
import XCTest

final class ClusterTests: DedupeCase {
  func testARecordThatFitsTwoBooksJoinsNeither() {
    let cases = [
      [record("Salt", by: "J. Quill"), record("Salt", by: "John Quill"), record("Salt", by: "Jane Quill")],
      [record("Salt"), record("Salt", language: "en"), record("Salt", language: "de")],
      [record("Ember"), record("Ember: Cold Iron, Warm Blood"), record("Ember: A New Dawn")],
    ]
    for records in cases {
      XCTAssertEqual(clusters(records), [])
      XCTAssertEqual(deduplicate(records).doubts.count { $0.reason == .severalFit }, 2)
    }
    XCTAssertEqual(clusters([record("Ember"), record("Ember: The Siege"), record("Ember: A New Dawn")]), [])
  }

  func testUnnumberedRecordsOfALongSerialAreOnlyDoubted() {
    let bare = [record("Ember", year: 2006), record("Ember", year: 2007)]
    XCTAssertEqual(clusters(bare + [record("Ember, Vol. 1"), record("Ember, Vol. 2")]), [[0, 1]])
    let serial = bare + [record("Ember, Vol. 2"), record("Ember, Vol. 9")]
    XCTAssertEqual(clusters(serial), [])
    XCTAssertTrue(deduplicate(serial).doubts.contains { $0.left == key(0) && $0.right == key(1) })
  }

  func testAnUntitledRecordDoesNotChainTwoBooks() {
    let ids = [Identifier(.goodreads, "7")]
    XCTAssertEqual(
      clusters([record("Salt", isbn: isbn), record(nil, isbn: isbn, ids: ids), record("Ember", ids: ids)]), [[0, 1]])
  }

  func testVolumesAreCheckedAcrossTheWholeCluster() {
    let records = [
      record("Ember, Vol. 1", isbn: isbn), record("Ember", isbn: isbn), record("Ember", isbn: otherISBN),
      record("Ember, Vol. 2", isbn: otherISBN),
    ]
    XCTAssertEqual(clusters(records), [[0, 1], [2, 3]])
  }

  func testRecordsKeptApartAreNeitherJoinedNorAskedAbout() {
    let records = Array(repeating: record("Salt", isbn: isbn), count: 4)
    let constraint = [KeepApart([key(1), key(3)], [key(0)])]
    XCTAssertEqual(clusters(records, keepingApart: constraint).flatMap { $0 }.sorted(), [0, 1, 2, 3])
    XCTAssertFalse(
      clusters(records, keepingApart: constraint).contains { $0.contains(0) && ($0.contains(1) || $0.contains(3)) })
    XCTAssertEqual(deduplicate(records, keepingApart: constraint).doubts, [])
  }

  func testMatchesAreFoundAmongManyBooksOfOneTitle() {
    // Each digit becomes two letters, so that 12 is "Qbxcx".
    let syllables = ["ax", "bx", "cx", "dx", "ex", "fx", "gx", "hx", "ix", "jx"]
    let surnames = (0..<300).map { number in
      let digits = String(number).compactMap(\.wholeNumberValue)
      return "Q" + digits.map { syllables[$0] }.joined()
    }
    let records = surnames.flatMap { [record("Poems", by: "Mara \($0)"), record("Poems", by: "M. \($0)")] }
    XCTAssertEqual(clusters(records), (0..<300).map { [$0 * 2, $0 * 2 + 1] })
  }

  func testMatchesAreFoundAmongManyVolumes() {
    let records = (1...200).flatMap { [record("Ember, Vol. \($0)"), record("Ember #\($0)", by: "M. Quill")] }
    XCTAssertEqual(clusters(records), (0..<200).map { [$0 * 2, $0 * 2 + 1] })
  }

  func testRandomLibrariesKeepTheInvariantsInAnyOrder() throws {
    var random = SeededGenerator(seed: 4)
    var checkedClusters = 0
    for _ in 0..<60 {
      let records = (0..<30).map { _ in randomRecord(&random) }
      let constraints = (0..<3).map { KeepApart([key($0)], [key(Int.random(in: 3..<30, using: &random))]) }
      let candidates = records.enumerated().map { Candidate(key: key($0), record: $1) }
      let result = Deduplication(candidates, keepingApart: constraints)
      let shuffled = Deduplication(candidates.shuffled(using: &random), keepingApart: constraints.reversed())
      XCTAssertEqual(result.clusters, shuffled.clusters)
      XCTAssertEqual(result.doubts, shuffled.doubts)
      XCTAssertEqual(result.aliases, shuffled.aliases)
      for cluster in result.clusters {
        checkedClusters += 1
        let keys = Set([cluster.first] + cluster.members.map(\.key))
        let titles = records.indices.filter { keys.contains(key($0)) }.compactMap { records[$0].title }
        XCTAssertEqual(keys.min(), cluster.first)
        XCTAssertTrue(cluster.members.allSatisfy { keys.contains($0.partner) && $0.partner != $0.key })
        XCTAssertFalse(constraints.contains { keys.isSuperset(of: $0.left + $0.right) })
        XCTAssertFalse(titles.contains("Ember, Vol. 1") && titles.contains("Ember II"))
        XCTAssertFalse(titles.contains { $0.hasPrefix("Ember") } && titles.contains { $0.hasPrefix("Salt") })
      }
    }
    XCTAssertGreaterThan(checkedClusters, 60)
  }

  func testMembersRunInTheOrderOfTheirKeys() {
    let keys = ["b", "a"].flatMap { source in
      ["9", "10", "é", "z", "", "123456789", "12345678", "123456780", "1é"].map { RecordKey(source: source, id: $0) }
    }
    let result = Deduplication(keys.indices.map { Candidate(key: keys[$0], record: record("Salt")) })
    XCTAssertEqual(result.clusters.flatMap { [$0.first] + $0.members.map(\.key) }, keys.sorted())
  }

  func testAnyTitleMatchesItself() {
    let pieces = [
      "(", ")", "[", ":", " - ", "#", "vol ", "the ", "1", "IV ", "of ", "Quill's ", "é", "½", "&", ", or ", ". ",
      "and other stories", "edition ", "thousand ", "first ", "by ", "Quill", "99999999999999999999 ", "v ", "a ", " ",
    ]
    var random = SeededGenerator(seed: 5)
    for _ in 0..<3000 {
      let pieceCount = Int.random(in: 1...8, using: &random)
      let title = (0..<pieceCount).compactMap { _ in pieces.randomElement(using: &random) }.joined()
      let authors = "Mara Quill;" + title
      XCTAssertEqual(clusters([record(title, by: authors), record(title, by: authors, year: 1)]), [[0, 1]], title)
    }
  }

  private func randomRecord(_ random: inout SeededGenerator) -> Record {
    func pick<Value>(_ values: [Value]) -> Value { values[Int.random(in: values.indices, using: &random)] }
    return record(
      pick(["Ember", "Ember, Vol. 1", "Ember II", "Ember: The Siege", "Salt", "Salt: A History", "Salt Omnibus", nil]),
      by: pick(["Mara Quill", "M. Quill", "Milo Quill", "Ivo Brandt;Mara Quill", "Anonymous", ""]),
      year: pick([nil, 2001, 2002]),
      language: pick([nil, nil, "en", "de"]), isbn: pick([nil, nil, nil, isbn, otherISBN]))
  }
}
