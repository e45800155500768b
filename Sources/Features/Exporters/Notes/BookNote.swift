import Books
import JSON
import Platform

/// What shelfie writes about a book in its note for Obsidian.
package struct BookNote {
  /// Each is its whole lines of YAML.
  private(set) var properties: [(name: String, yaml: String)] = []
  private(set) var text: String = ""
  /// The section that ends the text if the note is to hold private notes and extras.
  private(set) var privateSection: String?

  static let privateHeading: String = "Private notes"

  /// `cover` is a path from the note's folder.
  package init(_ shown: ShownBook, key: String, cover: String?) {
    let book = shown.book
    let (authors, series) = (book.authors.map(Self.link), book.series.map { Self.link($0.name) })
    add("title", Self.quoted(book.displayTitle))
    add("authors", list: authors)
    add("series", list: series)
    add(
      "series_number",
      book.series.first?.number.map { $0.isDigits || Double($0)?.description == $0 ? $0 : Self.quoted($0) })
    add("year", book.year?.description)
    add("status", book.status?.rawValue)
    add("rating", book.rating?.description)
    add("favorite", book.favorite ? "true" : nil)
    add("private", book.isPrivate ? "true" : nil)
    add("finished", book.lastRead.map { $0.day == nil ? Self.quoted($0.description) : $0.description })
    add("pages", book.pages?.description)
    add("isbn", book.isbn.map { Self.quoted($0.description) })
    add("genres", list: book.knownGenres)
    add("tags", list: book.tags.compactMap(Self.tag).withoutRepeats { $0 })
    add("cover", cover.map { Self.quoted("[[\($0)]]") })
    add(NoteFile.keyProperty, key)

    let places = zip(series, book.series).map { link, place in
      link + (place.number.map { " " + Self.escaped($0) } ?? "")
    }
    let facts = [authors.isEmpty ? nil : "By " + authors.joined(separator: ", ")] + places + [book.rating?.starSigns]
    var blocks = ["# " + Self.escaped(book.displayTitle), cover.map { "![Cover|200](\($0))" } ?? ""]
    blocks.append(facts.compactMap { $0 }.joined(separator: " · "))
    blocks += Self.section("Synopsis", book.description.map(Review.init)) + Self.section("My review", book.wholeReview)
    let own = ([book.notes].compactMap { $0 } + book.extras.map(\.description)).joined(separator: "\n\n")
    let privateBlocks = own.isEmpty ? [] : Self.section(Self.privateHeading, Review(marked: own))
    if !privateBlocks.isEmpty { privateSection = privateBlocks.joined(separator: "\n\n") }
    blocks += privateBlocks
    text = blocks.filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  /// A file name without its extension that every system takes, and that Obsidian can link to.
  package static func name(of book: Book) -> String {
    let (title, author) = (safe(book.displayTitle, bytes: 80), safe(book.authors.first ?? "", bytes: 40))
    // Alone, a title such as "Con" would name a device on Windows.
    return "\(title.isEmpty ? "Untitled" : title) - \(author.isEmpty ? "Unknown" : author)"
  }

  private mutating func add(_ name: String, _ value: String?) {
    if let value { properties.append((name, "\(name): \(value)")) }
  }

  private mutating func add(_ name: String, list: [String]) {
    if !list.isEmpty { properties.append((name, name + ":" + list.map { "\n  - " + Self.quoted($0) }.joined())) }
  }

  /// A JSON string is a YAML string, but for a few characters that YAML does not allow at all.
  private static func quoted(_ text: String) -> String {
    var bytes: [UInt8] = []
    bytes.json(
      "", string: text.isASCII && !text.has("\u{7F}") ? text : String(text.unicodeScalars.filter(\.isPrintableInFiles)))
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func safe(_ text: String, bytes: Int) -> String {
    var name = ""
    for scalar in text.replacing(": ", with: " - ").unicodeScalars where name.utf8.count < bytes {
      let isBanned =
        !scalar.isPrintableInFiles || scalar.value < 0x20 || #"\/:*?"<>|#^[]%"#.unicodeScalars.contains(scalar)
      name.unicodeScalars.append(isBanned ? " " : scalar)
    }
    return String(name.tidied.drop { $0 == "." || $0 == " " })
  }

  private static func link(_ name: String) -> String {
    let target = safe(name, bytes: 120)
    return "[[\(target.isEmpty ? "Unknown" : target)]]"
  }

  /// Obsidian's tags have no spaces or marks, and are not numbers.
  private static func tag(_ name: String) -> String? {
    let words = name.replacing("+", with: " plus ").replacing("#", with: " sharp ").split {
      !$0.isLetter && !$0.isNumber && !"_/".contains($0)
    }
    let tag = words.joined(separator: "-")
    return tag.isEmpty ? nil : tag.isDigits ? "_" + tag : tag
  }

  /// Obsidian reads `%%` as a comment, `==` as a highlight and `^` as a block's id.
  private static func escaped(_ line: String) -> String {
    var bytes: [UInt8] = []
    bytes.put(markdownLine: line, alsoEscaping: "%=^")
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func section(_ heading: String, _ prose: Review?) -> [String] {
    let blocks = (prose?.folds ?? []).flatMap { passage -> [String] in
      let paragraphs = passage.text.paragraphs.map { $0.map(escaped) }
      guard passage.isSpoiler else { return paragraphs.map { $0.joined(separator: "\n") } }
      return ["> [!warning]- Spoiler\n" + paragraphs.joined(separator: [""]).map { "> " + $0 }.joined(separator: "\n")]
    }
    return blocks.isEmpty ? [] : ["## " + heading] + blocks
  }
}
