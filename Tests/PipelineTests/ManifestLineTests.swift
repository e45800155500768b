import Books
import Exporters
import Platform
import XCTest

@testable import Pipeline

final class ManifestLineTests: XCTestCase {
  func testAnEntryComesBackWholeAndDamageNeverCrashes() throws {
    var random = SeededGenerator(seed: 3)
    let pieces = ["a", "é", " ", "\t", "\n", "\\", "I", "?", "日", "@"]
    let audiences: [Audience] = [
      .reader(), .reader(seesNotes: false), .others(), .others(seesPrivateBooks: true, seesNotes: true),
    ]
    func text() -> String { (0..<6).compactMap { _ in pieces.randomElement(using: &random) }.joined() }
    for round in 0..<300 {
      let maker = Maker(job: "tag-csv", catalog: round % 3 == 0 ? nil : "ab12c", audience: audiences[round % 4])
      let books = (0..<round % 4).map { BookKey(RecordKey(source: text(), id: "\($0)")) }
      let digest = FileDigest(size: round - 1, hash: random.next())
      let entry = ManifestEntry(maker: maker, digest: digest, books: round % 5 == 0 ? nil : books, recipe: text())
      let name = text()
      var line: [UInt8] = []
      ManifestLine.append(entry, named: name, to: &line)
      XCTAssertEqual(line.count { $0 == 10 }, 1)
      var makers: [String: Maker] = [:]
      let read = ManifestLine.read(line.dropLast(), makers: &makers)
      XCTAssertEqual(read?.name, name)
      XCTAssertEqual(read?.entry, entry)
      line[Int.random(in: line.indices, using: &random)] = UInt8.random(in: 0...255, using: &random)
      let damaged = ManifestLine.read(line.dropLast(), makers: &makers)
      XCTAssert(damaged.map { ManifestLine.isInsideFolder($0.name) } ?? true)
    }
    for name in ["../a", "a/../../b", "/etc/a", "", "a//b"] { XCTAssertFalse(ManifestLine.isInsideFolder(name), name) }
  }
}
