import TestSupport

extension Shelfie {
  static let smallLibrary = """
    id,title,author,isbn,year,series,tags,genre,status,rating,review,date read,acquired,pages,description
    a,Emma,Jane Austen,9780141439587,1815,,classics; book-club,Romance,read,4.5,A sharp comedy,2019-03-04,2018-01-05,474,
    b,The Time Machine,H. G. Wells,,1895,,classics; scifi,Science Fiction,read,1.5,,2021-06-01,,118,A traveller meets the Morlocks.
    c,Les Misérables,Victor Hugo,,1862,,giveaway,Historical Fiction,to-read,,,,2022-11-20,1463,
    d,紅樓夢,曹雪芹,,1791,,giveaway; classics,Romance,to-read,,,,2020-02-02,,
    e,A Princess of Mars,Edgar Rice Burroughs,,1912,Barsoom #1,giveaway,Science Fiction,reading,3,,,,,
    f,Persuasion,Jane Austen,,1817,,,Romance,read,5,,2019-08-09,,249,

    """

  /// Six books, with ids 1 to 6 in the order of their rows.
  static func withSmallLibrary() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.importShelf(smallLibrary)
    return shelfie
  }

  func importShelf(_ csv: String) throws { try run("import", folder.write("shelf.csv", csv), "--as-of", "now") }

  func listedIDs(_ filters: String...) throws -> [Int] {
    try run(["list", "--json"] + filters).json()["books"].array.compactMap { $0["id"].int }
  }

  func entryCount() throws -> Int { try json("history")["entries"].array.count }

  /// Such as `["classics 3"]`.
  func tallies(_ command: String) throws -> [String] {
    try json(command, "list")[command + "s"].array.map { "\($0["name"].string ?? "") \($0["books"].int ?? -1)" }
  }

  /// Writes a real image by way of a collage of one book.
  func makePicture(_ name: String, of search: String = "emma") throws {
    try run(
      "collage", "--search", search, "--layout", "grid", "--columns", "1", "--cell", "60x90", "--gap", "0",
      "--no-title", "--out", name)
  }
}
