import TestSupport
import XCTest

/// Authors' names that were once decoded with the wrong encoding.
final class GarbledNameTests: XCTestCase {
  func testTheCleanSpellingWinsHoweverOftenTheGarbledOneIsUsed() throws {
    let shelfie = try Shelfie()
    let rows = ["1,Salt Road,Inés Quíll", "2,Salt Road,InÃ©s QuÃ\u{AD}ll", "3,Winter Letters,InÃ©s QuÃ\u{AD}ll"]
    try shelfie.run("import", "-", input: "id,title,author\n" + rows.joined(separator: "\n") + "\n")
    try shelfie.run("dedupe")
    XCTAssertEqual(
      try shelfie.json("list")["books"].array.map { $0["authors"].strings }, [["Inés Quíll"], ["Inés Quíll"]])
  }
}
