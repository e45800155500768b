import Books

// How values read on pages that are meant for people.

extension Book {
  /// "A", "A and B" or "A, B and C". Nil for a book with no author.
  var byline: String? {
    let authors = authors
    guard let last = authors.last else { return nil }
    return authors.count == 1 ? last : authors.dropLast().joined(separator: ", ") + " and " + last
  }

  /// Its page at Open Library, or a search for it there.
  var openLibraryAddress: String {
    func id(_ scheme: Identifier.Scheme) -> String? {
      identifiers.first { $0.scheme == scheme }?.value.percentEncoded()
    }
    let path =
      id(.openLibraryWork).map { "works/" + $0 } ?? id(.openLibrary).map { "books/" + $0 } ?? isbn.map { "isbn/\($0)" }
    let words = ([displayTitle.shortened(to: 200)] + authors.prefix(1)).joined(separator: " ")
    return "https://openlibrary.org/" + (path ?? "search?q=" + words.percentEncoded())
  }

  /// The PDF's address, if it is on the web. A path on the reader's disk is of no use to others.
  var pdfLink: WebLink? { pdf.flatMap(WebLink.init) }
}

extension Review {
  /// The text up to its first spoiler; nil if there is none.
  var beforeSpoilers: String? { folds.first.flatMap { $0.isSpoiler ? nil : $0.text.stripped } }
}

extension Rating {
  /// "★★★½".
  var starSigns: String {
    guard let part = [0: "", 25: "¼", 50: "½", 75: "¾"][hundredths % 100] else { return "\(self) ★" }
    return String(repeating: "★", count: hundredths / 100) + part
  }
}

extension Status {
  var label: String {
    switch self {
    case .toRead: "To read"
    case .reading: "Reading"
    case .read: "Read"
    case .abandoned: "Abandoned"
    }
  }
}

extension String {
  /// At most about so many characters, cut at a word. Bytes are limited too, since one character may have any number.
  func shortened(to length: Int) -> String {
    guard utf8.count > length else { return self }
    let start = String(unicodeScalars.prefix(2 * length)).prefix(length)
    return start.utf8.count == utf8.count ? self : start[..<(start.lastIndex(of: " ") ?? start.endIndex)] + "…"
  }

  /// The lines, grouped where blank lines part them.
  var paragraphs: [[String]] {
    var paragraphs: [[String]] = [[]]
    for line in split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
      let text = line.drop(while: \.isWhitespace)
      if text.isEmpty { paragraphs.append([]) } else { paragraphs[paragraphs.count - 1].append(String(text)) }
    }
    return paragraphs.filter { !$0.isEmpty }
  }
}

extension Unicode.Scalar {
  /// False for the characters that XML or YAML refuses even in quotes, or takes for the end of a line.
  var isPrintableInFiles: Bool {
    !(0x7F...0x9F).contains(value) && !(0x2028...0x2029).contains(value) && !(0xFFFE...0xFFFF).contains(value)
  }
}
