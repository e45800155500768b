import Books

/// ISBNs and the ids of outside services.
extension RecordBuilder {
  mutating func addISBNs(_ cell: Cell) {
    // A comma may be a decimal one, as in 9,78E+12, so the cell is tried whole before it is split.
    let whole = BookNumber(cell.text)
    if add(number: whole), cell.text.utf8.count < 20 { return }
    let isList = whole != .rounded && cell.text.utf8.count <= Limits.listBytes
    let numbers = [whole] + (isList ? cell.text.pieces(between: ",;|/ ").map(BookNumber.init) : [])
    var hasFound = false
    for number in numbers where add(number: number) { hasFound = true }
    guard !hasFound, !cell.text.meansNothing else { return }
    keep(cell)
    if record.edition.isbn == nil { record.stated.subtract(cell.column.fields) }
    if whole == .rounded {
      isbnProblem = "\(cell.heading) \(cell.text.cited) was rounded by a spreadsheet; format that column as text"
    } else if cell.column != .isbnOrID {
      isbnProblem = isbnProblem ?? "\(cell.heading) \(cell.text.cited) is not a valid ISBN"
    }
  }

  mutating func addIdentifiers(_ cell: Cell) {
    guard cell.column == .identifiers else {
      let isUnderstood = add(identifier: cell.text, as: Self.scheme(of: cell.column)) || cell.text.meansNothing
      return isUnderstood ? () : keep(cell)
    }
    var hasStranger = false
    for entry in items(in: cell, between: ";,") {
      guard let (name, value) = entry.cut(at: ":"), let scheme = Self.scheme(named: name) else {
        hasStranger = true
        continue
      }
      if isVerbatim {
        record.identifiers.append(Identifier(scheme, value))
      } else if !add(identifier: value, as: scheme) {
        hasStranger = true
      }
    }
    if hasStranger { keep(cell) }
  }

  /// False if the text is no such id.
  @discardableResult
  mutating func add(identifier text: String, as scheme: Identifier.Scheme) -> Bool {
    var identifier = Identifier(scheme, text)
    switch scheme {
    case .isbn, .asin: return add(number: BookNumber(text))
    case .openLibrary, .openLibraryWork:
      guard let key = OpenLibraryKey(text), let scheme = key.scheme else { return false }
      identifier = Identifier(scheme, key.id)
    case .goodreads, .goodreadsWork, .libraryThingWork:
      identifier.value = text.asID
      guard identifier.value.isDigits, identifier.value != "0" else { return false }
    default: guard !text.meansNothing else { return false }
    }
    record.identifiers.append(identifier)
    return true
  }

  private mutating func add(number: BookNumber) -> Bool {
    switch number {
    case .isbn(let isbn): add(isbn: isbn)
    case .asin(let asin): record.identifiers.append(Identifier(.asin, asin))
    case .rounded, .unreadable: return false
    }
    return true
  }

  private mutating func add(isbn: ISBN) {
    if record.edition.isbn == nil { record.edition.isbn = isbn }
    if record.edition.isbn != isbn { record.identifiers.append(Identifier(.isbn, isbn.description)) }
  }

  private static func scheme(of column: Column) -> Identifier.Scheme {
    switch column {
    case .asin: .asin
    case .goodreadsID: .goodreads
    case .goodreadsWorkID: .goodreadsWork
    case .openLibraryID: .openLibrary
    case .libraryThingWorkID: .libraryThingWork
    case .googleID: .google
    case .lccn: .lccn
    default: .oclc
    }
  }

  /// Our own names, Calibre's and Open Library's.
  static func scheme(named name: String) -> Identifier.Scheme? {
    switch name.lowercased() {
    case "isbn_10", "isbn_13": .isbn
    case "mobi-asin": .asin
    case "olid": .openLibrary
    case "librarything": .libraryThingWork
    case "oclc-worldcat": .oclc
    case let name: name.hasPrefix("amazon") ? .asin : Identifier.Scheme(rawValue: name)
    }
  }
}

/// The id in "OL1M", "/books/OL1M" or a page's address.
struct OpenLibraryKey {
  let id: String

  init?(_ text: String?) {
    let id = text?.pieces(between: "/:").first { part in
      part.withBytes { $0.count > 3 && $0.starts(with: "OL".utf8) && $0.dropFirst(2).dropLast().allSatisfy(\.isDigit) }
    }
    guard let id, let kind = id.utf8.last, "MWA".utf8.contains(kind) else { return nil }
    self.id = id
  }

  /// Nil for an author.
  var scheme: Identifier.Scheme? { id.hasSuffix("M") ? .openLibrary : id.hasSuffix("W") ? .openLibraryWork : nil }
}
