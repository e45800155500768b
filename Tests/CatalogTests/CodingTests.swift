import Books
import Platform
import TestSupport
import XCTest

@testable import Catalog

/// What is on disk must stay readable by every later version.
final class CodingTests: XCTestCase {
  func testKeysAreFrozen() {
    var record = Record()
    record.title = "The Time Machine"
    record.contributors = [Contributor(name: "H. G. Wells")]
    XCTAssertEqual(KeyRecipe.id(of: record), "f0c4c0573443daa9")
    record.edition.isbn = ISBN("0141439971")
    XCTAssertEqual(KeyRecipe.id(of: record), "9780141439976")
    record.ownID = "7"
    XCTAssertEqual(KeyRecipe.id(of: record), "7")
  }

  func testEveryKindOfChangeIsReadAsItWasStored() throws {
    let stored: [(String, Change)] = [
      (#"{"set":{"to":{"rating":{"_0":"4.5"}}}}"#, .set(to: .rating(Rating(stars: 4.5)))),
      (#"{"set":{"to":{"review":{}}}}"#, .set(to: .review(nil))),
      (#"{"release":{"field":14}}"#, .release(field: .rating)),
      (#"{"tag":{"name":"a"}}"#, .tag(name: "a")),
      (#"{"untag":{"name":"a"}}"#, .untag(name: "a")),
      (
        #"{"addReading":{"dates":{"finished":"2019-03"}}}"#,
        .addReading(dates: Reading(finished: PartialDate("2019-03")))
      ),
      (#"{"dropReading":{"dates":{"started":"2019"}}}"#, .dropReading(dates: Reading(started: PartialDate("2019")))),
      (#"{"setExtra":{"name":"Spice","value":"2"}}"#, .setExtra(name: "Spice", value: "2")),
      (
        #"{"removeReading":{"dates":{"started":"2019"}}}"#, .removeReading(dates: Reading(started: PartialDate("2019")))
      ),
      (#"{"list":{"name":"a","position":1.5}}"#, .list(name: "a", position: 1.5)),
      (#"{"attachCover":{"file":"a.jpg"}}"#, .attachCover(file: "a.jpg")),
      (#"{"lookup":{"found":{"contributors":[],"identifiers":[],"subjects":[]}}}"#, .lookup(found: Lookup())),
      (#"{"delete":{}}"#, .delete),
      (#"{"restore":{}}"#, .restore),
      (#"{"merge":{}}"#, .merge),
      (#"{"keepApart":{"count":1}}"#, .keepApart(count: 1)),
      (#"{"declare":{"kind":"genre","name":"a"}}"#, .declare(kind: .genre, name: "a")),
      (#"{"discard":{"kind":"list","name":"a"}}"#, .discard(kind: .list, name: "a")),
      (#"{"renameTag":{"from":"a","to":"b"}}"#, .renameTag(from: "a", to: "b")),
      (#"{"renameAuthor":{"from":"a","to":"b"}}"#, .renameAuthor(from: "a", to: "b")),
      (#"{"genreRules":{"name":"a","text":"b"}}"#, .genreRules(text: "b", name: "a")),
      (#"{"keep":{}}"#, .keep),
      (#"{"preferSource":{"source":"a"}}"#, .preferSource(source: "a")),
      (#"{"renameSource":{"source":"a","to":"b"}}"#, .renameSource(source: "a", to: "b")),
      (#"{"undo":{"entry":{"clock":1,"nonce":2}}}"#, .undo(entry: Stamp(clock: 1, nonce: 2))),
    ]
    for (json, change) in stored {
      XCTAssertEqual(try JSONCoding.encode(change), json)
      XCTAssertEqual(try decodeChange(json), change)
    }
  }

  func testAnEditOfEveryFieldIsReadAsItWasStored() throws {
    let stored = [
      #""title":{"_0":"a"}"#, #""contributors":{"_0":[{"name":"a","role":"b"}]}"#, #""year":{"_0":-8}"#,
      #""series":{"_0":[{"name":"a","number":"1"}]}"#, #""isbn":{"_0":"9780141439587"}"#, #""publisher":{"_0":"a"}"#,
      #""editionYear":{"_0":2003}"#, #""pages":{"_0":9}"#, #""language":{"_0":"de"}"#, #""format":{"_0":"a"}"#,
      #""ownID":{"_0":"a"}"#, #""status":{"_0":"to-read"}"#, #""rating":{"_0":"4.25"}"#, #""review":{"_0":"a"}"#,
      #""notes":{"_0":"a"}"#, #""favorite":{"_0":true}"#, #""added":{"_0":"2019"}"#, #""acquired":{"_0":"2019-03"}"#,
      #""readCount":{"_0":2}"#, #""genres":{"_0":["a"]}"#, #""subjects":{"_0":["a"]}"#, #""description":{"_0":"a"}"#,
      #""coverURL":{"_0":"a"}"#, #""cover":{"_0":"a.jpg"}"#, #""pdf":{"_0":"a"}"#, #""averageRating":{"_0":"4.02"}"#,
      #""isPrivate":{"_0":true}"#, #""lengthMinutes":{"_0":750}"#,
    ].map { #"{"set":{"to":{\#($0)}}}"# }
    let changes = try stored.map(decodeChange)
    XCTAssertEqual(try changes.map(JSONCoding.encode), stored)

    var fields: [Field] = []
    for case .set(let edit) in changes {
      fields.append(edit.field)
    }
    XCTAssertEqual(fields, Field.allCases.filter { $0.row.option != nil })

    // False and an empty list both mean that the field has no value.
    XCTAssertEqual(try decodeChange(#"{"set":{"to":{"favorite":{"_0":false}}}}"#), .set(to: Edit(.favorite, nil)))
    XCTAssertEqual(try decodeChange(#"{"set":{"to":{"genres":{"_0":[]}}}}"#), .set(to: Edit(.genres, nil)))
  }

  func testARecordComesBackWhole() throws {
    let record = recordWithEveryField()
    XCTAssertEqual(Field.allCases.filter { record[$0] == nil }, [])
    XCTAssertEqual(try RecordCoding.decode(RecordCoding.encode(record)), record)
  }

  func testADamagedRecordNeverCrashes() {
    let bytes = RecordCoding.encode(recordWithEveryField())
    var random = SeededGenerator(seed: 1)
    var refusals = 0
    for _ in 1...2000 {
      let length = Int.random(in: 1...bytes.count, using: &random)
      var damaged = Array(bytes.prefix(length))
      let index = Int.random(in: damaged.indices, using: &random)
      damaged[index] = UInt8.random(in: 0...255, using: &random)
      do {
        _ = try RecordCoding.decode(damaged)
      } catch {
        XCTAssertEqual(CatalogError.damage(in: error), "a stored record cannot be read")
        refusals += 1
      }
    }
    XCTAssertGreaterThan(refusals, 1000)
  }

  func testIntegersAndTextAreWrittenInTheStoredForm() {
    var writer = ByteWriter()
    writer.write(1)
    writer.write(-1)
    writer.write(64)
    writer.write("hi")
    XCTAssertEqual(writer.bytes, [0x02, 0x01, 0x80, 0x01, 0x04, 0x68, 0x69])
  }

  private func decodeChange(_ json: String) throws -> Change {
    try Array(json.utf8).withUnsafeBytes(JSONCoding.change)
  }

  private func recordWithEveryField() -> Record {
    var record = Record()
    record.stated = FieldSet(fields: Field.allCases)
    record.title = "日本"
    record.year = -50
    record.highlights = [Highlight(text: "a", note: "b", location: "1-2", date: PartialDate("2019-03-04"))]
    record.minutesRead = 5
    record.ticked = PartialDate("2019-03-04")
    record.lengthMinutes = 750
    record.readingDays = PartialDate("2019-03-04").map { [ReadingDay](secondsByDay: [$0: 60]) } ?? []
    record.review = "a\nb"
    record.notes = "c"
    record.contributors = [Contributor(name: "A", role: "editor", openLibraryID: "OL1A")]
    record.series = [SeriesPlace(name: "S", number: "1")]
    record.edition = Edition(isbn: ISBN("0141439971"), publisher: "P", year: 1, pages: 2, language: "en", format: "f")
    record.otherEditions = [record.edition, Edition(year: 0)]
    record.identifiers = [Identifier(.asin, "B0")]
    record.status = .read
    record.rating = Rating(stars: 1)
    record.averageRating = Rating(stars: 3.33)
    record.favorite = true
    record.readCount = .max
    record.readings = [Reading(started: PartialDate("2019"))]
    record.added = PartialDate("2001")
    record.acquired = PartialDate("2002-02")
    record.modified = PartialDate("2003-03-03")
    record.tags = ["t"]
    record.genres = ["g"]
    record.subjects = ["s"]
    record.importTags = ["i"]
    record.description = "d"
    record.coverURL = "u"
    record.coverFile = "f"
    record.pdf = "p"
    record.lists = [ListPlace(name: "l", position: -0.5)]
    record.extras = [Record.Extra(name: "x", value: "y")]
    record.markedReview = "m"
    record.abandonedReadings = [Reading(finished: PartialDate("2019"))]
    record.otherReviews = ["r"]
    record.otherNotes = ["n"]
    record.isGenreGuessed = true
    record.isPrivate = true
    record.privateTags = ["t"]
    record.isForOthers = true
    record.writtenCells = [Record.WrittenCell(.rating, text: "8.0", isGuess: true)]
    return record
  }
}
