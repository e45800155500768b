import Books
import OpenLibrary
import XCTest

final class AgreementTests: XCTestCase {
  /// Whether the two agree when they share an identifier, and when a search brought them together.
  private func agree(_ ours: (String?, [String]), _ theirs: (String, [String])) -> [Bool] {
    [true, false].map {
      Agreement(title: ours.0, names: ours.1).verdict(titles: [theirs.0], names: theirs.1, sharingID: $0) >= .agrees
    }
  }

  private let (always, byID, never) = ([true, true], [true, false], [false, false])

  func testTitles() {
    let cases = [
      ("The Hobbit", "Hobbit", always), ("Pride & Prejudice", "Pride and prejudice", always),
      ("L'Étranger", "L’etranger", always), ("Quiet: The Power of Introverts", "Quiet", always),
      ("Quiet: The Power of Introverts", "Quiet: the power of introverts in a loud world", always),
      ("Beloved: A Novel", "Beloved (Vintage International)", always), ("Saga, Vol. 1", "Saga Volume One", always),
      ("Mistborn: The Final Empire", "The Final Empire", always), ("Moby-Dick", "Moby Dick; or, The Whale", always),
      ("The Colour of Magic", "The Color of Magic", byID), ("Saga", "Saga: Volume 2", byID),
      ("Sapiens", "Sapiens: A Graphic History", byID),
      ("Wars: Rising", "Wars: Falling", never), ("Wars: The Red Sun Rising", "Wars: The Red Sun Falling", byID),
      ("Wars: Rising", "Wars: Rising Storm", byID), ("Wars: Red Sun", "Wars: Red Sun: Allies", byID),
      ("Wars: Fire and Ice", "Wars: Ice and Fire", byID), ("Ariel: Poems", "Poems", byID),
      ("Wars: Rising (Pocket Classics)", "Wars: Rising", always), ("Wars (Rising)", "Wars: Rising", always),
      ("Wars: Rising (Pocket Classics)", "Wars: Falling (Pocket Classics)", byID),
      ("Dune", "Dune Messiah", never), ("Foundation", "Second Foundation", never), ("It", "If", never),
      ("Collected Stories, Vol. 1", "Collected Stories, Vol. 2", never), ("Maus: Book I", "Maus: Book II", never),
      ("Star Wars: Heir to the Empire", "Star Wars: Dark Force Rising", never), ("Effective C", "Effective C++", never),
      ("Emma: A Novel", "Persuasion: A Novel", never), ("???", "!!!", never),
    ]
    for (ours, theirs, expected) in cases {
      XCTAssertEqual(agree((ours, ["Ann Lee"]), (theirs, ["Ann Lee"])), expected, "\(ours) / \(theirs)")
      XCTAssertEqual(agree((theirs, ["Ann Lee"]), (ours, ["Ann Lee"])), expected, "\(theirs) / \(ours)")
    }
  }

  func testAuthors() {
    let cases = [
      ("J.R.R. Tolkien", "John Ronald Reuel Tolkien", always), ("JRR Tolkien", "J. R. R. Tolkien", always),
      ("Ursula K. Le Guin", "Le Guin, Ursula K., 1929-2018", always), ("Cixin Liu", "Liu Cixin", always),
      ("Kurt Vonnegut Jr.", "Kurt Vonnegut", always), ("Emily Brontë", "Emily Bronte", always),
      ("Fyodor Dostoevsky", "Fyodor Dostoyevsky", byID), ("Haruki Murakami", "村上春樹", byID),
      ("Unknown", "Ann Lee", byID), ("", "Ann Lee", byID),
      ("John A. Smith", "John B. Smith", byID), ("John Adam Smith", "John Alan Smith", byID),
      ("JRR Tolkien", "J. K. Tolkien", byID), ("Paul Lee", "Paula Lee", byID), ("Dan Lee", "Daniel Lee", always),
      ("Ann Lee Jr.", "Ann Lee Sr.", byID), ("Lee, Ann, Jr.", "Ann Lee III", byID),
      ("Ann Lee Jr", "Ann Lee II", always),
      ("John A. Smith", "John Smith", always), ("John B. Smith", "John Adam Blake Smith", always),
      ("Ursula Le Guin", "Ursula K. Le Guin", always), ("AA Milne", "Alan Alexander Milne", always),
      ("Frank Herbert", "Brian Herbert", never), ("Jane Smith", "John Smith", never), ("Ann Lee", "Ann Leckie", never),
    ]
    for (ours, theirs, expected) in cases {
      XCTAssertEqual(agree(("Poems", [ours]), ("Poems", [theirs])), expected, "\(ours) / \(theirs)")
      XCTAssertEqual(agree(("Poems", [theirs]), ("Poems", [ours])), expected, "\(theirs) / \(ours)")
    }
  }

  func testABookWithoutATitleIsFoundOnlyByItsIdentifier() {
    XCTAssertEqual(agree((nil, []), ("Emma", ["Jane Austen"])), byID)
    XCTAssertEqual(agree((nil, ["Ann Lee"]), ("Emma", ["Jane Austen"])), never)
  }

  func testQuestionsRunFromSurestToLeastSure() throws {
    var book = Book(id: 1, title: "Strength to \"Love\": Sermons")
    book.contributors = [Contributor(name: "Ann Lee", role: "editor"), Contributor(name: "Martin Luther King Jr.")]
    book.editions = [Edition(isbn: ISBN("0141439513"))]
    book.identifiers = [
      Identifier(.goodreads, "12"), Identifier(.goodreads, "1 OR 2"), Identifier(.openLibraryWork, "OL5W"),
      Identifier(.openLibrary, "../OL7M"), Identifier(.openLibrary, "OL7M"), Identifier(.isbn, "9780141439518"),
    ]
    XCTAssertEqual(
      Question.about(book).map(\.key),
      ["OL7M", "OL5W", "isbn:9780141439518", "goodreads:12", "title:strength to love\tking"])
  }
}
