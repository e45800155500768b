import TestSupport
import XCTest

/// What every command shares: the version, usage errors, colour, and standard streams that fail.
final class ProgramTests: XCTestCase {
  func testVersion() throws {
    let shelfie = try Shelfie()
    let version = try XCTUnwrap(shelfie.json("--version")["version"].string)
    XCTAssertEqual(try shelfie.run("--version").output, "shelfie \(version)\n")
  }

  func testMistakesEndWithStatusTwoAndAHint() throws {
    let outcome = try Shelfie().run("--ofline", status: 2)
    XCTAssertEqual(
      outcome.errors, "shelfie: unknown option '--ofline'; did you mean '--offline'?\nSee 'shelfie --help'.\n")
    XCTAssertEqual(outcome.output, "")
  }

  func testColourOnlyOnATerminalThatWantsIt() throws {
    let shelfie = try Shelfie()
    XCTAssertTrue(try shelfie.runInTerminal("--wrong", status: 2).output.contains("\u{1B}[31m"))
    for environment in [["NO_COLOR": "1"], ["TERM": "dumb"]] {
      let shown = try shelfie.runInTerminal("--wrong", environment: environment, status: 2).output
      XCTAssert(shown.contains("unknown option"), shown)
      XCTAssertFalse(shown.contains("\u{1B}"), shown)
    }
  }

  func testAFullDiskIsAnError() throws {
    let outcome = try Shelfie().shell("shelfie --help >/dev/full", status: 1)
    XCTAssertEqual(outcome.errors, "shelfie: standard output: cannot write: No space left on device\n")
  }

  func testOutputToAClosedStreamNeverLandsInAFile() throws {
    let shelfie = try Shelfie()
    let outcome = try shelfie.shell("shelfie genre add Noir >&-", status: 3)
    XCTAssertTrue(outcome.errors.contains("standard output"), outcome.errors)
    try shelfie.run("check")
  }

  func testAClosedPipeEndsQuietly() throws {
    XCTAssertEqual(try Shelfie().shell("exec 3> >(true); wait $!; shelfie --help >&3").errors, "")
  }
}
