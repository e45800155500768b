import TestSupport
import XCTest

/// Paths that are not UTF-8, temporary files that a killed run leaves, and control codes in exports.
final class FileHygieneTests: XCTestCase {
  /// Runs a script in which `$odd` is a folder whose name is not UTF-8. It fails if any file is then named with the
  /// replacement character, which a lossy conversion of that name would give.
  private func withOddFolder(_ script: String) throws -> Outcome {
    try Shelfie.withThreeBooks().shell(
      #"odd=$'d\xfc'; mkdir "$odd"; trap 'rm -r "$HOME/$odd"' EXIT; \#(script); "#
        + #"! find "$HOME" | LC_ALL=C grep $'\xef\xbf\xbd'"#)
  }

  func testAnArgumentVariableOrLinkThatIsNotUTF8IsRefused() throws {
    let commands = [
      #"shelfie backup "$odd.db""#, #"shelfie export --out="$odd/a.json""#, #"shelfie sync "$odd""#,
      #"SHELFIE_CATALOG="$odd/c.db" shelfie add --title Kim --author A"#, #"TMPDIR="$odd" shelfie check"#,
      #"SHELFIE_CATALOG= HOME="$HOME/$odd" shelfie add --title Kim --author A"#,
      #"SHELFIE_CATALOG= XDG_DATA_HOME="$HOME/$odd" shelfie add --title Kim --author A"#,
      "shelfie export --out link.json", "shelfie backup link.json",
      "shelfie add --title Kim --author A --catalog link.json",
      #"(cd "$odd"; echo %PDF- > a.pdf; shelfie edit 1 --pdf a.pdf)"#,
    ]
    let outcome = try withOddFolder(
      #"touch "$odd/a"; ln -s "$odd/a" link.json; "# + commands.map { $0 + "; echo $?" }.joined(separator: "; "))
    XCTAssertEqual(outcome.lines, commands.map { _ in "1" })
    XCTAssertEqual(outcome.errors.split(separator: "\n").count { $0.contains("not UTF-8") }, commands.count)
  }

  func testPathsAreUsedAsGivenInAFolderThatIsNotUTF8() throws {
    let outcome = try withOddFolder(
      #"""
      ln -s "$odd" link; shelfie export --out link/a.csv -q; cd "$odd"; export SHELFIE_CATALOG=data/c.db
      shelfie run a.csv --out out --format html -q; shelfie backup b.db -q; shelfie check -q
      shelfie export --out data/../data/c.db.lock --format csv; echo $?; ls . out
      """# + "\ntrue")
    XCTAssertEqual(
      outcome.lines, ["1", ".:", "a.csv", "b.db", "data", "out", "out:", "books.csv", "books.json", "collages", "site"])
  }

  func testTheNextRunClearsWhatAKilledOneLeftButNotWhatIsInUse() throws {
    let shelfie = try Shelfie.withThreeBooks()
    let job = """
      shelfie run --out out --format html && shelfie run --out 'days/{date}' && shelfie export --out one/a.csv \
      && shelfie sync sync && shelfie backup backups/b.db && TMPDIR=scratch shelfie check
      """
    try shelfie.shell("mkdir backups scratch shelfie-covers && \(job) && cp -r days/* old && mv old days/2001-01-01")
    let outcome = try shelfie.shell(
      """
      for folder in . shelfie-covers out out/collages out/site/books days/*/collages one sync/*; do
        echo half > $folder/.shelfie-dead.tmp
      done
      for folder in backups scratch; do mkdir $folder/.shelfie-dead.tmp; echo half > $folder/.shelfie-dead.tmp/draft; done
      exec 3> out/.shelfie-live.tmp; flock 3
      (\(job)) > /dev/null && find . -name '*.tmp'
      """)
    XCTAssertEqual(outcome.lines, ["./out/.shelfie-live.tmp"])
  }

  func testNoTextExportSendsControlCodesToATerminal() throws {
    let shelfie = try Shelfie()
    let review = #"a\u001b]0;b\u0007c\u009b2J\u202ed"#
    try shelfie.run("import", "-", input: #"[{"title":"Emma\u009b","author":"A\u0085B","review":"\#(review)"}]"#)
    for format in ["csv", "goodreads", "markdown", "jsonl"] {
      for (out, term) in [("-", "xterm"), ("-", "dumb"), ("/dev/stderr", "xterm")] {
        let shown = try shelfie.runInTerminal(
          "export", "--format", format, "--out", out, "--quiet", environment: ["TERM": term]
        ).output
        XCTAssert(shown.contains("Emma"), shown)
        let codes = shown.unicodeScalars.filter { $0.properties.generalCategory == .control || $0 == "\u{202E}" }
        XCTAssertEqual(Set(codes), ["\n"], "\(format) \(out) \(term)")
      }
    }
  }
}
