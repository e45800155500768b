/// The doubts about two titles that vanish when the records are of one printing: of one year, and not from different
/// publishers. An author seldom brings out two books with nearly the same title in one year.
enum SamePrintingRules {
  /// Whether being of one printing removes this doubt.
  static func canRemove(_ doubt: Verdict, between title: Title, _ other: Title) -> Bool {
    switch doubt {
    case .doubtful(.nearSpelling): isSpellingVariant(title, other)
    case .doubtful(.possibleSequel): cannotBeVolume(title, of: other) && cannotBeVolume(other, of: title)
    case .doubtful(.differentContents): differOnlyByOtherWorks(title, other)
    case .doubtful(.longerTitle): isLongTitleWithLostColon(title, other)
    case .doubtful(.missingVolume): mayOmitVolume(title, other)
    default: false
    }
  }

  /// A letter is added or dropped after the first two. "Colour" is "Color", but "Macroeconomics" is not
  /// "Microeconomics".
  private static func isSpellingVariant(_ title: Title, _ other: Title) -> Bool {
    guard let (word, otherWord) = TitleMatch.misspelling(title, other) else { return false }
    return word.count != otherWord.count && word.prefix(2) == otherWord.prefix(2)
  }

  /// A series and its first volume share a year, so nothing may suggest that `title` is a volume of `other`, as
  /// "Ember: The Siege" may be of "Ember".
  private static func cannotBeVolume(_ title: Title, of other: Title) -> Bool {
    !title.isNamedAfterSeries && title.volume == nil && !SubtitleMatch.mayNameVolume(title, of: other)
  }

  /// "Salt Road" and "Salt Road and Other Stories".
  private static func differOnlyByOtherWorks(_ title: Title, _ other: Title) -> Bool {
    title.differenceInKind(from: other) == .withOtherWorks
  }

  /// "Thirteen Winters Among Northern Lighthouses" and "Thirteen Winters Among Northern Lighthouses My Diary".
  private static func isLongTitleWithLostColon(_ title: Title, _ other: Title) -> Bool {
    guard title.isLong, other.isLong, title.volume == other.volume else { return false }
    return title.main.words.count != other.main.words.count
  }

  /// Several volumes come out in one year, but only the first goes without its number: "Ember" and "Ember, Vol. 1". A
  /// number that follows a subtitle may be left out too: "Thaw" and "Thaw: Ember Tales, Vol. 3".
  private static func mayOmitVolume(_ title: Title, _ other: Title) -> Bool {
    let volume = title.volume ?? other.volume
    return volume == "1" || title.isVolumeOfSubtitle || other.isVolumeOfSubtitle
  }
}
