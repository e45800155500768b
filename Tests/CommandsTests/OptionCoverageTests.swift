import Arguments
import Foundation
import TestSupport
import XCTest

@testable import Commands

final class OptionCoverageTests: XCTestCase {
  func testEveryOptionIsUsedInSomeTestOfTheProgram() throws {
    let folder = TestSupport.Shelfie.project + "/Tests/EndToEndTests/"
    var usedWords: Set<Substring> = []
    for file in try FileManager.default.contentsOfDirectory(atPath: folder) where file.hasSuffix(".swift") {
      let text = try String(contentsOfFile: folder + file, encoding: .utf8)
      usedWords.formUnion(text.split { !$0.isLetter && $0 != "-" })
    }

    let commands = CommandPath(Commands.Shelfie.fullUsage).tree.map(\.command)
    let options = Set(commands.flatMap(\.options).map { "--" + $0.name })
    XCTAssertGreaterThan(options.count, 100)
    XCTAssertEqual(options.filter { !usedWords.contains($0[...]) }.sorted(), [])
  }
}
