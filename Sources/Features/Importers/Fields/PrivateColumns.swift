import Books

/// Keeps what the reader marked as private, by a heading or by hiding its column, out of the fields that are published.
extension Column {
  /// What the column is when it is hidden: prose that would be published goes to the private notes.
  var asHidden: Column { isPublishedProse ? .notes : self }

  /// What the column is under a heading that may call it private. "Thoughts (private)" holds notes, not a review.
  func respectingPrivacy(of heading: String) -> Column {
    let words = " \(heading.spacingCamelCase.folded) "
    if Self.privateWords.contains(where: words.includes) { return asPrivate }
    // Only prose is affected, since "Rating (personal)" is just the reader's own, beside the crowd's.
    if Self.personalWords.contains(where: words.includes) { return asHidden }
    return self
  }

  /// Prose goes to the notes, and other values that would be published go to the extras, which are private too.
  private var asPrivate: Column {
    switch self {
    case .tags, .shelves, .lists, .subjects, .rating, .ratingOutOfFive, .ratingOutOfTen, .cover, .plain(.pdf):
      .kept
    default:
      asHidden
    }
  }

  private var isPublishedProse: Bool { self == .reviewTitle || self == .review || self == .description }

  /// Folded. The spaces around a word keep it from matching inside another.
  private static let personalWords: [StaticString] = [" personal ", " for me ", " for myself ", "личн"]
  private static let privateWords: [StaticString] = [
    " private ", " privat ", " prive ", " privee ", " prives ", " privees ", " privado ", " privada ", " privato ",
    " privata ", " secret ", " confidential ", " hidden ", " geheim ", " not public ", " non public ", " nonpublic ",
    " unpublished ", " not for ", " do not ", " dont ", " only me ", " me only ",
    " my eyes only ", "非公開", "私密", "비공개",
  ]
}
