import Arguments
import TestSupport
import XCTest

final class DocumentTests: XCTestCase {
  func testHelp() throws {
    XCTAssertEqual(
      try Tool.parse("copy -h").path.help(width: 50),
      """
      Copy files.

      Usage: tool copy SOURCE... TARGET [OPTIONS]

      One paragraph.

      .Another.

      Arguments:
        SOURCE...  What to copy
        TARGET     Where to

      Options:
        --count N     How many [at most]
        --mode MODE   How: fast or safe
        --label TEXT  A label (repeatable)
        --keep        Keep it
        --drop        Drop it

      Global options:
        -v, --verbose  Say more
        --home DIR     Where it's kept
        -h, --help     Show help, with examples

      Examples:
        tool copy a b --mode fast

      """)
  }

  func testTheManPageIsValidRoff() throws {
    let page = try run(
      "groff", "groff -man -ww -Tascii -P-cbou script 2>&1", Tool.usage.manPage(version: "1", topics: []))
    XCTAssertFalse(page.contains("warning"), page)
    for text in ["tool remote add --address URL", ".Another.", "Where it's kept"] {
      XCTAssertTrue(page.contains(text), text)
    }
  }

  func testBashCompletions() throws {
    for (line, expected) in completions {
      let words = line.split(separator: " ", omittingEmptySubsequences: false).map { "'\($0)'" }
      let command = """
        . ./script; COMP_WORDS=(\(words.joined(separator: " "))); COMP_CWORD=\(words.count - 1); _tool; echo "${COMPREPLY[*]}"
        """
      XCTAssertEqual(try run("bash", command, Shell.bash.completions(for: Tool.usage)), expected + "\n", line)
    }
  }

  func testFishCompletions() throws {
    for (line, expected) in completions {
      let command = "fish -c 'source script; complete -C \"\(line)\"' | cut -f 1 | sort -r | xargs"
      let offered = try run("fish", command, Shell.fish.completions(for: Tool.usage))
      XCTAssertEqual(Set(offered.dropLast().split(separator: " ")), Set(expected.split(separator: " ")), line)
    }
  }

  /// Zsh completes only on a terminal, so it is given one, and each line is echoed after a Tab has finished it.
  func testZshCompletions() throws {
    let command = """
      mv script _tool; touch some-file
      zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
        zpty -w shell "fpath=(\\$PWD \\$fpath); autoload compinit; compinit -i -D; tool() { echo \\$* >> lines }"
        for line in "co" "--home x rem" "remote a" "remote add --ad" "copy --mode s" "copy -v some"; do
          zpty -w shell "tool $line\t"
        done
        zpty -w shell exit; zpty -r shell >/dev/null'
      cat lines
      """
    let lines = try run("zsh", command, Shell.zsh.completions(for: Tool.usage))
    XCTAssertEqual(
      lines,
      "copy\n--home x remote\nremote add\nremote add --address\ncopy --mode safe\ncopy -v some-file\n")
  }

  private let completions = [
    "tool ": "copy remote", "tool --home copy re": "remote", "tool remote ": "list add",
    "tool remote add --a": "--address", "tool copy --mode ": "fast safe", "tool copy --count 3 scr": "script",
  ]

  /// The output of `command` in a folder that holds the file `script`. Skips the test if `program` is not installed.
  private func run(_ program: String, _ command: String, _ script: String) throws -> String {
    let scratch = try Shelfie()
    try XCTSkipIf(scratch.shell("command -v \(program)", status: nil).status != 0, "\(program) is not installed")
    try scratch.folder.write("script", script)
    return try scratch.shell(command).output
  }
}
