import Arguments
import Foundation
import TestSupport
import XCTest

@testable import Commands

final class DocumentationTests: XCTestCase {
  private let program = Commands.Shelfie.fullUsage
  private let project = TestSupport.Shelfie.project

  func testEveryCommandAndOptionIsExplained() {
    for path in CommandPath(program).tree {
      XCTAssertFalse(path.command.summary.isEmpty, path.fullName)
      XCTAssertFalse(path.command.examples.isEmpty, "\(path.fullName) has no example")
      let parameters = path.command.operands + (path.parents + [path.command]).flatMap(\.options)
      XCTAssertEqual(parameters.filter(\.help.isEmpty).map(\.name), [], "\(path.fullName) has no help for these")
      XCTAssertEqual(Set(parameters.map(\.name)).count, parameters.count, "\(path.fullName) has a name twice")
    }
  }

  func testEveryExampleParses() throws {
    for path in CommandPath(program).tree {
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
      // Whether in a span or a block, code lies between an odd and an even backtick.
      let parts = try String(contentsOfFile: project + "/" + page, encoding: .utf8).components(separatedBy: "`")
      let lines = stride(from: 1, to: parts.count, by: 2).flatMap { parts[$0].components(separatedBy: "\n") }
      for words in lines.flatMap(commandLines) {
        checked += 1
        do {
          _ = try program.parse(words)
        } catch {
          switch error.problem {
          case .unknownCommand(let word, _) where word == word.lowercased(), .unknownOption(let word, _):
            XCTFail("\(page): there is no '\(word)' as in 'shelfie \(words.joined(separator: " "))'")
          default: break
          }
        }
      }
    }
    XCTAssertGreaterThan(checked, 20)
  }

  /// The arguments of each call of shelfie in a line of shell.
  private func commandLines(in line: String) -> [[String]] {
    var commands: [[String]] = [[]]
    var word: String?
    var quote: Character?
    for character in line + " " {
      if character == quote {
        quote = nil
      } else if quote == nil, character == "'" || character == "\"" {
        (quote, word) = (character, word ?? "")
      } else if quote == nil, " |<>;&#".contains(character) {
        if let word, word != "$" { commands[commands.count - 1].append(word) }
        if character == "#" { break }
        if character != " " { commands.append([]) }
        word = nil
      } else {
        word = (word ?? "") + String(character)
      }
    }
    return commands.map { $0.drop { $0.contains("=") } }.filter { $0.first == "shelfie" }.map { Array($0.dropFirst()) }
  }
}
