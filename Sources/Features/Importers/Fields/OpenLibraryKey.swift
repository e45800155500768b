import Books

/// The id in "OL1M", "/books/OL1M" or a page's address.
///
/// Its last letter says what it stands for: M for an edition, W for a work, and A for an author.
struct OpenLibraryKey {
  let id: String

  init?(_ text: String?) {
    guard let id = text?.pieces(between: "/:").first(where: Self.looksLikeID) else { return nil }
    guard let kind = id.utf8.last, "MWA".utf8.contains(kind) else { return nil }
    self.id = id
  }

  /// Nil for an author.
  var scheme: Identifier.Scheme? {
    if id.hasSuffix("M") { return .openLibrary }
    if id.hasSuffix("W") { return .openLibraryWork }
    return nil
  }

  /// Whether the text is "OL", some digits, and one more character.
  private static func looksLikeID(_ text: String) -> Bool {
    text.withBytes { bytes in
      bytes.count > 3 && bytes.starts(with: "OL".utf8) && bytes.dropFirst(2).dropLast().allSatisfy(\.isDigit)
    }
  }
}
