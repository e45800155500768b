/// Whom an output is for, and so what it may hold.
///
/// Exporters and pictures take no `Book`, only the `ShownBook` that an audience makes of one. So a new format has no
/// way to reach what its audience may not see:
///
///     Audience.others().show(diary)            // nil, for a private book
///     Audience.others().show(emma)?.book.notes  // nil, whatever the reader noted
package struct Audience: Hashable, Sendable {
  package let isReader: Bool
  package let seesPrivateBooks: Bool
  /// Notes, extras and the other personal fields.
  package let seesNotes: Bool

  package static func reader(seesNotes: Bool = true) -> Audience {
    Audience(isReader: true, seesPrivateBooks: true, seesNotes: seesNotes)
  }

  package static func others(seesPrivateBooks: Bool = false, seesNotes: Bool = false) -> Audience {
    Audience(isReader: false, seesPrivateBooks: seesPrivateBooks, seesNotes: seesNotes)
  }

  /// Nil for a book that this audience may not see.
  package func show(_ book: consuming Book) -> ShownBook? {
    guard seesPrivateBooks || !book.isPrivate else { return nil }
    var shown = ShownBook(book)
    guard self != .reader() else { return shown }
    shown.book.isForOthers = !isReader
    for (sharing, access) in Self.guardedFields {
      guard let value = access.read(shown.book) else { continue }
      access.write(&shown.book, visiblePart(of: value, sharing))
    }
    return shown
  }

  private static let guardedFields: [(FieldRow.Sharing, FieldAccess<Book>)] = Field.allCases.compactMap { field in
    guard field.row.sharing != .open, let access = field.row.book?.access else { return nil }
    return (field.row.sharing, access)
  }

  private func visiblePart(of value: FieldValue, _ sharing: FieldRow.Sharing) -> FieldValue? {
    switch sharing {
    case .open:
      return value
    case .personal:
      return seesNotes ? value : nil
    case .address:
      return isReader || PublicAddress.isSafeToShare(value.text) ? value : nil
    case .file:
      let name = value.text.split(separator: "/").last ?? ""
      return isReader ? value : .text(String(name))
    }
  }
}

/// A book with only what its audience may see. Nothing but `Audience.show` makes one.
package struct ShownBook: Sendable {
  package fileprivate(set) var book: Book
  /// Where its cover is stored. It is for painting, and never for printing.
  package let coverPath: String?

  fileprivate init(_ book: consuming Book) {
    coverPath = book.cover
    self.book = book
  }
}
