import Books
import Platform

/// The name of an image file, and the clues to a book that it holds.
///
/// People and programs name covers in many ways: `9780441013593.jpg`, `dune_cover_large.jpg`, `Dune (1965).png`. This
/// type picks out identifiers, numbers and words. `CoverName+Readings.swift` finds the titles that the name may give.
struct CoverName {
  /// Words that describe the image or its origin, and say nothing about the book.
  private static let fillers: Set<String> = wordSet(
    """
    cover covers bookcover book front frontcover folder jacket thumb thumbnail small medium large hires copy final
    scan goodreads gr id isbn ebook kindle paperback hardcover portada couverture copertina capa l m
    """)
  /// Words in brackets that describe an edition, which a book need not have.
  private static let editionWords: Set<String> = wordSet(
    "edition ed vol volume no part uk us by penguin classics audiobook")
  /// Words that show that a folder is not named after a person.
  private static let folderWords: Set<String> = wordSet(
    "books new old my fiction fantasy science sci young graphic novels series club library images pictures scans")
  private static let backWords: Set<String> = ["back", "rear", "spine", "backcover"]
  /// An ISBN that is written with hyphens has up to this many parts.
  private static let mostISBNParts: Int = 5

  let text: String
  /// The parts of the text between spaces and punctuation.
  private let tokens: [String]

  init(_ text: String) {
    self.text = text
    tokens = text.pieces(between: " _-+.,()[]")
  }

  /// The file's name without its extension, or without both if it has two, as `Dune.jpg.jpg` has.
  init(ofImage path: String) {
    var stem = Path.stem(of: path).composed
    if CoverIntake.extensions.contains(Path.fileExtension(of: stem)) {
      stem = Path.stem(of: stem)
    }
    self.init(stem)
  }

  /// Whether the name says nothing about a book, as "front cover" does.
  var hasOnlyFillers: Bool { tokens.allSatisfy(Self.isFiller) }

  /// True for "Dune_back" and "Dune (spine)". "The Way Back" has no such punctuation, and may be a title.
  var isOfBackOrSpine: Bool {
    guard let last = tokens.dropFirst().last, Self.backWords.contains(last.folded) else { return false }
    return text.contains(where: "_-(".contains)
  }

  var numbers: [String] { tokens.filter(\.isDigits) }

  /// The folded words that are neither numbers nor fillers.
  var meaningfulWords: Set<String> {
    let words = tokens.filter { !$0.isDigits && !Self.isFiller($0) }
    return Set(words.flatMap(\.foldedNameWords))
  }

  /// The folded words in brackets that can tell one book from another: "ace" in "Dune (Ace edition 1990)".
  var bracketWords: [String] {
    var words: [String] = []
    for afterBracket in text.split(whereSeparator: "([".contains).dropFirst() {
      let inside = String(afterBracket.prefix { !")]".contains($0) })
      // A number alone counts copies, as in "Dune (2)".
      if inside.isDigits { continue }

      for word in inside.foldedNameWords {
        let isYearOrID = word.isDigits && word.utf8.count >= 4
        if Self.isFiller(word) || Self.editionWords.contains(word) || isYearOrID { continue }
        words.append(word)
      }
    }
    return words
  }

  /// The valid ISBNs in the name, and then what may be Open Library keys or ASINs.
  var identifiers: [Identifier] {
    var found = isbns.map { Identifier(.isbn, $0.description) }
    for token in tokens {
      let code = token.uppercased()
      guard code.contains(where: \.isNumber), !code.isDigits else { continue }
      found += [.openLibrary, .openLibraryWork, .asin].map { scheme in Identifier(scheme, code) }
    }
    return found
  }

  /// An ISBN may have hyphens of its own, so every run of a few tokens is tried.
  private var isbns: [ISBN] {
    var found: [ISBN] = []
    for start in tokens.indices {
      let limit = min(start + Self.mostISBNParts, tokens.count)
      for end in (start..<limit).reversed() {
        if let isbn = Self.isbn(in: tokens[start...end].joined()) {
          found.append(isbn)
        }
      }
    }
    return found
  }

  /// Reads an ISBN that may have a label run into it, as "isbn080442957x" has.
  private static func isbn(in text: String) -> ISBN? {
    let afterLabel = text.drop(while: \.isLetter)
    var digits = String(afterLabel.prefix(while: \.isNumber))
    let afterDigits = afterLabel.drop(while: \.isNumber)
    if afterDigits.lowercased() == "x" {
      digits += "X"
    }
    return ISBN(digits)
  }

  /// The folded words of a folder's name if it looks like a person's, as "Ursula Le Guin" does and "New Books" does
  /// not.
  static func authorWords(ofFolder folder: String) -> [String]? {
    let words = folder.pieces(between: " ,._")
    guard (2...4).contains(words.count), words.allSatisfy(mayBePartOfPersonsName) else { return nil }
    // "Currently Reading" is a shelf.
    guard Shelf(folder) == .custom else { return nil }
    return folder.foldedNameWords
  }

  private static func mayBePartOfPersonsName(_ word: String) -> Bool {
    guard let initial = word.first, initial.isUppercase else { return false }
    return !isFiller(word) && !folderWords.contains(word.folded)
  }

  /// Whether the word describes the image, as "thumbnail" and "600x900" do.
  static func isFiller(_ word: String) -> Bool {
    let sides = word.lowercased().pieces(between: "x")
    let isSize = sides.count == 2 && sides.allSatisfy(\.isDigits)
    return isSize || fillers.contains(word.folded)
  }
}

extension String {
  /// The words of the folded text, in which covers' names and books are compared.
  var foldedNameWords: [String] { folded.pieces(between: " ") }
}
