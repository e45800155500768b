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
    func randomText() -> String { (0..<6).compactMap { _ in pieces.randomElement(using: &random) }.joined() }

    var readableDamagedLines = 0
    for round in 0..<300 {
      let catalog = round % 3 == 0 ? nil : "ab12c"
      let maker = Maker(job: "tag-csv", catalog: catalog, audience: audiences[round % 4])
      let keys = (0..<round % 4).map { BookKey(RecordKey(source: randomText(), id: "\($0)")) }
      let books = round % 5 == 0 ? nil : keys
      let digest = FileDigest(size: round - 1, hash: random.next())
      let entry = ManifestEntry(maker: maker, digest: digest, books: books.map(BookKeyList.init), recipe: randomText())
      let name = randomText()

      var line: [UInt8] = []
      ManifestLine.append(entry, named: name, to: &line)
      XCTAssertEqual(line.count { $0 == UInt8(ascii: "\n") }, 1)

      var makers: [String: Maker] = [:]
      let read = ManifestLine.read(line.dropLast(), makers: &makers)
      XCTAssertEqual(read?.name, name)
      XCTAssertEqual(read?.entry, entry)

      line[Int.random(in: line.indices, using: &random)] = UInt8.random(in: 0...255, using: &random)
      if let damaged = ManifestLine.read(line.dropLast(), makers: &makers) {
        XCTAssert(ManifestLine.isInsideFolder(damaged.name))
        readableDamagedLines += 1
      }
    }
    XCTAssertGreaterThan(readableDamagedLines, 100)
  }

  func testANameThatLeadsOutOfTheFolderIsRefused() {
    for name in ["../a", "a/../../b", "/etc/a", "", "a//b"] {
      XCTAssertFalse(ManifestLine.isInsideFolder(name), name)
    }
  }
}
