import Books

/// The cells that hold ISBNs and the ids of outside services.
extension RecordBuilder {
  /// A cell of this many bytes has room for two ISBNs.
  private static let bytesOfTwoISBNs: Int = 20

  mutating func addISBNs(_ cell: Cell) {
    // A comma may be a decimal one, as in 9,78E+12, so the cell is tried whole before it is split.
    let whole = BookNumber(cell.text)
    var hasFound = add(number: whole)
    if hasFound, cell.text.utf8.count < Self.bytesOfTwoISBNs { return }

    if whole != .rounded, cell.text.utf8.count <= Limits.listBytes {
      for piece in cell.text.pieces(between: ",;|/ ") {
        let isNumber = add(number: BookNumber(piece))
        hasFound = hasFound || isNumber
      }
    }
    guard !hasFound, !cell.text.meansNothing else { return }

    keepAsExtra(cell)
    if record.edition.isbn == nil {
      record.stated.subtract(cell.column.fields)
    }
    if whole == .rounded {
      isbnProblem =
        "\(cell.heading) \(cell.text.quotedForMessage) was rounded by a spreadsheet; format that column as text"
    } else if cell.column != .isbnOrID, isbnProblem == nil {
      isbnProblem = "\(cell.heading) \(cell.text.quotedForMessage) is not a valid ISBN"
    }
  }

  mutating func addIdentifier(_ cell: Cell, as scheme: Identifier.Scheme) {
    if let address = BookAddress(cell.text) {
      record.identifiers.append(address.identifier)
      return
    }

    let isAdded = add(identifier: cell.text, as: scheme)
    if !isAdded, !cell.text.meansNothing {
      keepAsExtra(cell)
    }
  }

  /// Reads "goodreads:5, isbn:9780141439587". If any entry is not understood, the cell is kept among the extras too.
  mutating func addIdentifierList(_ cell: Cell) {
    var isAllUnderstood = true
    for entry in items(in: cell, between: ";,") {
      guard let (name, value) = entry.cut(at: ":"), let scheme = Self.scheme(named: name) else {
        isAllUnderstood = false
        continue
      }
      if isVerbatim {
        record.identifiers.append(Identifier(scheme, value))
      } else if !add(identifier: value, as: scheme) {
        isAllUnderstood = false
      }
    }

    if !isAllUnderstood {
      keepAsExtra(cell)
    }
  }

  /// Returns false if the text is no such id.
  @discardableResult
  mutating func add(identifier text: String, as scheme: Identifier.Scheme) -> Bool {
    var identifier = Identifier(scheme, text)
    switch scheme {
    case .isbn, .asin:
      return add(number: BookNumber(text))
    case .openLibrary, .openLibraryWork:
      guard let key = OpenLibraryKey(text), let scheme = key.scheme else { return false }
      identifier = Identifier(scheme, key.id)
    case .goodreads, .goodreadsWork, .libraryThingWork:
      identifier.value = text.asID
      guard identifier.value.isDigits, identifier.value != "0" else { return false }
    default:
      guard !text.meansNothing else { return false }
    }
    record.identifiers.append(identifier)
    return true
  }

  /// Returns false if it is neither an ISBN nor an ASIN.
  private mutating func add(number: BookNumber) -> Bool {
    switch number {
    case .isbn(let isbn): add(isbn: isbn)
    case .asin(let asin): record.identifiers.append(Identifier(.asin, asin))
    case .rounded, .unreadable: return false
    }
    return true
  }

  /// The first ISBN is the edition's, and any other becomes an identifier.
  private mutating func add(isbn: ISBN) {
    if record.edition.isbn == nil {
      record.edition.isbn = isbn
    } else if record.edition.isbn != isbn {
      record.identifiers.append(Identifier(.isbn, isbn.description))
    }
  }

  /// The scheme that shelfie, Calibre or Open Library calls by this name.
  static func scheme(named name: String) -> Identifier.Scheme? {
    let name = name.lowercased()
    if name.hasPrefix("amazon") { return .asin }

    switch name {
    case "isbn_10", "isbn_13": return .isbn
    case "mobi-asin": return .asin
    case "olid": return .openLibrary
    case "librarything": return .libraryThingWork
    case "oclc-worldcat": return .oclc
    default: return Identifier.Scheme(rawValue: name)
    }
  }
}
