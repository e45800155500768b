import Books
import Matching
import XCTest

final class ComparisonTests: XCTestCase {
  private func book(_ title: String?, by name: String = "Ann Lee") -> BookProfile {
    BookProfile(title: title, by: [Contributor(name: name)])
  }

  /// When two records count as the same book.
  private enum Sameness {
    case always
    /// Only when they share an identifier.
    case byID
    case never
  }

  /// Compares the two with and without a shared identifier, in both orders.
  private func expect(_ one: BookProfile, _ other: BookProfile, _ expected: Sameness, _ label: String) {
    for (left, right) in [(one, other), (other, one)] {
      XCTAssertEqual(Comparison.verdict(left, right, linkedBy: .sameISBN).isSame, expected != .never, label)
      XCTAssertEqual(Comparison.verdict(left, right).isSame, expected == .always, label)
    }
  }

  func testTitlesThatCataloguesWordDifferently() {
    let same = [
      ("Ember Wars: The Long Siege", "The Long Siege of Ember Wars"),
      ("Saint Orla of Kells", "Saint Orla Kells"),
      ("Les Années sombres", "Les AnnÃ©es sombres"),
      ("Salt Road Pb", "Salt Road"),
      ("Salt & Rain", "Salt &amp; Rain"),
      ("Thirteen Winters Among Northern Ligh", "Thirteen Winters Among Northern Lighthouse Keepers"),
    ]
    let apart = [
      ("Letters to Young Sailors", "Letters from Young Sailors"),
      ("Data Structures and Algorithms in Java", "Data Structures and Algorithms in JavaScript"),
      ("Dictionary: English to French", "Dictionary: French to English"),
      ("Salt Road", "Salt Road (No Fear Classics)"),
      ("French English Dictionary", "English French Dictionary"),
      ("Salt Road", "Salt Road: A Retelling"),
      ("Salt Road", "Salt Road: And the Seventh Letter"),
    ]
    for (one, other) in same {
      XCTAssert(Comparison.verdict(book(one), book(other)).isSame, one)
    }
    for (one, other) in apart {
      XCTAssertFalse(Comparison.verdict(book(one), book(other)).isSame, other)
    }
  }

  func testAMisspelledAuthorWithTheSameTitle() {
    let names = [
      ("Jean Marlow", "Jan Marlow", true),
      ("Ann Holt", "Ann Hollt", true),
      ("John Marlow", "Jane Marlow", false),
    ]
    for (name, other, isSame) in names {
      XCTAssertEqual(
        Comparison.verdict(book("Salt Road", by: name), book("Salt Road", by: other)).isSame, isSame, other)
      XCTAssertFalse(Comparison.verdict(book("Poems", by: name), book("Poems", by: other)).isSame, other)
    }
  }

  func testEveryVerdictHasItsReason() {
    let cases: [(String, String, Verdict)] = [
      ("Ember (Japan)", "A. Lee", .same(.sameTitle)),
      ("Embers", "Ann Lee", .doubtful(.nearSpelling)),
      ("Ember", "Bo Dee", .different(.authors)),
      ("Salt", "Ann Lee", .different(.titles)),
      ("Ember (Peru)", "Ann Lee", .different(.conflict(.brackets))),
      ("Ember: A Study Guide", "Ann Lee", .different(.conflict(.kinds))),
    ]
    for (title, name, verdict) in cases {
      XCTAssertEqual(Comparison.verdict(book("Ember (Japan)"), book(title, by: name)), verdict, title)
    }
  }

  func testWhatAnIdentifierExcusesInATitle() {
    let cases: [(String, String, Sameness)] = [
      ("The Hobbit", "Hobbit", .always),
      ("Pride & Prejudice", "Pride and prejudice", .always),
      ("L'Étranger", "L’etranger", .always),
      ("Quiet: The Power of Introverts", "Quiet", .always),
      ("Quiet: The Power of Introverts", "Quiet: the power of introverts in a loud world", .always),
      ("Beloved: A Novel", "Beloved (Vintage International)", .always),
      ("Saga, Vol. 1", "Saga Volume One", .always),
      ("Moby-Dick", "Moby Dick; or, The Whale", .always),
      ("Mistborn: The Final Empire", "The Final Empire", .byID),
      ("The Colour of Magic", "The Color of Magic", .byID),
      ("Saga", "Saga: Volume 2", .byID),
      ("Wars", "Wars: The Graphic Novel", .byID),
      ("Wars: Rising", "Wars: Rising Storm", .byID),
      ("Wars: Rising (Pocket Classics)", "Wars: Rising", .always),
      ("Wars: Rising", "Wars: Falling", .never),
      ("Dune", "Dune Messiah", .never),
      ("Salt Road", "Salt Road Revisited", .never),
      ("It", "If", .never),
      ("Foundation", "Second Foundation", .never),
      ("Collected Stories, Vol. 1", "Collected Stories, Vol. 2", .never),
      ("Maus: Book I", "Maus: Book II", .never),
      ("Essays (2018)", "Essays (2019)", .never),
      ("Star Wars: Heir to the Empire", "Star Wars: Dark Force Rising", .never),
      ("Effective C", "Effective C++", .never),
      ("Emma: A Novel", "Persuasion: A Novel", .never),
      ("???", "!!!", .never),
    ]
    for (one, other, expected) in cases {
      expect(book(one), book(other), expected, "\(one) / \(other)")
    }
  }

  func testWhatAnIdentifierExcusesInAName() {
    let cases: [(String, String, Sameness)] = [
      ("J.R.R. Tolkien", "John Ronald Reuel Tolkien", .always),
      ("JRR Tolkien", "J. R. R. Tolkien", .always),
      ("Ursula K. Le Guin", "Le Guin, Ursula K., 1929-2018", .always),
      ("Cixin Liu", "Liu Cixin", .always),
      ("Kurt Vonnegut Jr.", "Kurt Vonnegut", .always),
      ("Fyodor Dostoevsky", "Fyodor Dostoyevsky", .always),
      ("Ann Lee Jnr", "Ann Lee II", .always),
      ("John A. Smith", "John Smith", .always),
      ("Dan Lee", "Daniel Lee", .always),
      ("AA Milne", "Alan Alexander Milne", .always),
      ("Haruki Murakami", "村上春樹", .byID),
      ("Stephen King", "Стивен Кинг", .byID),
      ("Unknown", "Ann Lee", .byID),
      ("", "Ann Lee", .byID),
      ("John A. Smith", "John B. Smith", .never),
      ("Paul Lee", "Paula Lee", .never),
      ("Ann Lee Jr.", "Ann Lee Snr", .never),
      ("Frank Herbert", "Brian Herbert", .never),
      ("Ann Lee", "Ann Leckie", .never),
    ]
    for (one, other, expected) in cases {
      expect(book("Ember", by: one), book("Ember", by: other), expected, "\(one) / \(other)")
    }
  }

  func testABookWithoutATitleIsFoundOnlyByItsIdentifier() {
    expect(book(nil, by: ""), book("Emma", by: "Jane Austen"), .byID, "no author")
    expect(book(nil), book("Emma", by: "Jane Austen"), .never, "another author")
  }

  func testAnIndexKnowsItsAuthorsInOtherSpellings() {
    var index = AuthorIndex()
    for name in ["Bill Quill", "Fyodor Dostoyevsky", "Lee, Ann"] {
      index.insert(name)
    }
    for name in ["William Quill", "B. Quill", "Федор Достоевский", "Dostoevsky, Fedor, 1821-1881", "Ann B. Lee"] {
      XCTAssert(index.contains(like: name), name)
    }
    for name in ["Walter Quill", "Al Lee", "Anonymous"] {
      XCTAssertFalse(index.contains(like: name), name)
    }
    index.insert("Anon.")
    XCTAssert(index.contains(like: "Anonymous"))
  }
}
