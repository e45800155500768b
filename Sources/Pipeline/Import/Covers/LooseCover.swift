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
  /// The record that importing the same file makes.
  private(set) var key: RecordKey?

  init(path: String, of record: Record, source: String) {
    self.path = path
    identifiers = record.allIdentifiers.filter { $0.scheme != .own }
    readings = record.title.map { [Reading(title: $0, people: record.contributors, series: record.series)] } ?? []
    key = RecordKey(source: source, id: KeyRecipe.id(of: record))
  }

  init(image path: String, isInSubfolder: Bool) {
    self.path = path
    var name = Path.stem(of: path).composed
    if CoverIntake.extensions.contains(Path.fileExtension(of: name)) { name = Path.stem(of: name) }
    // "Dune/cover.jpg" is named by its folder.
    if isInSubfolder, Self.words(in: name).allSatisfy(Self.isFiller) {
      name = Path.name(of: Path.folder(of: path)).composed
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
    var forms = [spaced]
    if !name.has(" ") { forms.append(spaced.spacingCamelCase) }
    for form in forms {
      var words = form.pieces(between: " ")[...]
      while words.count > 1, let last = words.last, isFiller(last) || isCounter(last) || last == "-" {
        words.removeLast()
        forms.append(words.joined(separator: " "))
      }
      while words.count > 1, let first = words.first,
        isFiller(first) || isCounter(first) || first.isDigits || first == "-"
          || first.hasSuffix(".") && String(first.dropLast()).isDigits
      {
        words.removeFirst()
        forms.append(words.joined(separator: " "))
      }
    }
    return forms
  }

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
