import TestSupport

/// Catalogs for tests to start from.
extension Shelfie {
  static let smallLibrary: String = """
    id,title,author,isbn,year,series,tags,genre,status,rating,review,date read,acquired,pages,description
    a,Emma,Jane Austen,9780141439587,1815,,classics; book-club,Romance,read,4.5,A sharp comedy,2019-03-04,2018-01-05,474,
    b,The Time Machine,H. G. Wells,,1895,,classics; scifi,Science Fiction,read,1.5,,2021-06-01,,118,A traveller meets the Morlocks.
    c,Les Misérables,Victor Hugo,,1862,,giveaway,Historical Fiction,to-read,,,,2022-11-20,1463,
    d,紅樓夢,曹雪芹,,1791,,giveaway; classics,Romance,to-read,,,,2020-02-02,,
    e,A Princess of Mars,Edgar Rice Burroughs,,1912,Barsoom #1,giveaway,Science Fiction,reading,3,,,,,
    f,Persuasion,Jane Austen,,1817,,,Romance,read,5,,2019-08-09,,249,

    """

  /// The six books of `smallLibrary`, with ids 1 to 6 in the order of their rows.
  static func withSmallLibrary() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.importShelf(smallLibrary)
    return shelfie
  }

  /// Three books from `mine.csv`, of which two have tags and one has private notes.
  static func withThreeBooks() throws -> Shelfie {
    let shelfie = try Shelfie()
    try shelfie.folder.write(
      "mine.csv",
      """
      id,title,author,tags,rating,notes
      1,Emma,Jane Austen,classics,4.5,Lent to a neighbour
      2,Dracula,Bram Stoker,classics;gothic,3,
      3,Kim,Rudyard Kipling,,,
      """)
    try shelfie.run("import", "mine.csv")
    return shelfie
  }

  /// Saves the text as `shelf.csv` and imports it as current, whatever dates it has.
  func importShelf(_ csv: String) throws {
    try run("import", folder.write("shelf.csv", csv), "--as-of", "now")
  }

  /// Writes a real image file, by making a collage of the one book that the search finds.
  func makePicture(_ name: String, of search: String = "emma") throws {
    try run(
      "collage", "--search", search, "--layout", "grid", "--columns", "1", "--cell", "60x90", "--gap", "0",
      "--no-title", "--out", name)
  }
}
