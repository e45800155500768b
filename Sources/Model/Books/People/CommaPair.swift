/// The text on either side of a comma, and the rules that decide whether it names one person or two.
///
/// "Conan Doyle, Sir Arthur" is one person, surname first. "Karl Marx, Friedrich Engels" is two. The words decide where
/// they can, in `isSurelyOneName` and `isSurelyTwoPeople`. If neither holds, `guess` follows the rest of the column.
struct CommaPair {
  /// An answer that rests on the rest of the column.
  struct Guess {
    let isOneName: Bool
    /// False if the cell should be reported as doubtful.
    let isSafe: Bool
  }

  private let nameStyle: NameStyle
  private let left: String
  private let right: String
  /// `right` without a remark in brackets: "H. G." for "H. G. (Herbert George)".
  private let givenNames: String
  private let leftWords: [String]
  /// The words of `givenNames`.
  private let rightWords: [String]
  /// Whether the left side starts with a given name and goes on, as "Karl Marx" does.
  private let leftIsWholeName: Bool

  /// Nil if either side has no words.
  init?(_ left: String, _ right: String, nameStyle: NameStyle) {
    givenNames = Names.withoutRemark(right)
    leftWords = left.pieces(between: " ")
    rightWords = givenNames.pieces(between: " ")
    guard !leftWords.isEmpty, !rightWords.isEmpty else { return nil }

    self.nameStyle = nameStyle
    self.left = left
    self.right = right
    leftIsWholeName = leftWords.count > 1 && GivenNames.areAll(leftWords[0])
  }

  var isSurelyOneName: Bool { endsInInitialOrParticle || hasTitle || startsWithParticle || endsInGivenNames }

  /// It counts only where `isSurelyOneName` is false.
  var isSurelyTwoPeople: Bool { hasKnownSingleName || hasTwoWholeNames }

  /// "Homer, Emily Wilson", in a column that has its other names in reading order.
  var isLikelyTwoPeople: Bool {
    nameStyle.order == .firstLast && !nameStyle.isMixed && rightWords.count > 1 && GivenNames.areAll(rightWords[0])
  }

  var guess: Guess {
    switch nameStyle.order {
    case .lastFirst:
      guard hasSeveralWordsOnBothSides else { return Guess(isOneName: true, isSafe: true) }
      return Guess(isOneName: GivenNames.areAll(rightWords[0]), isSafe: GivenNames.areAll(givenNames))
    case .firstLast:
      if hasSeveralWordsOnBothSides { return Guess(isOneName: false, isSafe: !nameStyle.isMixed) }
      return Guess(isOneName: couldBeSurnameAndOneGivenName, isSafe: false)
    case nil:
      if hasSeveralWordsOnBothSides { return Guess(isOneName: false, isSafe: false) }
      return Guess(isOneName: true, isSafe: couldBeSurnameAndOneGivenName)
    }
  }

  // MARK: Rules for one name

  /// "Wells, H. G." or "Beauvoir, Simone de".
  private var endsInInitialOrParticle: Bool {
    let lastWord = rightWords[rightWords.count - 1]
    return NameWords.isInitials(lastWord) || NameWords.isParticle(lastWord)
  }

  /// "Conan Doyle, Sir Arthur", but not "Jane Austen, Sir Walter Scott".
  private var hasTitle: Bool { rightWords.count == 2 && NameWords.isTitle(rightWords[0]) }

  /// "Le Guin, Ursula".
  private var startsWithParticle: Bool { leftWords.count > 1 && NameWords.isParticle(leftWords[0]) }

  /// "Austen, Jane", "Doyle, Arthur Ignatius" or "García Márquez, Gabriel José". The more words there are, the more it
  /// takes, since "Henry James" is two given names and also a whole name.
  private var endsInGivenNames: Bool {
    if rightWords.count == 1 { return GivenNames.areAll(givenNames) }
    if leftWords.count == 1 { return GivenNames.areAll(givenNames) && !hasKnownSingleName }
    return GivenNames.areAllWithoutSurname(givenNames) && !leftIsWholeName
  }

  // MARK: Rules for two people

  /// "Homer, Robert Fagles" or "Robert Fagles, Homer", in a column that also has "Homer" alone.
  private var hasKnownSingleName: Bool {
    guard nameStyle.order != .lastFirst else { return false }
    if rightWords.count > 1, nameStyle.singleNames.contains(left.folded) { return true }
    return leftIsWholeName && nameStyle.singleNames.contains(right.folded)
  }

  /// "Karl Marx, Friedrich Engels".
  private var hasTwoWholeNames: Bool {
    leftIsWholeName && rightWords.count > 1 && !GivenNames.areAllWithoutSurname(givenNames)
  }

  // MARK: Shapes for a guess

  /// "Chinua Achebe, Wole Soyinka".
  private var hasSeveralWordsOnBothSides: Bool { leftWords.count > 1 && rightWords.count > 1 }

  /// "Achebe, Chinua".
  private var couldBeSurnameAndOneGivenName: Bool { rightWords.count == 1 && !leftIsWholeName }
}
