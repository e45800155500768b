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
  package let seesHighlights: Bool

  package static func reader(seesNotes: Bool = true) -> Audience {
    Audience(isReader: true, seesPrivateBooks: true, seesNotes: seesNotes, seesHighlights: true)
  }

  package static func others(seesPrivateBooks: Bool = false, seesNotes: Bool = false, seesHighlights: Bool = false)
    -> Audience
  {
    Audience(isReader: false, seesPrivateBooks: seesPrivateBooks, seesNotes: seesNotes, seesHighlights: seesHighlights)
  }

  package var seesNotesOnHighlights: Bool { seesHighlights && (isReader || seesNotes) }

  /// Whether it sees notes or highlights that the other may not.
  package func seesMoreText(than other: Audience) -> Bool {
    (seesNotes && !other.seesNotes) || (seesHighlights && !other.seesHighlights)
  }

  /// Nil for a book that this audience may not see.
  package func show(_ book: consuming Book) -> ShownBook? {
    guard seesPrivateBooks || !book.isPrivate else { return nil }
    var shown = ShownBook(book)
    guard self != .reader() else { return shown }

    shown.book.isForOthers = !isReader
    for field in Self.restrictedFields {
      guard let value = field.access.read(shown.book) else { continue }
      field.access.write(&shown.book, visiblePart(of: value, sharing: field.sharing))
    }
    return shown
  }

  /// A field of a book that not everyone may see.
  private struct RestrictedField: Sendable {
    let sharing: FieldRow.Sharing
    let access: FieldAccess<Book>
  }

  private static let restrictedFields: [RestrictedField] = Field.allCases.compactMap { field in
    guard field.row.sharing != .open, let access = field.row.book?.access else { return nil }
    return RestrictedField(sharing: field.row.sharing, access: access)
  }

  private func visiblePart(of value: FieldValue, sharing: FieldRow.Sharing) -> FieldValue? {
    switch sharing {
    case .open:
      return value
    case .personal:
      return seesNotes ? value : nil
    case .highlights:
      guard seesHighlights, case .highlights(let highlights) = value else { return nil }
      if seesNotesOnHighlights { return value }

      let passages = highlights.filter { !$0.text.isEmpty }
      return .highlights(passages.map { Highlight(text: $0.text, location: $0.location, date: $0.date) })
    case .address:
      guard isReader || PublicAddress.isSafeToShare(value.text) else { return nil }
      return value
    case .file:
      if isReader { return value }
      let fileName = value.text.split(separator: "/").last ?? ""
      return .text(String(fileName))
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
