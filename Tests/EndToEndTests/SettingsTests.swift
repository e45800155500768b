import TestSupport
import XCTest

/// The settings file, its presets, and what beats what.
final class SettingsTests: XCTestCase {
  private let path = ".config/shelfie/config.yaml"

  private func library(with settings: String) throws -> Shelfie {
    let shelfie = try Shelfie.withSmallLibrary()
    try shelfie.folder.write(path, settings)
    return shelfie
  }

  private func theme(_ shelfie: Shelfie, _ options: String) throws -> String? {
    try shelfie.run("collage --json --size 200x200 --out one.png \(options)".asArguments).json()["collages"][0]["theme"]
      .string
  }

  func testABareRunIsTheWholeJobAndPathsStartAtTheFile() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("job/inbox/books.csv", "title,author,status\nEmber,Bo Chen,read\nTide,Ann Lee,to-read")
    try shelfie.folder.write(
      "job/settings.yaml",
      """
      title: Night reading
      size: 200x200
      run:
        files: [inbox]
        out: ~/shelf
        format: [html, markdown]
        not-status: to-read
      """)
    try shelfie.run("run", "--config", "job/settings.yaml")
    let list = try shelfie.folder.read("shelf/books.md")
    XCTAssert(list.hasPrefix("# Night reading") && list.contains("Ember") && !list.contains("Tide"), list)
    try shelfie.assertFails("run", status: 2, saying: "missing --out")
  }

  func testTheCommandLineBeatsAPresetASectionAndTheTopLevel() throws {
    let shelfie = try library(with: "theme: plum\npresets:\n  club: {theme: ocean}")
    XCTAssertEqual(try theme(shelfie, ""), "plum")
    try shelfie.folder.write(path, "theme: plum\ncollage: {theme: forest}\npresets:\n  club: {theme: ocean}")
    let options = ["", "--preset club", "--preset club --theme berry", "--no-config"]
    XCTAssertEqual(try options.map { try theme(shelfie, $0) }, ["forest", "ocean", "berry", "light"])
    try shelfie.assertFails("list", "--preset", "clubs", status: 2, saying: "it has club")
  }

  func testTheEnvironmentBeatsTheFileButNotTheCommandLine() throws {
    let shelfie = try library(with: "catalog: other.db\ncontact: file@example.org")
    XCTAssertEqual(try shelfie.json("config")["catalog"].string, shelfie.catalog)
    XCTAssertEqual(
      try shelfie.json("config", "--catalog", "typed.db", "--contact", "a@b.org")["catalog"].string, "typed.db")
    shelfie.environment["SHELFIE_CATALOG"] = nil
    XCTAssertEqual(try shelfie.json("config")["catalog"].string, shelfie.folder.path(".config/shelfie/other.db"))
  }

  func testTheContactOfTheFileIsSent() throws {
    let library = try OnlineLibrary([OpenLibraryStandIn.Entry(1)])
    try library.importBooks([OpenLibraryStandIn.Entry(1)])
    library.shelfie.environment["SHELFIE_CONTACT"] = nil
    try library.shelfie.folder.write(path, "contact: file@example.org")
    try library.shelfie.run("enrich")
    XCTAssert(library.site.server.requests.first?.headers["user-agent"]?.contains("file@example.org") == true)
  }

  func testASwitchCanBeTurnedOff() throws {
    let shelfie = try library(with: "json: yes\npresets:\n  plain: {json: false}")
    XCTAssert(try shelfie.run("stats").output.hasPrefix("{"))
    for options in ["--no-json", "--json=false", "--preset plain"] {
      XCTAssert(try shelfie.run(["stats"] + options.asArguments).output.hasPrefix("6 books"), options)
    }
  }

  func testASettingGivesWayWhereItMakesNoSense() throws {
    let shelfie = try library(
      with: """
        title: My shelves
        goal: 30
        size: square
        base-url: https://example.org
        format: csv
        out: shelf
        """)
    let before = try shelfie.booksByID()
    try shelfie.run("edit", "1", "--rating", "2")
    XCTAssertEqual(try shelfie.booksByID().map { $0["title"] }, before.map { $0["title"] })

    try shelfie.run("run", "--size", "200x200")
    try shelfie.run("collage", "--cell", "20x30", "--out", "grid.png")
    try shelfie.run("export", "--out", "all.json")
    XCTAssert(try shelfie.folder.read("all.json").hasPrefix("{"))
    XCTAssert(try shelfie.run("export").output.contains("title,authors"), "a whole copy does not go to the shared out")
    try shelfie.assertFails("run", "--goal", "3", status: 2, saying: "--goal needs --year")
  }

  func testTheSettingsOfOneExportDoNotReachAnother() throws {
    let shelfie = try library(with: "export: {format: obsidian, out: $HOME/vault, notes: true}")
    try shelfie.run("edit", "1", "--notes", "zqsecret")
    try shelfie.run("export")
    XCTAssertEqual(try shelfie.files(under: "vault", containing: "zqsecret").count, 1)

    try shelfie.run("export", "--format", "html", "--out", "site")
    XCTAssertEqual(try shelfie.files(under: "site", containing: "zqsecret"), [])

    try shelfie.folder.write(path, "export: {out: ~/books.csv, notes: true}")
    XCTAssert(try shelfie.run("export", "--format", "json").output.hasPrefix("{"))
    try shelfie.run("export", "--public")
    XCTAssertFalse(try shelfie.folder.read("books.csv").contains("zqsecret"))
  }

  func testQuietIsNotForACommandThatOnlyShows() throws {
    let shelfie = try library(with: "quiet: true")
    XCTAssertEqual(try shelfie.run("dedupe").output, "")
    for command in ["list", "stats", "config", "tag list"] {
      XCTAssertNotEqual(try shelfie.run(command.asArguments).output, "", command)
    }
  }

  func testTagsThatAreLeftOutAddUp() throws {
    let shelfie = try library(with: "list: {not-tag: book-club}")
    let both = try shelfie.listedIDs("--no-config", "--not-tag", "book-club", "--not-tag", "classics")
    XCTAssertEqual(try shelfie.listedIDs("--not-tag", "classics"), both)
    XCTAssertLessThan(try shelfie.listedIDs().count, 6)
  }

  func testAMistakeNamesItsLineAndNothingIsWritten() throws {
    let mistakes = [
      "\nthme: plum": "line 2: unknown key 'thme'; did you mean 'theme'?",
      "rnu:\n  out: a": "line 1: unknown key 'rnu'; did you mean 'run'?",
      "year:\n  layout: grid": "line 2: unknown key 'layout'",
      "theme: plumb": "line 1: theme cannot be 'plumb'",
      "stars: maybe": "expected true or false",
      "theme: [plum, ocean]": "theme takes one value",
      "background: #203040": "line 1: background needs a value",
      "tag: diary": "line 1: tag can be set only under a command",
      "notes: true": "line 1: notes can be set only under",
      "include-private: true": "line 1: include-private can be set only under",
      "dry-run: true": "line 1: dry-run can be set only under",
      "edit: {clear: rating}": "line 1: clear can be given only on the command line",
      "run:\n\tout: a": "indent with spaces",
      "files: [a]": "files can be set only under the command",
      "gap: 1\ngap: 2": "line 2: gap is given twice",
      "run:\n  size: square\n  cell: 2x3": "line 3) cannot be used together",
      "run: [a": "not valid YAML",
      "- theme": "line 1: expected keys with values",
    ]
    let shelfie = try Shelfie.withSmallLibrary()
    for (text, message) in mistakes {
      try shelfie.folder.write(path, text)
      try shelfie.assertFails("run", "--out", "out", status: 2, saying: message)
    }
    try shelfie.shell("test ! -e out")
    try shelfie.run("run", "--help")
    try shelfie.assertFails("list", "--config", "missing.yaml", saying: "missing.yaml")
  }

  func testAFeedsKeyIsNeverPrinted() throws {
    let feed = "www.goodreads.com/review/list_rss/1?key=zqsecret&shelf=all"
    let files = [
      "run: {out: a, files: ['https://\(feed)']}", "run: {out: a, files: ['\(feed)']}", "theme: https://\(feed)",
      "run:\n  out: a\n  files: https://example.org/1?key=\n    zqsecret",
      "run:\n  https://\(feed): a", "run:\n  files: https://ann:zqsecret@example.org/feed\n  out: a",
    ]
    let shelfie = try Shelfie()
    for text in files {
      try shelfie.folder.write(path, text)
      for command in ["config", "config --json", "run"] {
        let outcome = try shelfie.run(command.asArguments, status: nil)
        XCTAssertFalse((outcome.output + outcome.errors).isEmpty)
        XCTAssertFalse((outcome.output + outcome.errors).contains("zqsecret"), "\(outcome)")
      }
    }
  }

  func testRunsHelpHasTheCommonOptionsAndPointsToTheRest() throws {
    let shelfie = try Shelfie()
    let brief = try shelfie.run("run", "--help").output
    XCTAssert(brief.contains("--out DIR") && brief.contains("--help-all") && !brief.contains("--gap N"), brief)
    XCTAssert(try shelfie.run("run", "--help-all").output.contains("--gap N"))
  }
}
