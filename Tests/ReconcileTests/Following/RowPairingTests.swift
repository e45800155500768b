import Books
import Reconcile
import XCTest

final class RowPairingTests: XCTestCase {
  /// Each pair as "OLD KEY>NEW KEY".
  private func pairs(_ old: KeyValuePairs<String, Record>, _ new: KeyValuePairs<String, Record>) -> [String] {
    pairs(old: Array(old), new: Array(new))
  }

  private func pairs(old: [(key: String, value: Record)], new: [(key: String, value: Record)]) -> [String] {
    var trust = RowPairing.Trust()
    trust.hasSameIDs = true
    trust.pairsAcrossKeys = true
    let records = old.map { key, record in
      RowPairing.KnownRecord(keys: [key], digests: [0], profile: RowProfile(record), isListed: true)
    }
    let rows = new.map { key, record in
      RowPairing.FileRow(key: key, isKeyLasting: false, digest: 1, profile: RowProfile(record))
    }
    let pairing = RowPairing(old: records, new: rows, hasUnchangedRows: true, trust: trust)
    return pairing.pairs.map { "\(old[$0.old].key)>\(new[$0.new].key)" }.sorted()
  }

  func testARowUnderANewKeyIsItsOldBook() {
    let cases = [
      (row("Emma", "Jane Austen"), row("Emma", "Jane Austen")),
      (row("Emma"), row("Emma", "Jane Austen")),
      (row("Emma", "Jane Austin"), row("Emma", "Jane Austen")),
      (row("Emam", "Jane Austen", read: "2020-01-01"), row("Emma", "Jane Austen", read: "2020-02-01")),
      (row("Emma", "Jane Austen"), row("Emma: A Novel", "Jane Austen")),
      (
        row("The Golden Compass", "P. Pullman", added: "2024-01-07"),
        row("Northern Lights", "Philip Pullman", added: "2024-01-07")
      ),
      (row("It", "Richard Bachman", read: "2020-01-01"), row("It", "Stephen King", read: "2020-01-01")),
      (
        row("The Idiot", "Dostoevsky", added: "2020-01-01", review: "Sad"),
        row("Идиот", "Достоевский", added: "2020-01-01", review: "Sad")
      ),
    ]
    for (old, new) in cases {
      XCTAssertEqual(pairs(["a": old], ["b": new]), ["a>b"], new.title ?? "")
    }
  }

  func testARemovalAndAnAdditionAreNoPair() {
    let cases = [
      (row("Emma", "Jane Austen"), row("Persuasion", "Jane Austen")),
      (row("Emma", "Jane Austen", added: "2020-01-01"), row("Persuasion", "Jane Austen", added: "2024-01-01")),
      (row("Emma", "Jane Austen", read: "2020"), row("Persuasion", "Jane Austen", read: "2020")),
      (row("Poems", "John Keats"), row("Poems", "John Clare")),
      (row("Dune", "Frank Herbert", read: "2020-01-01"), row("Dune: Messiah", "Frank Herbert")),
      (row("Ember, Volume II", "Ivo Brandt"), row("Ember, Volume III", "Ivo Brandt")),
      (
        row("Ash", "Ivo Brandt", added: "2020-01-01", volume: "1"),
        row("Coal", "Ivo Brandt", added: "2020-01-01", volume: "2")
      ),
      (row("Villette", "Charlotte Brontë", added: "2020-01-01"), row("Agnes Grey", "Anne Brontë", added: "2020-01-01")),
    ]
    for (old, new) in cases {
      XCTAssertEqual(pairs(["a": old], ["b": new]), [], new.title ?? "")
    }
  }

  func testNothingAmbiguousIsPaired() {
    func austen(_ title: String, review: String? = nil) -> Record {
      row(title, "Jane Austen", added: "2020-01-01", review: review)
    }
    XCTAssertEqual(pairs(["a": austen("Emma"), "b": austen("Sanditon")], ["c": austen("Persuasion")]), [])
    XCTAssertEqual(pairs(["a": austen("Emma")], ["b": austen("Sanditon"), "c": austen("Persuasion")]), [])
    XCTAssertEqual(
      pairs(
        ["a": austen("Emma", review: "Fine"), "b": austen("Sanditon")], ["c": austen("Persuasion", review: "Fine")]),
      ["a>c"])
  }

  func testAnIDCountsOnlyInASheetThatKeepsItsNumbers() {
    let emma = row("Emma", "Jane Austen")
    let kim = row("Kim", "Rudyard Kipling")
    let sanditon = row("Sanditon", "Jane Austen")
    XCTAssertEqual(pairs(["1": emma], ["1": sanditon]), ["1>1"])
    XCTAssertEqual(pairs(["1": emma, "2": kim, "3": row("Nana", "Zola")], ["1": sanditon, "3": kim]), ["2>3"])
    XCTAssertEqual(pairs(["1": row("Emma", "Jane Austen", read: "2020-01-01")], ["1": sanditon]), [])
  }

  func testAWholeSheetIsFollowedThroughARenumbering() {
    let rows = (0..<2000).map { row("Book \($0)", "Ann Lee") }
    let before = rows.indices.map { (key: "\($0)", value: rows[$0]) }
    let renumbered = rows.indices.map { (key: "\($0 + 1)", value: rows[$0]) }
    let found = pairs(old: before, new: renumbered)
    XCTAssertEqual(found, rows.indices.map { "\($0)>\($0 + 1)" }.sorted())
  }
}
