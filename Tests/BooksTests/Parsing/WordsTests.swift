import Books
import XCTest

final class WordsTests: XCTestCase {
  func testPeople() {
    let cases = [
      "Austen, Jane": "Jane Austen", "Wells, H. G. (Herbert George);": "H. G. Wells",
      "Old Vic (London, England)": "Old Vic (London, England)", "Le Guin, Ursula K.": "Ursula K. Le Guin",
      "García Márquez, Gabriel": "Gabriel García Márquez", "King, Martin Luther, Jr.": "Martin Luther King Jr.",
      "Martin Luther King, Jr.": "Martin Luther King, Jr.",
      "Karl Marx, Friedrich Engels": "Karl Marx + Friedrich Engels",
      "Karl Marx and Friedrich Engels": "Karl Marx + Friedrich Engels", "Strunk & White": "Strunk + White",
      "Marx, Karl; Engels, Friedrich": "Karl Marx + Friedrich Engels", "Homer/Alexander Pope": "Homer + Alexander Pope",
      "Jacob and Wilhelm Grimm": "Jacob and Wilhelm Grimm",
      "Royal Arts and Crafts Society": "Royal Arts and Crafts Society",
      "Leo Tolstoy, Louise Maude (Translator)": "Leo Tolstoy + Louise Maude [translator]",
      "Tenniel, John, 1820-1914, ill.;": "John Tenniel [illustrator]", "Saki (H. H. Munro)": "Saki (H. H. Munro)",
      "Gabor Maté, M.D.": "Gabor Maté, M.D.", "Maté, Gabor, M.D.": "Gabor Maté, M.D.",
      "Salinger, J.D.": "J.D. Salinger",
      "Brené Brown, PhD, LMSW": "Brené Brown, PhD, LMSW", "Le Fanu, J.D.": "J.D. Le Fanu",
      "Tolkien, JRR": "JRR Tolkien",
      "Gabor Maté, MD, Gordon Neufeld, Ph.D.": "Gabor Maté, MD + Gordon Neufeld, Ph.D.",
      "Gabor Maté, M.D.; Ma, Jian": "Gabor Maté, M.D. + Jian Ma",
      "García Márquez, Gabriel José": "Gabriel José García Márquez",
      "Chinua Achebe, Henry James": "Chinua Achebe + Henry James",
      "Conan Doyle, Sir Arthur": "Sir Arthur Conan Doyle", "Seuss, Dr.": "Dr. Seuss",
      "Doyle, Arthur Conan, Sir, 1859-1930": "Sir Arthur Conan Doyle",
      "Jane Austen, Sir Walter Scott": "Jane Austen + Sir Walter Scott",
      "Gaiman, Neil, Pratchett, Terry": "Neil Gaiman + Terry Pratchett",
      "Mark Hyman, M. D.": "Mark Hyman, M. D.", "Neil Gaiman, editor": "Neil Gaiman [editor]",
      "Robert Greene, 50 Cent": "Robert Greene + 50 Cent", "Gaiman, Neil, McBain, Ed": "Neil Gaiman + Ed McBain",
      "Gaiman, Neil, Terry Pratchett": "Neil Gaiman + Terry Pratchett",
      "Strunk, William, Jr., White, E. B.": "William Strunk Jr. + E. B. White",
      "Aeschylus, Sophocles, Euripides, Aristophanes": "Aeschylus + Sophocles + Euripides + Aristophanes",
    ]
    for (text, expected) in cases {
      let people = Names.people(in: text).map { person in
        guard let role = person.role else { return person.name }
        return "\(person.name) [\(role)]"
      }
      XCTAssertEqual(people.joined(separator: " + "), expected, text)
    }
  }

  func testANameWithDegreesSortsByItsSurname() {
    XCTAssertEqual(PersonName.sortKey("Brené Brown, PhD, LMSW"), "brown phd lmsw brene")
  }

  func testRatingsInWordsAndSigns() {
    let spellings = [
      "3 1/2", "3 1/2 stars", "3½/5", "3 1/2 out of 5", "⭐⭐⭐✨", "⭐️⭐️⭐️.5", "***1/2", "70%", "7/10 stars",
      "3.5 - liked it", "3,5 Sterne", "3.5★",
    ]
    for text in spellings { XCTAssertEqual(LooseNumber.stars(text), 3.5, text) }
    for text in ["5/5/2024", "1/2/2024", "5/2024", "4/12", "1st", "3-4", "3 or 4", "4-May", "4 May", "2 weeks", "✨"] {
      XCTAssertNil(LooseNumber.stars(text), text)
    }
  }

  func testSeriesSuffixes() {
    let cases = [
      "A (B, #3; C, #1)": "A|B 3|C 1", "A (B #1) (C #2)": "A|B 1|C 2", "A (B #0.5)": "A|B 0.5",
      "A (B, #1-3)": "A|B 1-3", "A (B Book 2)": "A|B 2",
      "A (B (Old), #2)": "A|B (Old) 2", "A (1) (B, #2)": "A (1)|B 2", "A (Penguin Classics)": "A (Penguin Classics)",
      "A (C#)": "A (C#)", "(B, #1)": "(B, #1)", "A (#1)": "A (#1)", "A)": "A)",
    ]
    for (text, expected) in cases {
      let (title, series) = SeriesPlace.split(title: text)
      let places = series.map { "\($0.name) \($0.number ?? "")" }
      XCTAssertEqual(([title] + places).joined(separator: "|"), expected)
    }
  }

  func testNumbers() {
    XCTAssertEqual(
      ["4,5", "9/10", "4½", "★★★★½", "4.5 stars", "4.5E+00"].map { LooseNumber.stars($0) },
      Array(repeating: 4.5, count: 6))
    XCTAssertEqual(["6", "-1", "inf", "good", "1/0"].compactMap { LooseNumber.stars($0) }, [])
    XCTAssertEqual(
      ["1,024", "1024.0", "xii, 1024 p.", "１０２４"].map(LooseNumber.count), Array(repeating: 1024, count: 4))
    XCTAssertEqual(
      ["1999.0", "[c1999]", "11/31/1999", "1,999", "5/6/99"].map(LooseNumber.year), Array(repeating: 1999, count: 5))
    XCTAssertEqual(["−375", "c. 375 BC", "0", "19uu", "1e300"].map(LooseNumber.year), [-375, -375, nil, nil, nil])
  }

  func testLanguagesAndShelves() {
    XCTAssertEqual(
      ["eng", "en-US", "Deutsch", "Français", "und", "Elvish"].map(Language.code),
      ["en", "en", "de", "fr", nil, "elvish"])
    XCTAssertEqual(
      ["DNF", "did_not_finish", "Didn’t Finish"].map(Shelf.init), Array(repeating: .status(.abandoned), count: 3))
    XCTAssertEqual(["Favourites", "poetry-to-read", "Unread"].map(Shelf.init), [.favorites, .custom, .hint(.toRead)])
  }

  func testAVeryLongRunOfAccentsIsBrokenUpOnlyOnce() {
    let composed = ("x" + String(repeating: "\u{301}\u{323}", count: 640)).composed
    XCTAssertEqual(composed.unicodeScalars.count { $0 == "\u{34F}" }, 19)
    XCTAssertEqual(Array(composed.composed.utf8), Array(composed.utf8))
  }

  func testTidyingAndSplitting() {
    XCTAssertEqual(
      " \u{1B}[32mCafe\u{301}\u{1B}[0m\u{A0} au\n\tlait ".tidied.unicodeScalars.count, "Café au lait".count)
    XCTAssertEqual(#"a\;b; c\\;;C:\d"#.pieces(between: ";").map(\.unescaped), ["a;b", #"c\"#, #"C:\d"#])
  }
}
