import Books

// How values read on pages that are meant for people.

extension Book {
  /// "A", "A and B" or "A, B and C". Nil for a book with no author.
  var byline: String? {
    let authors = authors
    guard let last = authors.last else { return nil }
    return authors.count == 1 ? last : authors.dropLast().joined(separator: ", ") + " and " + last
  }

  /// The PDF's address, if it is on the web. A path on the reader's disk is of no use to others.
  var pdfLink: WebLink? { pdf.flatMap(WebLink.init) }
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
