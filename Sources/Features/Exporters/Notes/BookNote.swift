import Books
import JSON
import Platform

/// What shelfie writes about a book in its note for Obsidian: properties in YAML, and text in Markdown. `NoteFile` puts
/// them into a file.
package struct BookNote {
  private(set) var properties: [NoteProperty] = []
  let text: String
  /// The section that ends the text if the note is to hold private notes and extras.
  let privateSection: String?
  let quotations: [NoteQuotation]

  static let privateHeading: String = "Private notes"

  private static let mostTitleBytes: Int = 80
  private static let mostAuthorBytes: Int = 40
  private static let mostLinkBytes: Int = 120

  /// `cover` is a path from the note's folder.
  package init(_ shown: ShownBook, key: String, cover: String?) {
    let book = shown.book
    let authorLinks = book.authors.map(Self.link)
    let seriesLinks = book.series.map { Self.link($0.name) }

    var blocks = ["# " + Self.escaped(book.displayTitle)]
    if let cover {
      blocks.append("![Cover|200](\(cover))")
    }
    blocks.append(Self.factsLine(of: book, authorLinks: authorLinks, seriesLinks: seriesLinks))
    blocks += Self.section("Synopsis", book.synopsis)
    blocks += Self.section("My review", book.wholeReview)
    let privateBlocks = Self.privateBlocks(of: book)
    blocks += privateBlocks

    text = blocks.filter { !$0.isEmpty }.joined(separator: "\n\n")
    privateSection = privateBlocks.isEmpty ? nil : privateBlocks.joined(separator: "\n\n")

    quotations = book.highlights.map(NoteQuotation.init).withoutRepeats(by: \.id)

    add("title", Self.quoted(book.displayTitle))
    add("authors", list: authorLinks)
    add("series", list: seriesLinks)
    add("series_number", book.series.first?.number.map(Self.yamlNumber))
    add("year", book.year?.description)
    add("status", book.status?.rawValue)
    add("rating", book.rating?.description)
    add("favorite", flag: book.favorite)
    add("private", flag: book.isPrivate)
    add("finished", book.lastRead.map(Self.yamlDate))
    add("pages", book.pages?.description)
    add("isbn", book.isbn.map { Self.quoted($0.description) })
    add("genres", list: book.knownGenres)
    add("tags", list: book.tags.compactMap(Self.tag).withoutRepeats { $0 })
    add("cover", cover.map { Self.quoted("[[\($0)]]") })
    add(NoteFile.keyProperty, key)
  }

  /// A file name without its extension that every system takes, and that Obsidian can link to: "Emma - Jane Austen".
  package static func name(of book: Book) -> String {
    let title = fileName(from: book.displayTitle, mostBytes: mostTitleBytes) ?? "Untitled"
    let author = fileName(from: book.authors.first ?? "", mostBytes: mostAuthorBytes) ?? "Unknown"
    // Alone, a title such as "Con" would name a device on Windows.
    return "\(title) - \(author)"
  }

  // MARK: Properties

  private mutating func add(_ name: String, _ value: String?) {
    guard let value else { return }
    properties.append(NoteProperty(name: name, yaml: "\(name): \(value)"))
  }

  private mutating func add(_ name: String, flag: Bool) {
    guard flag else { return }
    add(name, "true")
  }

  private mutating func add(_ name: String, list: [String]) {
    guard !list.isEmpty else { return }
    let items = list.map { "\n  - " + Self.quoted($0) }
    properties.append(NoteProperty(name: name, yaml: name + ":" + items.joined()))
  }

  /// A JSON string is a YAML string, but for a few characters that YAML does not allow at all.
  private static func quoted(_ text: String) -> String {
    let isPlainASCII = text.isASCII && !text.has("\u{7F}")
    let printable = isPlainASCII ? text : text.printableInFiles
    var bytes: [UInt8] = []
    bytes.json("", string: printable)
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Leaves "4" and "4.5" as numbers, and quotes "1-3" and "4.50", which would not come back as they are.
  private static func yamlNumber(_ text: String) -> String {
    if text.isDigits || Double(text)?.description == text { return text }
    return quoted(text)
  }

  /// Only a date with a day is one in YAML, so any other is quoted.
  private static func yamlDate(_ date: PartialDate) -> String {
    guard date.day != nil else { return quoted(date.description) }
    return date.description
  }

  /// Obsidian's tags have no spaces or marks, and are not numbers. "C++" becomes "C-plus-plus", and "2019" "_2019".
  private static func tag(_ name: String) -> String? {
    let spelledOut = name.replacing("+", with: " plus ").replacing("#", with: " sharp ")
    let words = spelledOut.split { character in
      let isAllowed = character.isLetter || character.isNumber || "_/".contains(character)
      return !isAllowed
    }

    let tag = words.joined(separator: "-")
    if tag.isEmpty { return nil }
    if tag.isDigits { return "_" + tag }
    return tag
  }

  // MARK: Names of files

  /// The start of the text, with spaces for the characters that a file name or a link cannot have. Nil if nothing is
  /// left.
  private static func fileName(from text: String, mostBytes: Int) -> String? {
    var name = ""
    for scalar in text.replacing(": ", with: " - ").unicodeScalars where name.utf8.count < mostBytes {
      name.unicodeScalars.append(isAllowedInFileName(scalar) ? scalar : " ")
    }

    // A dot at the start would hide the file.
    let visible = name.tidied.drop { $0 == "." || $0 == " " }
    guard !visible.isEmpty else { return nil }
    return String(visible)
  }

  private static func isAllowedInFileName(_ scalar: Unicode.Scalar) -> Bool {
    guard scalar.isPrintableInFiles, scalar >= " " else { return false }
    return !#"\/:*?"<>|#^[]%"#.unicodeScalars.contains(scalar)
  }

  /// A link to the note of this name, whether or not it exists: `[[Jane Austen]]`.
  private static func link(_ name: String) -> String {
    let target = fileName(from: name, mostBytes: mostLinkBytes) ?? "Unknown"
    return "[[\(target)]]"
  }

  // MARK: Text

  /// "By [[Terry Pratchett]] · [[Discworld]] 4 · ★★★★".
  private static func factsLine(of book: Book, authorLinks: [String], seriesLinks: [String]) -> String {
    var facts: [String] = []
    if !authorLinks.isEmpty {
      facts.append("By " + authorLinks.joined(separator: ", "))
    }
    for (link, place) in zip(seriesLinks, book.series) {
      if let number = place.number {
        facts.append(link + " " + escaped(number))
      } else {
        facts.append(link)
      }
    }
    if let rating = book.rating {
      facts.append(rating.starSigns)
    }
    return facts.joined(separator: " · ")
  }

  /// The section of the book's notes and extras. Empty if it has none.
  private static func privateBlocks(of book: Book) -> [String] {
    var texts = book.extras.map(\.description)
    if let notes = book.notes {
      texts.insert(notes, at: 0)
    }

    let text = texts.joined(separator: "\n\n")
    guard !text.isEmpty else { return [] }
    return section(privateHeading, Review(marked: text))
  }

  /// A heading and its paragraphs, with each spoiler in a folded callout. Empty if there is no text.
  private static func section(_ heading: String, _ prose: Review?) -> [String] {
    guard let prose else { return [] }

    var blocks: [String] = []
    for passage in prose.displayedPassages {
      let paragraphs = passage.text.paragraphs.map { lines in lines.map(escaped) }
      if passage.isSpoiler {
        let quotedLines = paragraphs.joined(separator: [""]).map { "> " + $0 }
        blocks.append("> [!warning]- Spoiler\n" + quotedLines.joined(separator: "\n"))
      } else {
        blocks += paragraphs.map { lines in lines.joined(separator: "\n") }
      }
    }
    guard !blocks.isEmpty else { return [] }
    return ["## " + heading] + blocks
  }

  /// Beyond Markdown, Obsidian reads `%%` as a comment, `==` as a highlight and `^` as a block's id.
  static func escaped(_ line: String) -> String {
    var bytes: [UInt8] = []
    bytes.put(markdownLine: line, alsoEscaping: "%=^")
    return String(decoding: bytes, as: UTF8.self)
  }
}
