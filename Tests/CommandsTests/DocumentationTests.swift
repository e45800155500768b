import Arguments
import Foundation
import TestSupport
import XCTest

@testable import Commands

/// Checks the help texts and the docs against the declarations of the commands.
final class DocumentationTests: XCTestCase {
  private let program = Commands.Shelfie.fullUsage
  private let project = TestSupport.Shelfie.project

  func testEveryCommandAndOptionIsExplained() {
    for path in allCommands() {
      XCTAssertFalse(path.command.summary.isEmpty, path.fullName)
      XCTAssertFalse(path.command.examples.isEmpty, "\(path.fullName) has no example")
      let parameters = path.command.operands + (path.parents + [path.command]).flatMap(\.options)
      XCTAssertEqual(parameters.filter(\.help.isEmpty).map(\.name), [], "\(path.fullName) has no help for these")
      XCTAssertEqual(Set(parameters.map(\.name)).count, parameters.count, "\(path.fullName) has a name twice")
    }
  }

  func testEveryExampleParses() throws {
    for path in allCommands() {
      let invocations = try path.command.examples.flatMap(commandLines).map { try program.parse($0) }
      XCTAssertTrue(invocations.contains { $0.path.names.starts(with: path.names) }, path.fullName)
    }
  }

  func testTheReferenceIsFresh() throws {
    let stored = try String(contentsOfFile: project + "/docs/commands.md", encoding: .utf8)
    XCTAssertTrue(stored == ManualCommand.text(in: .markdown), "docs/commands.md is stale: run `make docs`")
  }

  func testTheDocsNameOnlyCommandsAndOptionsThatExist() throws {
    let pages = try FileManager.default.contentsOfDirectory(atPath: project + "/docs").map { "docs/" + $0 }
    var checked = 0
    for page in pages + ["README.md"] where page.hasSuffix(".md") {
      for words in try codeLines(in: page).flatMap(commandLines) {
        checked += 1
        guard let word = unknownWord(in: words) else { continue }
        XCTFail("\(page): there is no '\(word)' as in 'shelfie \(words.joined(separator: " "))'")
      }
    }
    XCTAssertGreaterThan(checked, 20)
  }

  private func allCommands() -> [CommandPath] {
    let paths = CommandPath(program).tree
    XCTAssertGreaterThan(paths.count, 40)
    return paths
  }

  /// The lines of a page's code spans and code blocks.
  private func codeLines(in page: String) throws -> [String] {
    let text = try String(contentsOfFile: project + "/" + page, encoding: .utf8)
    // Whether in a span or a block, code lies between an odd and an even backtick.
    let parts = text.components(separatedBy: "`")
    return stride(from: 1, to: parts.count, by: 2).flatMap { parts[$0].components(separatedBy: "\n") }
  }

  /// The command or option among some arguments that does not exist. A word with capitals is a placeholder.
  private func unknownWord(in arguments: [String]) -> String? {
    do {
      _ = try program.parse(arguments)
      return nil
    } catch {
      switch error.problem {
      case .unknownCommand(let word, _) where word == word.lowercased(): return word
      case .unknownOption(let word, _): return word
      default: return nil
      }
    }
  }

  /// The arguments of each call of shelfie in a line of shell.
  private func commandLines(in line: String) -> [[String]] {
    var calls: [[String]] = []
    for command in shellCommands(in: line) {
      // Assignments to environment variables may come before the program's name.
      let words = command.drop { $0.contains("=") }
      if words.first == "shelfie" { calls.append(Array(words.dropFirst())) }
    }
    return calls
  }

  /// The words of each command in a line of shell, without quotes, the prompt and any comment.
  private func shellCommands(in line: String) -> [[String]] {
    var commands: [[String]] = [[]]
    var word: String?
    var quote: Character?
    for character in line + " " {
      if character == quote {
        quote = nil
      } else if quote == nil, character == "'" || character == "\"" {
        quote = character
        if word == nil { word = "" }
      } else if quote == nil, " |<>;&#".contains(character) {
        if let word, word != "$" { commands[commands.count - 1].append(word) }
        if character == "#" { break }
        if character != " " { commands.append([]) }
        word = nil
      } else {
        word = (word ?? "") + String(character)
      }
    }
    return commands
  }
}
