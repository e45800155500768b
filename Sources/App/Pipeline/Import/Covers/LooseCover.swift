import Books
import Catalog
import Matching
import Platform

/// A cover that is not attached yet, and what its name or its file says of the book.
struct LooseCover: Sendable {
  /// One way to read a name.
  struct Reading: Sendable {
    let title: String
    /// Empty if the name may be a title alone.
    let people: [Contributor]
    var series: [SeriesPlace] = []
  }

  /// Of the image, or of the EPUB that holds it.
  let path: String
  /// Those that leave no doubt, such as an ISBN.
  private(set) var identifiers: [Identifier] = []
  /// Numbers that may be Goodreads ids, and may be part of a title or a camera's count.
  private(set) var numbers: [String] = []
  /// The folded words of the name that are neither numbers nor words such as "cover".
  private(set) var words: Set<String> = []
  private(set) var readings: [Reading] = []
  /// The folded words of the name's brackets, and of a folder that may be named after the author. A book has to have them.
  private(set) var remarks: [String] = []
  private(set) var author: [String]?
  /// The record that importing the same file makes.
  private(set) var key: RecordKey?

  init(path: String, of record: Record, source: String) {
    self.path = path
    identifiers = record.allIdentifiers.filter { $0.scheme != .own }
    readings = record.title.map { [Reading(title: $0, people: record.contributors, series: record.series)] } ?? []
    key = RecordKey(source: source, id: KeyRecipe.id(of: record))
  }

  /// `folders` are those between the folder of covers and the image.
  init(image path: String, folders: [String]) {
    self.path = path
    var (name, folders) = (Path.stem(of: path).composed, folders)
    if CoverIntake.extensions.contains(Path.fileExtension(of: name)) { name = Path.stem(of: name) }
    // "Dune/cover.jpg" is named by its folder.
    if Self.words(in: name).allSatisfy(Self.isFiller), let folder = folders.popLast() { name = folder.composed }
    guard
      Self.words(in: name).dropFirst().last.map({ ["back", "rear", "spine", "backcover"].contains($0.folded) }) != true
        || !name.contains(where: "_-(".contains)
    else { return }
    author = folders.last.flatMap(Self.person)
    let asides = name.split(whereSeparator: "([".contains).dropFirst().map { String($0.prefix { !")]".contains($0) }) }
    remarks = asides.filter { !$0.isDigits }.flatMap { $0.folded.pieces(between: " ") }.filter {
      !Self.isFiller($0) && !Self.wordsOfEditions.contains($0) && ($0.utf8.count < 4 || !$0.isDigits)
    }
    identifiers = Self.identifiers(in: name)
    let all = Self.words(in: name)
    numbers = all.filter(\.isDigits)
    words = Set(all.filter { !$0.isDigits && !Self.isFiller($0) }.flatMap { $0.folded.pieces(between: " ") })
    var seen: Set<String> = []
    for form in Self.forms(of: name) where seen.insert(form).inserted { readings += Self.readings(of: form) }
  }

  private static func words(in name: String) -> [String] { name.pieces(between: " _-+.,()[]") }

  private static func identifiers(in name: String) -> [Identifier] {
    let tokens = words(in: name)
    var found: [Identifier] = []
    // An ISBN may have hyphens of its own, or a label run into it.
    for start in tokens.indices {
      for end in (start..<min(start + 5, tokens.count)).reversed() {
        let text = tokens[start...end].joined().drop { $0.isLetter }
        let digits = text.prefix { $0.isNumber } + (text.drop { $0.isNumber }.lowercased() == "x" ? "X" : "")
        if let isbn = ISBN(digits) { found.append(Identifier(.isbn, isbn.description)) }
      }
    }
    for token in tokens.map({ $0.uppercased() }) where token.contains(where: \.isNumber) && !token.isDigits {
      found += [.openLibrary, .openLibraryWork, .asin].map { Identifier($0, token) }
    }
    return found
  }

  /// The name with spaces for what stands in their place: as it is, then without what was added at its ends.
  private static func forms(of name: String) -> [String] {
    var text = name.replacing("%20", with: " ").replacing("_ ", with: ": ").replacing("__", with: " - ").replacing(
      "--", with: " - ")
    text = text.replacing("_-_", with: " - ").replacing("–", with: "-").replacing("—", with: " - ")
    let spaced =
      text.has(" ") && !text.has("_")
      ? text
      : text.replacing(" - ", with: "\n").pieces(between: "_+-.").joined(separator: " ").replacing("\n", with: " - ")
    let parted = zip(" " + spaced, spaced).map { $0.isLetter && $1.isNumber ? " \($1)" : String($1) }.joined()
    return Set([spaced, name.has(" ") ? spaced : parted.spacingCamelCase]).sorted().flatMap { form in
      let words = form.pieces(between: " ").filter { ISBN($0) == nil }.prefix(40)
      let ends = words.reversed().prefix { isFiller($0) || isCounter($0) || $0 == "-" }.count
      let starts = words.prefix { isFiller($0) || !$0.contains(where: \.isLetter) || $0 == "of" }.count
      // In "Ember 02 The Siege", the title follows the series and its number.
      let afterNumber = words.indices.dropLast().dropFirst(starts + 1).filter { words[$0].isDigits }.map { $0 + 1 }
      return (Array(0...min(starts, 6)) + afterNumber.prefix(2)).flatMap { start in
        (0...min(ends, 6)).map { words.dropFirst(start).dropLast($0).joined(separator: " ") }
      }
    }.filter { !$0.isEmpty }
  }

  /// The words of a folder's name, if that looks like a person's.
  private static func person(_ folder: String) -> [String]? {
    let words = folder.pieces(between: " ,._")
    let isName =
      (2...4).contains(words.count)
      && words.allSatisfy { $0.first?.isUppercase == true && !isFiller($0) && !wordsOfFolders.contains($0.folded) }
    return isName && Shelf(folder) == .custom ? folder.folded.pieces(between: " ") : nil
  }

  private static let wordsOfFolders: Set<String> = wordSet(
    "books new old my fiction fantasy science sci young graphic novels series club library images pictures scans")
  private static let wordsOfEditions: Set<String> = wordSet(
    "edition ed vol volume no part uk us by penguin classics audiobook")

  /// As a title alone, then parted between any two words into a title and its author, in either order.
  private static func readings(of name: String) -> [Reading] {
    let words = Array(name.pieces(between: " ").prefix(40))
    func reading(_ title: ArraySlice<String>, by people: ArraySlice<String>) -> Reading? {
      let marks = ["-", "by", "By", "von", "de", "par", "di"]
      let names = people.drop(while: marks.contains).filter { $0 != "-" }.joined(separator: " ")
      let text = title.drop { $0 == "-" }.joined(separator: " ")
      guard people.count <= 8, title.last != "-", !text.isEmpty, !names.contains(where: \.isNumber),
        names.contains(where: \.isLetter)
      else { return nil }
      let (plain, series) = SeriesPlace.split(title: text)
      return Reading(title: plain, people: Credits(names.trimmingBrackets).people, series: series)
    }
    let (title, series) = SeriesPlace.split(title: name)
    return [Reading(title: title, people: [], series: series)]
      + words.indices.dropFirst().flatMap { cut in
        [reading(words[..<cut], by: words[cut...]), reading(words[cut...], by: words[..<cut])].compactMap { $0 }.filter
        { !$0.people.isEmpty }
      }
  }

  private static func isFiller(_ word: String) -> Bool {
    let size = word.lowercased().pieces(between: "x")
    return fillers.contains(word.folded) || (size.count == 2 && size.allSatisfy(\.isDigits))
  }

  /// As in "Dune (1)", "Dune (1965)" and "Dune 1965".
  private static func isCounter(_ word: String) -> Bool {
    let digits = word.trimmingBrackets
    return digits.isDigits && (digits != word || (digits.utf8.count == 4 && (1450...2100).contains(Int(digits) ?? 0)))
  }

  private static let fillers: Set<String> = wordSet(
    """
    cover covers bookcover book front frontcover folder jacket thumb thumbnail small medium large hires copy final
    scan goodreads gr id isbn ebook kindle paperback hardcover portada couverture copertina capa l m
    """)
}

extension String {
  fileprivate var trimmingBrackets: String { pieces(between: "()[]").joined(separator: " ") }
}
