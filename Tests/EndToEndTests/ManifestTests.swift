import Foundation
import TestSupport
import XCTest

/// Which files an output folder keeps and which it loses, as its manifest decides.
final class ManifestTests: XCTestCase {
  private let rows = """
    title,author,tags,rating,date read
    Leaving,Ann Lee,diary;shared,5,2019-03-01
    Kim,Rudyard Kipling,shared,4,2019-04-01
    Emma,Jane Austen,classics,3,2019-05-01
    Dracula,Bram Stoker,classics,3,2020-05-01

    """

  private func withBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.run("import", shelfie.folder.write("mine.csv", rows))
    return shelfie
  }

  /// Asserts that the folder `out` still has other books, and no trace of the book "Leaving" or of its tag.
  private func assertHiddenBookIsGone(in shelfie: Shelfie, line: UInt = #line) throws {
    XCTAssertNotEqual(try shelfie.files(under: "out", containing: "Emma"), [], line: line)
    XCTAssertEqual(try shelfie.files(under: "out", containing: "Leaving"), [], line: line)
    XCTAssertEqual(try shelfie.files(under: "out", containing: "diary"), [], line: line)
  }

  func testAHiddenBookLeavesTheFilesOfEveryJobInTheFolder() throws {
    let ways = [
      ("edit Leaving --private", ""), ("tag private diary", ""), ("delete Leaving --yes", ""),
      ("list", "--not-tag diary"),
    ]
    for (hiding, option) in ways {
      let shelfie = try withBooks()
      let jobs = [
        "collage --size 200x200", "collage --size 200x200 --by author --format jpeg", "export --by tag --format csv",
        "export --by year --format markdown", "year 2019 --card opener --size portrait --goal 2",
      ]
      for job in jobs {
        try shelfie.shell("shelfie \(job) --out out")
      }
      XCTAssertEqual(try shelfie.files(under: "out", containing: "Leaving").count, 7)
      try shelfie.shell("shelfie \(hiding) && shelfie collage --size 200x200 --tag classics \(option) --out out")
      try assertHiddenBookIsGone(in: shelfie)
      XCTAssertEqual(
        try shelfie.names(in: "out"),
        [
          "2019-1-opener-portrait.png", "2020.md", "author.bram_stoker.jpg", "author.jane_austen.jpg",
          "author.rudyard_kipling.jpg", "classics.csv", "classics.png",
        ])
      XCTAssertEqual(try shelfie.files(under: "out", containing: "2 of my 2 books"), ["2019-1-opener-portrait.png"])
    }
  }

  func testAHiddenBookLeavesEvenIfNothingIsLeftToWrite() throws {
    let shelfie = try withBooks()
    try shelfie.shell(
      "shelfie year 2020 --card opener --out year && shelfie collage --size 200x200 --min-books 2 --out pictures")
    try shelfie.run("edit", "Dracula", "--private")
    try shelfie.assertFails("year", "2020", "--out", "year", status: 3, saying: "no book was finished in 2020")
    try shelfie.run("collage", "--size", "200x200", "--min-books", "2", "--out", "pictures")
    XCTAssertEqual(try shelfie.names(in: "year"), [])
    XCTAssertEqual(try shelfie.names(in: "pictures"), ["shared.png"])
    try shelfie.assertFails("collage", "--search", "nothing", "--out", "pictures", saying: "no book matches")
    XCTAssertEqual(try shelfie.names(in: "pictures"), ["shared.png"])
  }

  func testAnExportOfAPrivateTagStaysUntilARunPublishesItsFolder() throws {
    let shelfie = try withBooks()
    try shelfie.run("tag", "private", "diary")
    try shelfie.shell(
      "shelfie export --by tag --tag diary --format markdown --out out && shelfie export --format jsonl --out out/")
    try shelfie.run("collage", "--size", "200x200", "--out", "out")
    XCTAssertEqual(try shelfie.files(under: "out", containing: "Leaving"), ["books.jsonl", "diary.md"])
    try shelfie.run("run", "--size", "200x200", "--out", "out")
    XCTAssertEqual(
      try shelfie.files(under: "out", containing: "Leaving"), ["books.jsonl"], "the reader's own copy stays")
  }

  func testARunKeepsFilesThatItDoesNotWriteUntilTheyShowAHiddenBook() throws {
    let shelfie = try withBooks()
    try shelfie.run("run", "--out", "out", "--format", "html,obsidian,markdown")
    let before = try shelfie.files(under: "out")
    XCTAssertNotNil(before["site/index.html"])
    try shelfie.run("run", "--out", "out")
    XCTAssertEqual(try shelfie.files(under: "out"), before)
    try shelfie.shell("shelfie edit Leaving --private && shelfie run --out out")
    try assertHiddenBookIsGone(in: shelfie)
  }

  func testTheManifestIsAheadOfTheFilesOfAnExportThatWasCutShort() throws {
    let shelfie = try withBooks()
    // The last pages cannot be written, so the export stops after those of the books.
    try shelfie.folder.write("site/years", "in the way")
    try shelfie.assertFails("export", "--format", "html", "--out", "site", saying: "site/years")
    let page = try "books/" + shelfie.page(of: "Kim", in: "site")
    XCTAssertNotEqual(try shelfie.files(under: "site", containing: "Leaving"), [])
    XCTAssert(try shelfie.folder.read("site/.shelfie-manifest").contains(page))
    // As if it had been killed between a line and its file, and in the middle of the next line.
    try shelfie.shell(
      "rm site/years; printf '\(page)\\tgallery\\tothers\\t5\\tabc\\t\\t\\nbooks/half' >> site/.shelfie-manifest"
    )
    try shelfie.shell("shelfie edit Kim --rating 1 && shelfie export --format html --out site --not-tag diary")
    XCTAssertEqual(try shelfie.files(under: "site", containing: "Leaving"), [])
    XCTAssert(try shelfie.folder.read("site/" + page).contains("1 of 5 stars"))
  }

  func testWithoutAManifestShelfiesFilesAreRecognizedByTheirMarks() throws {
    let shelfie = try withBooks()
    let job =
      "shelfie run --out out --format html,obsidian && shelfie export --by tag --format markdown --out out/lists"
    try shelfie.shell("shelfie year 2019 --card opener --out out/year && \(job) && find out -name '.shelfie-*' -delete")
    try shelfie.shell("cp out/collages/classics.png out/collages/copy.png; cp out/lists/classics.md out/lists/copy.md")
    try shelfie.shell("shelfie edit Leaving --private && " + job)
    try assertHiddenBookIsGone(in: shelfie)
    XCTAssertEqual(try shelfie.files(under: "out").keys.filter { $0.contains("/copy.") }.count, 2)
    XCTAssertEqual(try shelfie.names(in: "out/year"), ["2019-1-opener.png"])
  }

  func testAManifestNeverLeadsOutOfItsFolder() throws {
    let shelfie = try withBooks()
    let export = "shelfie export --by tag --format csv --out out"
    try shelfie.shell(
      "\(export) && cp out/diary.csv kept.csv && sed -i 's|^diary|../kept|' out/.shelfie-manifest && \(export)")
    XCTAssert(try shelfie.names(in: ".").contains("kept.csv"))
    try shelfie.folder.write("out/.shelfie-manifest", "shelfie-manifest 99\n")
    XCTAssert(try shelfie.shell(export, status: 1).errors.contains("newer shelfie"))
  }

  func testTwoExportsTakeTurns() throws {
    let shelfie = try withBooks()
    let held = try shelfie.shell(
      "mkdir notes; exec 3< notes; flock 3; shelfie export --format obsidian --out notes --wait 0", status: 1)
    XCTAssert(held.errors.contains("another export holds notes"))
    try shelfie.shell(
      "for n in 1 2 3 4; do shelfie export --format obsidian --out notes & jobs+=\" $!\"; done; for job in $jobs; do wait $job || exit; done"
    )
    XCTAssertEqual(try shelfie.names(in: "notes").count, 4)
  }

  func testNotesOfAnotherExportStay() throws {
    let shelfie = try withBooks()
    let export = "shelfie export --format obsidian --out"
    try shelfie.shell("printf 'title,author\\nWalden,Henry Thoreau\\n' | shelfie import - --catalog other/c.db")
    try shelfie.shell(
      "\(export) vault/classics --tag classics && \(export) vault --catalog other/c.db && \(export) vault")
    try shelfie.shell("mkdir vault/moved && mv vault/Leaving* vault/moved && \(export) vault --author kipling")
    XCTAssertEqual(
      try shelfie.files(under: "vault").keys.filter { $0.hasSuffix(".md") }.sorted(),
      [
        "Kim - Rudyard Kipling.md", "Walden - Henry Thoreau.md", "classics/Dracula - Bram Stoker.md",
        "classics/Emma - Jane Austen.md",
      ])
  }

  func testPrivateNotesAreRemovedFromANoteUnlessTheReaderChangedThatPart() throws {
    let shelfie = try withBooks()
    let export = "shelfie export --format obsidian --out vault"
    try shelfie.shell(
      "shelfie edit Kim --review 'A grate book' --notes SECRET && shelfie edit Emma --notes HIDDEN && \(export) --notes"
    )
    try shelfie.shell("sed -i 's/grate/great/; s/SECRET/&\\n\\nMINE/; s/HIDDEN/& BY ME/' vault/*.md")
    let outcome = try shelfie.shell("shelfie edit Kim --notes other && \(export)", status: 3)
    XCTAssert(outcome.errors.contains("Emma - Jane Austen.md holds something that is now private"))
    let note = try shelfie.folder.read("vault/Kim - Rudyard Kipling.md")
    XCTAssert(note.contains("great"), note)
    XCTAssert(note.contains("MINE"), note)
    XCTAssertFalse(note.contains("SECRET"), note)
  }

  func testAnEditedNoteOfVersion1IsNamedIfItMayShowAPrivateBook() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("tar xzf '\(Shelfie.project)/Tests/Fixtures/version-2-outputs/folders.tar.gz'")
    try shelfie.shell("echo MINE >> shelf/notes/Diary*.md")
    let outcome = try shelfie.run("run", "--out", "shelf", status: 3)
    XCTAssert(outcome.errors.contains("Diary - Ann Lee.md"), outcome.errors)
    XCTAssertEqual(try shelfie.files(under: "shelf/notes", containing: "MINE").count, 1)
  }

  func testFoldersOfVersion1AreTakenOver() throws {
    let shelfie = try Shelfie()
    try shelfie.shell("tar xzf '\(Shelfie.project)/Tests/Fixtures/version-2-outputs/folders.tar.gz'")
    // The catalog knows its sheet by a hash of the path, which is another one here.
    try shelfie.shell(
      """
      hash=$(printf %s "$(realpath books.csv)" | sha256sum | cut -c 1-12)
      sqlite3 catalog.db "UPDATE files SET body = json_set(body, '\\$.path', '$hash')"
      """)
    XCTAssertEqual(try shelfie.privateTitles(), ["Diary", "Leaving"])
    try shelfie.assertFails("export", "--out", "books.csv", saying: "is an input")
    try shelfie.shell("sed -i s/grate/great/ shelf/notes/Kim*.md && shelfie edit Kim --title Kim")
    try shelfie.shell(
      "shelfie run --out shelf --format html,obsidian && shelfie export --by tag --format markdown --out lists")
    XCTAssertNotEqual(try shelfie.files(under: "lists", containing: "Emma"), [])
    for text in ["diary", "self-help", "Leaving", "therapist", ".list"] {
      XCTAssertEqual(
        try shelfie.files(under: "shelf", containing: text).filter { !$0.hasPrefix("site/assets/site.") }, [], text)
      XCTAssertEqual(try shelfie.files(under: "lists", containing: text), [], text)
    }
    XCTAssertEqual(try shelfie.files(under: "shelf/notes", containing: "A great book").count, 1)
    for (number, title) in [(1, "Kim"), (3, "Emma"), (4, "Emma")] {
      let page = try shelfie.page(of: title, in: "shelf/site")
      XCTAssert(try shelfie.folder.read("shelf/site/books/\(number).html").contains("url=" + page), "\(number)")
    }
  }
}
