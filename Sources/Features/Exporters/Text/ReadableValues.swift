import Books

// How values read on pages that are meant for people.

extension Book {
  /// "A", "A and B" or "A, B and C". Nil for a book with no author.
  var byline: String? {
    let authors = authors
    guard let last = authors.last else { return nil }
    guard authors.count > 1 else { return last }
    return authors.dropLast().joined(separator: ", ") + " and " + last
  }

  /// The description, in which a reader may have marked spoilers as in a review.
  var synopsis: Review? {
    guard let description else { return nil }
    return Review(marked: description)
  }

  /// The book's page at Open Library, or a search for it there.
  var openLibraryAddress: String { "https://openlibrary.org/" + openLibraryPath }

  private var openLibraryPath: String {
    func id(_ scheme: Identifier.Scheme) -> String? {
      let identifier = identifiers.first { $0.scheme == scheme }
      return identifier?.value.percentEncoded()
    }

    if let work = id(.openLibraryWork) { return "works/" + work }
    if let edition = id(.openLibrary) { return "books/" + edition }
    if let isbn { return "isbn/\(isbn)" }
    let words = [displayTitle.shortened(to: 200)] + authors.prefix(1)
    return "search?q=" + words.joined(separator: " ").percentEncoded()
  }

  /// The PDF's address, if it is on the web. A path on the reader's disk is of no use to others.
  var pdfLink: WebLink? { pdf.flatMap(WebLink.init) }
}

extension Review {
  /// The text up to the first spoiler. Nil if no text comes before it.
  var beforeSpoilers: String? {
    guard let first = displayedPassages.first, !first.isSpoiler else { return nil }
    return first.text.stripped
  }
}

extension Rating {
  /// "★★★½", or "3.8 ★" for a rating that is not in quarters.
  var starSigns: String {
    let wholeStars = String(repeating: "★", count: hundredths / 100)
    return switch hundredths % 100 {
    case 0: wholeStars
    case 25: wholeStars + "¼"
    case 50: wholeStars + "½"
    case 75: wholeStars + "¾"
    default: "\(self) ★"
    }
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
