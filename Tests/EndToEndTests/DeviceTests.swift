import TestSupport
import XCTest

/// E-readers as sources: what is taken from them, and how it joins the reader's own list.
final class DeviceTests: XCTestCase {
  private func readings(of title: String, in shelfie: Shelfie) throws -> [String] {
    try shelfie.json("show", title)["readings"].items().map { reading in
      "\(reading["started"].string ?? "")..\(reading["finished"].string ?? "")"
    }
  }

  func testAMountedKoboGivesItsBooksAndNothingOfItsAccount() throws {
    let shelfie = try Shelfie()
    try shelfie.makeDatabase(of: "kobo", at: "KOBO/.kobo/KoboReader.sqlite", change: "PRAGMA journal_mode = WAL;")
    try shelfie.folder.write("KOBO/other.csv", "title\nNot Mine")
    let before = try shelfie.files(under: "KOBO")

    XCTAssert(try shelfie.run("import", "KOBO").output.contains("passed over 1 article, 1 preview"))
    XCTAssertEqual(try shelfie.files(under: "KOBO"), before)
    XCTAssertEqual(try shelfie.booksByID().map { $0["title"].string }, ["Ember", "Salt Road"])
    XCTAssertEqual(try readings(of: "salt", in: shelfie), ["2024-03-01..2024-03-10"])
    XCTAssertEqual(try readings(of: "ember", in: shelfie), ["2024-06-01.."])

    let salt = try shelfie.json("show", "salt")
    XCTAssertEqual(salt["minutes_read"].int, 300)
    XCTAssertEqual(
      salt["highlights"],
      try JSONDocument(#"[{"text": "The road was white.", "note": "Cold", "location": null, "date": "2024-03-02"}]"#))
    try shelfie.shell("grep -aE 'zq(user|mail|token|refresh|serial|order|id|cell)' catalog.db*", status: 1)
  }

  func testOfAmazonsArchiveOnlyFinishesAndSittingsAreRead() throws {
    let files = [
      "Kindle.ReadingInsights/datasets/Kindle.UserUniqueTitlesCompleted/a.csv":
        "asin_date_and_content_type,personal_document_id,product_name\nB000000001_2024-03-10_AUTOMATIC,zqid,Salt Road",
      "Kindle.ReadingInsights/Kindle.reading-insights-sessions_with_adjustments.csv":
        "ASIN,product_name,start_time,total_reading_milliseconds,x\nB000000001,Salt Road,2024-03-09T20:00:00Z,3600000,zqcell",
      "Kindle.Devices.ReadingSession/Kindle.Devices.ReadingSession.csv":
        "ASIN,device_serial_number\nB000000001,zqserial",
      "Digital.Orders/orders.csv": "Title,Order ID\nA Kettle,zqorder",
    ]
    for target in ["archive", "archive.zip"] {
      let shelfie = try Shelfie()
      for (name, text) in files {
        try shelfie.folder.write("archive/" + name, text)
      }
      try shelfie.shell("cd archive && python3 -m zipfile -c ../archive.zip *")
      try shelfie.run("import", target)
      try shelfie.run("dedupe")

      XCTAssertEqual(try shelfie.booksByID().map { $0["minutes_read"].int }, [60], target)
      XCTAssertEqual(try readings(of: "salt", in: shelfie), ["..2024-03-10"])
      try shelfie.shell("grep -aE 'zq(user|mail|token|refresh|serial|order|id|cell)' catalog.db*", status: 1)
    }
  }

  func testAJumpToTheLastPageFinishesNothing() throws {
    let shelfie = try Shelfie()
    try shelfie.makeDatabase(of: "koreader", at: "statistics.sqlite3")
    XCTAssert(try shelfie.run("import", "statistics.sqlite3").output.contains("1 document open for under ten minutes"))
    XCTAssertEqual(try readings(of: "salt", in: shelfie), ["2024-03-01..2024-03-03"])
    XCTAssertEqual(try readings(of: "ember", in: shelfie), ["2024-03-05.."])
    XCTAssert(try shelfie.run("explain", "salt").output.contains("inferred"))
  }

  func testAnInferredFinishGivesWayAndOnlyAFarOneIsAReread() throws {
    let expected = [
      "2024-05-20": ["2024-03-01..2024-05-20"], "2019-05-20": ["..2019-05-20", "2024-03-01..2024-03-03"],
    ]
    for (given, readings) in expected {
      let shelfie = try Shelfie()
      try shelfie.makeDatabase(of: "koreader", at: "statistics.sqlite3")
      try shelfie.makeDatabase(of: "kobo", at: "kobo.sqlite")
      try shelfie.folder.write("log.csv", "title,author,date read\nSalt Road,Mara Quill,\(given)")
      try shelfie.run("import", "statistics.sqlite3", "kobo.sqlite", "log.csv")
      try shelfie.run("dedupe")

      let found = try self.readings(of: "salt", in: shelfie)
      XCTAssertEqual(found.map { $0.replacing("03-10", with: "03-03") }, readings)
      XCTAssertEqual(try shelfie.json("show", "salt")["minutes_read"].int, 480)
      try shelfie.run("check")
    }
  }

  func testATitleWithNoAuthorJoinsOneBookAndDoubtsTwo() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("log.csv", "title,author\nSalt Road,Mara Quill\nEmber Tide,Bo Chen\nEmber Tide,Ann Lee")
    try shelfie.folder.write(
      "finishes.csv",
      """
      asin_date_and_content_type,product_name
      B000000001_2024-03-10_AUTOMATIC,Salt Road (Spanish Edition)
      B000000002_2024-04-10_AUTOMATIC,Ember Tide
      """)
    try shelfie.run("import", "log.csv", "finishes.csv")
    try shelfie.run("dedupe")
    XCTAssertEqual(try shelfie.json("show", "salt")["status"].string, "read")
    XCTAssertEqual(try shelfie.listedIDs("--problem", "doubtful-pair").count, 3)
  }

  func testWhatADeviceForgetsStays() throws {
    let shelfie = try Shelfie()
    try shelfie.makeDatabase(of: "kobo", at: "kobo.sqlite")
    try shelfie.run("import", "kobo.sqlite")
    let before = try shelfie.booksByID()

    let reset = """
      DELETE FROM Bookmark; DELETE FROM Event; DELETE FROM content WHERE ContentID = 'ember';
      UPDATE content SET ReadStatus = 0, TimeSpentReading = 0, DateLastRead = '2025-01-01T12:00:00Z';
      """
    try shelfie.makeDatabase(of: "kobo", at: "kobo.sqlite", change: reset)
    try shelfie.run("import", "kobo.sqlite")
    XCTAssertEqual(try shelfie.booksByID(), before)
  }

  func testHighlightsGatherAcrossFilesAndFollowUndoAndSync() throws {
    let shelfie = try Shelfie()
    func texts(in shelfie: Shelfie) throws -> [String] {
      try shelfie.json("highlights")["highlights"].each("text").strings
    }

    try shelfie.importClippings(["55": "The road", "90": "It ended."])
    try shelfie.importClippings(["55-56": "The road was white.", "10": "It began."])
    XCTAssertEqual(try texts(in: shelfie), ["It began.", "The road was white.", "It ended."])

    let other = try Shelfie()
    try shelfie.run("sync", "shared")
    try other.run("sync", shelfie.folder.path("shared"))
    XCTAssertEqual(try texts(in: other), try texts(in: shelfie))

    try shelfie.run("undo")
    XCTAssertEqual(try texts(in: shelfie), ["The road", "It ended."])
  }

  func testATickDatesABookButMakesNoReread() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("log.csv", "title,author,date read\nSalt Road,Mara Quill,2019-05-20\nEmber Tide,Bo Chen,")
    try shelfie.folder.write(
      "finishes.csv",
      "asin_date_and_content_type,product_name\nB000000001_2024-03-10_MANUAL,Salt Road\nB000000002_2024-04-10_MANUAL,Ember Tide"
    )
    let lastSitting = "DELETE FROM Event; UPDATE content SET LastTimeStartedReading = LastTimeFinishedReading;"
    try shelfie.makeDatabase(of: "kobo", at: "kobo.sqlite", change: lastSitting)
    try shelfie.run("import", "log.csv", "finishes.csv", "kobo.sqlite")
    try shelfie.run("dedupe")
    XCTAssertEqual(try readings(of: "salt", in: shelfie), ["..2019-05-20"])
    XCTAssertEqual(try readings(of: "ember tide", in: shelfie), ["..2024-04-10"])
  }

  func testAnotherTimeZoneAddsNoHoursButAnotherDeviceDoes() throws {
    let shelfie = try Shelfie()
    try shelfie.makeDatabase(of: "koreader", at: "statistics.sqlite3")
    for zone in ["UTC", "<+12>-12", "<-11>11"] {
      try shelfie.run("import", "statistics.sqlite3", environment: ["TZ": zone])
      XCTAssertEqual(try shelfie.json("show", "salt")["minutes_read"].int, 180, zone)
    }

    let weekLater = "UPDATE page_stat_data SET start_time = start_time + 7 * 86400;"
    try shelfie.makeDatabase(of: "koreader", at: "statistics.sqlite3", change: weekLater)
    try shelfie.run("import", "statistics.sqlite3")
    XCTAssertEqual(try shelfie.json("show", "salt")["minutes_read"].int, 360)
  }

  func testAHighlightThatIsChangedInItsPlaceIsThereOnce() throws {
    let shelfie = try Shelfie()
    for (text, note) in [("Fear is", "First"), ("Fear is a road.", "First"), ("Fear is a road.", "Better")] {
      let change = "UPDATE Bookmark SET Text = '\(text)', Annotation = '\(note)' WHERE Annotation NOTNULL;"
      try shelfie.makeDatabase(of: "kobo", at: "kobo.sqlite", change: change)
      try shelfie.run("import", "kobo.sqlite")

      let highlights = try shelfie.json("highlights")["highlights"]
      XCTAssertEqual(highlights.each("text").strings + highlights.each("note").strings, [text, note])
    }
  }

  func testTheReadersOwnFileIsNotTakenForAmazonsArchive() throws {
    let shelfie = try Shelfie()
    try shelfie.folder.write("in/Kindle.Wishlist.csv", "title,author\nSalt,Ann Lee\n")
    try shelfie.folder.write("in/older/books.csv", "title,author\nRain,Bo Chen\n")
    try shelfie.run("import", "in")
    XCTAssertEqual(try shelfie.json("list")["books"].each("title").strings, ["Rain", "Salt"])
  }

  func testTheExtendedHighlightAndItsLaterNoteStayInAnyOrder() throws {
    let shelfie = try Shelfie()
    try shelfie.importClippings(["55-56": "The road was white."])
    try shelfie.importClippings(["55": "The road"])
    try shelfie.folder.write(
      "My Clippings.txt", "Salt Road (Mara Quill)\n- Your Note on Location 56 | Added\n\nCold\n==========\n")
    try shelfie.run("import", "My Clippings.txt")

    let highlights = try shelfie.json("highlights")["highlights"]
    XCTAssertEqual(highlights.each("text").strings + highlights.each("note").strings, ["The road was white.", "Cold"])
  }
}
