import Reconcile
import XCTest

final class AuthorRuleTests: DedupeCase {
  func testSpellingsOfOneName() {
    let spellings = [
      "Quill, Mara Jane", "M. J. Quill", "MJ Quill", "Mara Quill", "Quill, Mara Jane, 1901-1988",
      "Mara Jane Quill (1901-1988)", "Dr. Mara J. Quill, Ph.D.", "MÁRA JANE QUILL", "Quill Mara Jane", "Jane Quill",
      "Quill",
    ]
    expect(authors: spellings.map { ("Mara Jane Quill", $0) }, .joined(.sameTitle))
  }

  func testSuffixesShortFormsAndParticles() {
    expect(
      authors: [
        ("Ivo Brandt Jr.", "Ivo Brandt"), ("Brandt, Ivo, Jr.", "Ivo Brandt, Jr."), ("Bill Brandt", "William Brandt"),
        ("Chris Brandt", "Christopher Brandt"), ("Ana Le Roux", "Ana LeRoux"),
      ], .joined(.sameTitle))
  }

  func testTransliterations() {
    expect(
      authors: [("Aleksandr Voronsky", "Alexander Voronskij"), ("Иван Воронов", "Ivan Voronov")], .joined(.sameTitle))
  }

  func testAnEditorOrTranslatorListedFirst() {
    expect(
      authors: [
        ("Ivo Brandt;Mara Quill", "Mara Quill"), ("Ivo Brandt/translator;Mara Quill", "Ana Roux/editor;Mara Quill"),
      ], .joined(.sameTitle))
  }

  func testABookThatCreditsTheAuthorAfterOthersMayBeAboutTheWork() {
    expect(authors: [("Ivo Brandt;Ana Roux;Mara Quill", "Mara Quill")], .doubted(.uncertainAuthor))
    expect(
      record("Ember: The Ultimate Guide", by: "Ivo Brandt;Mara Quill"), record("Ember"), .doubted(.uncertainAuthor))
    expect(authors: [("Ivo Brandt;Ana Roux;Mara Quill", "Mara Quill;Ivo Brandt")], .joined(.sameTitle))
  }

  func testTheSameTitleByAnotherAuthor() {
    expect(
      authors: [
        ("Mara Quill", "Ivo Brandt"), ("John Quill", "Jane Quill"), ("Daniel Quill", "Daniela Quill"),
        ("Mara J. Quill", "Mara K. Quill"), ("Ivo Brandt Jr.", "Ivo Brandt Sr."),
      ], .apart)
    expect(record("Salt Road", year: 2001), record("Salt Road", by: "Ivo Brandt", year: 2001), .apart)
  }

  func testASharedTranslatorIsNotEnough() {
    expect(authors: [("Mara Quill;Ana Roux/translator", "Ivo Brandt;Ana Roux/translator")], .doubted(.uncertainAuthor))
  }

  func testMissingAndAnonymousAuthors() {
    expect(authors: [("", "Mara Quill"), ("", ""), ("Anonymous", "Mara Quill")], .doubted(.missingAuthor))
    expect(authors: [("Anonymous", "Unknown")], .joined(.sameTitle))
    expect(record("Poems", by: "Anonymous"), record("Poems", by: "Anonymous"), .doubted(.missingAuthor))
  }

  func testJoinedRecordsShowWhichSpellingsAreOnePerson() {
    let records = [
      record("Salt", by: "M. Quill"), record("Salt", by: "Mara Quill"), record("Ember", by: "MARA J. QUILL"),
      record("Ember", by: "Mara Quill"), record("Tides", by: "I. Brandt"), record("Herons", by: "Ivo Brandt"),
    ]
    XCTAssertEqual(deduplicate(records).aliases, ["mquill": "Mara Quill", "marajquill": "Mara Quill"])
  }

  func testInitialsThatFitTwoAuthorsAreNoAlias() {
    let result = deduplicate([
      record("Salt", by: "J. Quill"), record("Salt", by: "John Quill"), record("Ember", by: "Jane Quill"),
    ])
    XCTAssertEqual(result.clusters.count, 1)
    XCTAssertEqual(result.aliases, [:])
  }
}
