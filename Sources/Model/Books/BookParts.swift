/// Someone who worked on a book.
package struct Contributor: Hashable, Sendable, Codable {
  /// In reading order, "Ursula K. Le Guin". Empty while only `openLibraryID` is known.
  package var name: String
  /// In lower case, such as "translator". An author has none.
  package var role: String?
  /// Such as `OL34184A`.
  package var openLibraryID: String?

  package init(name: String, role: String? = nil, openLibraryID: String? = nil) {
    self.name = name
    self.role = role
    self.openLibraryID = openLibraryID
  }
}

/// A book's place in a series.
package struct SeriesPlace: Hashable, Sendable, Codable {
  package var name: String
  /// Text, since "0.5" and "1-3" occur.
  package var number: String?

  package init(name: String, number: String? = nil) {
    self.name = name
    self.number = number
  }
}

/// One time through a book. At least one date is known.
package struct Reading: Hashable, Sendable, Codable {
  package var started: PartialDate?
  package var finished: PartialDate?

  package init(started: PartialDate? = nil, finished: PartialDate? = nil) {
    self.started = started
    self.finished = finished
  }

  /// Whether it may have started before it finished. A start on 5 March 2026 and a finish "in 2026" are in order.
  package var isInOrder: Bool {
    guard let started, let finished else { return true }
    return started <= finished || started.isCompatible(with: finished)
  }
}

/// One published form of a work.
package struct Edition: Hashable, Sendable {
  package var isbn: ISBN?
  package var publisher: String?
  package var year: Int?
  package var pages: Int?
  /// The ISO 639-1 code where there is one.
  package var language: String?
  /// The binding or medium in lower case, such as "paperback".
  package var format: String?

  package init(
    isbn: ISBN? = nil, publisher: String? = nil, year: Int? = nil, pages: Int? = nil, language: String? = nil,
    format: String? = nil
  ) {
    self.isbn = isbn
    self.publisher = publisher
    self.year = year
    self.pages = pages
    self.language = language
    self.format = format
  }

  private static let audioWords: [StaticString] = ["audi", "mp3", "cassette", "hörbuch", "luisterboek", "playaway"]

  /// "Audio CD", "Audible Audio", "MP3 CD", "Hörbuch" and their like.
  package var isAudiobook: Bool {
    guard let format else { return false }

    return Self.audioWords.contains(where: format.includes)
  }

  package var isEmpty: Bool {
    isbn == nil && publisher == nil && year == nil && pages == nil && language == nil && format == nil
  }
}

/// A book's place in a reading list.
package struct ListPlace: Hashable, Sendable {
  package var name: String
  /// Lists run from the lowest position up. In a `Book` these count 1, 2, 3.
  package var position: Double

  package init(name: String, position: Double) {
    self.name = name
    self.position = position
  }

  /// The position as the whole number that it is in a `Book`.
  package var rank: Int { Int(exactly: position.rounded()) ?? 0 }
}

extension Status {
  /// How far the reader has come: 0 if the book is not begun, 1 while it is being read, and 2 after that.
  package static func progress(of status: Status?) -> Int {
    switch status {
    case nil, .toRead: 0
    case .reading: 1
    case .read, .abandoned: 2
    }
  }
}
