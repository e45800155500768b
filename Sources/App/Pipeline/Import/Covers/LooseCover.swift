import Books
import Catalog
import Matching
import Platform

/// A cover that is not attached yet, and what its name or its file says about the book.
///
/// The cover of an EPUB or of a Calibre entry comes with a record, which names its book exactly. An image has only its
/// path. For `Frank Herbert/Dune (Ace) 234225.jpg`, the `numbers` are 234225, the `words` are "dune" and "ace", and a
/// matching book must have "ace" among its words, and "frank" or "herbert".
struct LooseCover: Sendable {
  /// One way to read a name as a title and its authors.
  struct Reading: Sendable {
    let title: String
    /// Empty if the whole name is read as a title.
    let people: [Contributor]
    var series: [SeriesPlace] = []
  }

  /// The path of the image, or of the EPUB that holds it.
  let path: String
  /// The identifiers that leave no doubt, such as an ISBN.
  private(set) var identifiers: [Identifier] = []
  /// Numbers that may be Goodreads ids, but may also be part of a title or a camera's count.
  private(set) var numbers: [String] = []
  /// The folded words of the name that are neither numbers nor fillers such as "cover".
  private(set) var words: Set<String> = []
  private(set) var readings: [Reading] = []
  /// The key of the record that importing the same file makes. Nil for an image.
  private(set) var key: RecordKey?
  /// The folded words in the name's brackets.
  private var bracketWords: [String] = []
  /// The folded words of the image's folder, if it looks to be named after the author.
  private var authorWords: [String]?

  /// The cover of an EPUB or of a Calibre entry, which was read as `record`.
  init(path: String, of record: Record, source: String) {
    self.path = path
    identifiers = record.allIdentifiers.filter { $0.scheme != .own }
    if let title = record.title {
      readings = [Reading(title: title, people: record.contributors, series: record.series)]
    }
    key = RecordKey(source: source, id: KeyRecipe.id(of: record))
  }

  /// An image. `folders` are the names of the folders between the folder of covers and the image.
  init(image path: String, folders: [String]) {
    self.path = path

    var folders = folders
    var name = CoverName(ofImage: path)
    // "Dune/cover.jpg" is named by its folder.
    if name.hasOnlyFillers, let folder = folders.popLast() {
      name = CoverName(folder.composed)
    }
    // A back cover is left with nothing that could match a book.
    guard !name.isOfBackOrSpine else { return }

    if let folder = folders.last {
      authorWords = CoverName.authorWords(ofFolder: folder)
    }
    bracketWords = name.bracketWords
    identifiers = name.identifiers
    numbers = name.numbers
    words = name.meaningfulWords
    readings = name.readings
  }

  /// Whether a book has all the words in the name's brackets, and some word of the author's folder.
  func agrees(withBookWords bookWords: Set<String>) -> Bool {
    guard bracketWords.allSatisfy(bookWords.contains) else { return false }
    guard let authorWords else { return true }
    return authorWords.contains(where: bookWords.contains)
  }
}
