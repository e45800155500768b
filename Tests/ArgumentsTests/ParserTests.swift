import Arguments
import Platform
import XCTest

final class ParserTests: XCTestCase {
  func testOptionsGoAnywhere() throws {
    let invocation = try Tool.parse("--home copy copy a --label=x=y b -v --count -3 --label --other --mode SAFE c")
    XCTAssertEqual(invocation.path.names, ["tool", "copy"])
    XCTAssertEqual(invocation[Tool.home], "copy")
    XCTAssertEqual(invocation[Tool.sources], ["a", "b"])
    XCTAssertEqual(invocation[Tool.target], "c")
    XCTAssertEqual(invocation[Tool.label], ["x=y", "--other"])
    XCTAssertEqual(invocation[Tool.count], -3)
    XCTAssertEqual(invocation[Tool.mode], "safe")
    XCTAssertTrue(invocation[Tool.verbose])
    XCTAssertFalse(invocation[Tool.keep])
  }

  func testWordsThatOnlyLookLikeOptions() throws {
    XCTAssertEqual(try Tool.parse("copy - -1 -- --keep -- help")[Tool.sources], ["-", "-1", "--keep", "--"])
  }

  func testTheFirstSubcommandIsTheDefault() throws {
    XCTAssertEqual(try Tool.parse("remote").path.fullName, "tool remote list")
    XCTAssertEqual(try Tool.parse("remote --count 2")[Tool.count], 2)
    XCTAssertEqual(try Tool.parse("remote -v add --address x").path.fullName, "tool remote add")
    XCTAssertEqual(try Tool.parse("").path.fullName, "tool")
  }

  func testEveryWayToAskForHelp() throws {
    for line in ["remote add --help", "remote add -h", "help remote add", "remote help add", "--help remote add"] {
      let invocation = try Tool.parse(line)
      XCTAssertTrue(invocation.wantsHelp, line)
      XCTAssertEqual(invocation.path.fullName, "tool remote add", line)
    }
  }

  func testErrorMessages() {
    let messages = [
      "cpoy": "unknown command 'cpoy'; did you mean 'copy'?",
      "rem": "unknown command 'rem'; did you mean 'remote'?",
      "duplicate": "unknown command 'duplicate'; did you mean 'copy'?",
      "xyzzy": "unknown command 'xyzzy'",
      "copy --lable x": "unknown option '--lable'; did you mean '--label'?",
      "copy -keep": "unknown option '-keep'; did you mean '--keep'?",
      "copy a b --count": "--count needs a value: expected a whole number from -5 to 5",
      "copy a b --label --keep": "--label needs a value: expected text",
      "copy a b --count 6": "--count cannot be '6': expected a whole number from -5 to 5",
      "copy a b --mode fsat": "--mode cannot be 'fsat': expected fast or safe; did you mean 'fast'?",
      "copy a b --keep=all": "--keep takes no value but true or false",
      "copy a b --count 1 --count 2": "--count can be given only once",
      "copy a b --keep --drop": "--keep and --drop cannot be used together",
      "copy": "missing SOURCE...",
      "copy a": "missing TARGET",
      "remote add": "missing --address URL",
      "remote list x": "unexpected argument 'x'; put quotes around a value that has spaces",
    ]
    for (line, message) in messages {
      XCTAssertThrowsError(try Tool.parse(line), line) { XCTAssertEqual("\($0)", message) }
    }
  }

  func testWhateverParsesCanBeRead() {
    var random = SeededGenerator(seed: 1)
    let words = ["a", "b", "", "-", "--", "=", "--=", "-v", "--count", "--count=", "3", "--mode", "fast", "-\u{301}"]
    var parsed = 0
    for _ in 0..<2000 {
      let length = Int.random(in: 0...6, using: &random)
      let line = (0..<length).compactMap { _ in words.randomElement(using: &random) }
      guard let invocation = try? Tool.usage.parse(["copy"] + line) else { continue }
      parsed += 1
      XCTAssertFalse(invocation[Tool.sources].isEmpty)
      XCTAssertTrue(line.contains(invocation[Tool.target]))
    }
    XCTAssertGreaterThan(parsed, 50)
  }
}
