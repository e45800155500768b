import Foundation
import TestSupport
import XCTest

/// Notes for Obsidian, and citations, which are read back by pandoc.
final class NotesTests: XCTestCase {
  private let awkward = #"50% "Off" & {Half/Open \ <b>#1</b> $x_y^z~ [[a]]: b -- c | d"#

  private func withBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.run(
      "add", "--title", awkward, "--author", "Ursula K. Le Guin", "--author", "Bo Dee (translator)", "--year", "1968",
      "--series", "R&D #2")
    try shelfie.run(
      "add", "--title", "Emma", "--author", "Jane Austen", "--rating", "4", "--tag", "book club", "--notes", "JOTTING",
      "--review", "Good. <spoiler>TWIST</spoiler>")
    try shelfie.run("add", "--title", "EMMA", "--author", "Jane Austen", "--force")
    return shelfie
  }

  @discardableResult
  private func export(_ shelfie: Shelfie) throws -> JSONDocument {
    try shelfie.json("export", "--format", "obsidian", "--out", shelfie.folder.path("notes"))
  }

  private func note(_ name: String, in shelfie: Shelfie) -> String? {
    try? String(contentsOfFile: shelfie.folder.path("notes/\(name).md"), encoding: .utf8)
  }

  func testANoteKeepsItsNameAndIsLeftAloneWhenNothingChanged() throws {
    let shelfie = try withBooks()
    XCTAssertEqual(try export(shelfie)["written"].int, 3)
    XCTAssertEqual(try export(shelfie)["written"].int, 0)
    let emma = try XCTUnwrap(note("Emma - Jane Austen", in: shelfie))
    XCTAssert(emma.contains("  - \"[[Jane Austen]]\"\n"), emma)
    XCTAssert(emma.contains("book-club"), emma)
    XCTAssert(emma.contains("Spoiler\n> TWIST"), emma)
    XCTAssertFalse(emma.contains("JOTTING"), emma)
    try shelfie.run("edit", "2", "--title", "Emma Woodhouse")
    try shelfie.run("delete", "3")
    let again = try export(shelfie)
    XCTAssertEqual(again["written"].int, 1)
    XCTAssertEqual(again["removed"].array.count, 1)
    XCTAssert(note("Emma - Jane Austen", in: shelfie)?.contains("# Emma Woodhouse") == true)
    let title = try shelfie.shell("cd \(shelfie.folder.path("notes")); pandoc -f markdown 50*.md -t json")
    XCTAssert(title.output.contains("shelfie_id"))
  }

  func testWhatTheReaderWritesSurvivesEveryExport() throws {
    let changes: [(String) -> String] = [
      { $0 + "MINE\n" },
      { $0.replacing("rating:", with: "mood:\n  - MINE\nrating:") },
      { $0.replacing("Good.", with: "Good. MINE") },
      { $0.replacing("  - \"book-club\"", with: "  - book-club\n  - MINE") },
      { $0.replacing("<!-- shelfie -->", with: "MINE") },
      { $0.replacing("<!-- shelfie -->", with: "MINE\n<!-- shelfie -->").replacing("\n", with: "\r\n") },
      { $0.replacing(" -->\n", with: " --> MINE\n") },
    ]
    // These two changes damage the comments that mark shelfie's part of the note, so that it is no longer updated.
    let damagingChanges = [4, 6]
    for (index, change) in changes.enumerated() {
      let shelfie = try withBooks()
      try export(shelfie)
      let path = shelfie.folder.path("notes/Emma - Jane Austen.md")
      try shelfie.folder.write("notes/Renamed.md", change(try String(contentsOfFile: path, encoding: .utf8)))
      try FileManager.default.removeItem(atPath: path)
      for command in [
        ["edit", "2", "--rating", "2", "--tag", "new", "--review", "Worse."], ["merge", "1", "2"], ["undo"],
        ["delete", "2"],
      ] {
        try shelfie.run(command)
        try export(shelfie)
        XCTAssert(note("Renamed", in: shelfie)?.contains("MINE") == true, "\(index) \(command)")
        XCTAssertNil(note("Emma - Jane Austen", in: shelfie))
      }
      let isUpdated = try XCTUnwrap(note("Renamed", in: shelfie)).contains("rating: 2")
      XCTAssertEqual(isUpdated, !damagingChanges.contains(index), "\(index)")
    }
  }

  func testPropertiesThatObsidianOnlyReformattedAreStillUpdated() throws {
    let shelfie = try withBooks()
    try export(shelfie)
    try shelfie.folder.write(
      "notes/Emma - Jane Austen.md",
      try XCTUnwrap(note("Emma - Jane Austen", in: shelfie)).replacing("\"Emma\"", with: "Emma"))
    try shelfie.folder.write("notes/Kim - Bo.md", "My own")
    try shelfie.run("edit", "2", "--title", "Other")
    try shelfie.run("add", "--title", "Kim", "--author", "Bo")
    try export(shelfie)
    XCTAssert(note("Emma - Jane Austen", in: shelfie)?.contains("title: \"Other\"") == true)
    XCTAssertEqual(note("Kim - Bo", in: shelfie), "My own")
  }

  func testNamesInCitations() throws {
    let shelfie = try Shelfie()
    let names = ["Martin Luther King Jr.", "World Health Organization", "Dalai Lama XIV", "村上 春樹", "Homer"]
    try shelfie.run(["add", "--title", "All"] + names.flatMap { ["--author", $0] })
    let expected =
      "{King, Jr., Martin Luther and {World Health Organization} and {Dalai Lama XIV} and {村上 春樹} and {Homer}}"
    XCTAssert(try shelfie.run("export", "--format", "bibtex").output.contains(expected))
  }

  func testPandocReadsBothFormsOfCitationAndTheKeysNeverChange() throws {
    let shelfie = try withBooks()
    func read(_ format: String, as reader: String) throws -> [[String: Any]] {
      let path = shelfie.folder.path("books." + format)
      try shelfie.run("export", "--format", format, "--sort", "year", "--out", path)
      let output = try shelfie.shell("pandoc -f \(reader) -t csljson \(path)").output
      return try XCTUnwrap(JSONSerialization.jsonObject(with: Data(output.utf8)) as? [[String: Any]])
    }
    let keys = try read("bibtex", as: "bibtex").compactMap { $0["id"] as? String }
    XCTAssertEqual(Set(keys).count, 3, "\(keys)")
    XCTAssert(keys[0].hasPrefix("leguin1968"), "\(keys)")
    for (format, reader) in [("bibtex", "biblatex"), ("csl-json", "csljson")] {
      let book = try read(format, as: reader)[0]
      // Pandoc changes quotation marks and markup, so both titles are compared without them.
      let readTitle = try XCTUnwrap(book["title"] as? String)
      let title = readTitle.filter { !"\"“”".contains($0) }.replacing(/<\/?(b|span[^>]*)>/, with: "")
      XCTAssertEqual(title, awkward.filter { $0 != "\"" }.replacing(/<\/?b>/, with: ""), format)
      XCTAssertEqual(book["author"] as? [[String: String]], [["family": "Le Guin", "given": "Ursula K."]], format)
      XCTAssertEqual(book["translator"] as? [[String: String]], [["family": "Dee", "given": "Bo"]], format)
      XCTAssertEqual(book["collection-title"] as? String, "R&D", format)
    }
    try shelfie.run("edit", "1", "--title", "New", "--year", "1900")
    try shelfie.run("author", "rename", "Jane Austen", "A Lady")
    try shelfie.run("delete", "2")
    XCTAssertEqual(try read("csl-json", as: "csljson").compactMap { $0["id"] as? String }, [keys[0], keys[2]])
  }
}
