import Books

/// Keeps what the reader marked as private, by a heading or by hiding its column, out of the fields that are published.
extension Column {
  /// Prose goes to the private notes. "Thoughts (private)" is no review.
  var asHidden: Column { isPublishedProse ? .notes : self }

  /// What the column is under this heading. Other values than prose go to the extras, which are private too.
  func heeding(heading: String) -> Column {
    let words = " \(heading.spacingCamelCase.folded) "
    guard Self.privateWords.contains(where: words.includes) else {
      // "Rating (personal)" is only the reader's own, beside the crowd's.
      return Self.personalWords.contains(where: words.includes) ? asHidden : self
    }
    switch self {
    case .reviewTitle, .review, .description:
      return .notes
    case .tags, .shelves, .lists, .subjects, .rating, .ratingOutOfFive, .ratingOutOfTen, .cover, .plain(.pdf):
      return .kept
    default:
      return self
    }
  }

  private var isPublishedProse: Bool { self == .reviewTitle || self == .review || self == .description }

  private static let personalWords: [StaticString] = [" personal ", " for me ", " for myself ", "личн"]
  private static let privateWords: [StaticString] = [
    " private ", " privat ", " prive ", " privee ", " prives ", " privees ", " privado ", " privada ", " privato ",
    " privata ", " secret ", " confidential ", " hidden ", " geheim ", " not public ", " non public ", " nonpublic ",
    " unpublished ", " not for ", " do not ", " dont ", " only me ", " me only ",
    " my eyes only ", "非公開", "私密", "비공개",
  ]
}
