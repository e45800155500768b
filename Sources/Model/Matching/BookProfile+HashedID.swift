import Books

extension BookProfile {
  /// One of a record's identifiers. Records that have the same identifier have the same `hash`.
  package struct HashedID: Hashable, Sendable {
    /// What the identifier stands for.
    package enum Kind: UInt8, Sendable {
      case isbn
      /// A service's id for one edition.
      case edition
      case work
      /// One of many ISBNs that the record gives for a work. Such lists take in box sets and mistakes.
      case listedISBN
    }

    package let hash: UInt64
    package let kind: Kind
  }
}

extension BookProfile.HashedID {
  /// In a record that lists more ISBNs than these, the main one is no surer than the others.
  private static var mostListedISBNs: Int { 3 }

  /// The services' ids, then the main ISBN, then the listed ones.
  static func all(in record: Record) -> [Self] {
    var ids: [Self] = []
    var listedISBNs = record.otherEditions.compactMap(\.isbn)

    for identifier in record.identifiers {
      switch identifier.scheme {
      case .isbn:
        if let isbn = ISBN(identifier.value) { listedISBNs.append(isbn) }
      case .goodreadsWork, .openLibraryWork, .libraryThingWork:
        ids.append(Self(identifier, kind: .work))
      case .asin, .goodreads, .openLibrary, .google, .lccn, .oclc:
        ids.append(Self(identifier, kind: .edition))
      case .own:
        // A file's own numbering means nothing outside it: two files both have a book 1.
        break
      }
    }

    if let isbn = record.edition.isbn {
      let isOneOfMany = listedISBNs.count > mostListedISBNs
      ids.append(Self(isbn, kind: isOneOfMany ? .listedISBN : .isbn))
    }
    for isbn in listedISBNs where isbn != record.edition.isbn {
      ids.append(Self(isbn, kind: .listedISBN))
    }
    return ids
  }

  private init(_ identifier: Identifier, kind: Kind) {
    let scheme = FastHash.of(identifier.scheme.rawValue.utf8)
    let value = FastHash.of(identifier.value.utf8)
    self.init(hash: FastHash.joining(scheme, value), kind: kind)
  }

  private init(_ isbn: ISBN, kind: Kind) {
    self.init(hash: FastHash.joining(0, isbn.number), kind: kind)
  }
}
