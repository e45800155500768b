import Books

/// What a title says about volumes and series. A volume is a number in the title itself, as in "Ember, Vol. 2". A place
/// in a series comes with a title of its own, as in "The Siege (Ember, #2)".
extension Title {
  /// A place in a series, such as "Ember, #2".
  struct Series: Hashable, Sendable {
    /// From `hash(ofName:)`.
    let name: UInt64
    /// In digits; several numbers are joined with spaces.
    let number: String?
    /// Whether the number covers several books, as "#1-3" does.
    var isSpan: Bool = false

    /// Leaves out articles and words such as "Series", so that "The Ember Trilogy" is "Ember".
    static func hash(ofName words: [String]) -> UInt64 {
      let name = words.lazy.filter { Vocabulary.roles[$0] != .filler && !Vocabulary.seriesNouns.contains($0) }
      return name.joinedHash
    }

    /// Whether it has a name and a whole number. Several stories may share a number such as 0.5.
    var namesOneBook: Bool {
      guard let number, number != "0", number.isDigits else { return false }
      return name != Self.hash(ofName: [])
    }

    /// Whether it has a number, and that is not 1.
    var isAfterFirst: Bool { hasNumber(otherThan: "1") }

    /// False if it has no number.
    func hasNumber(otherThan other: String) -> Bool {
      guard let number else { return false }
      return number != other
    }
  }

  package var isNumbered: Bool { volume != nil || series.contains { $0.number != nil } }

  /// The number of the volume, where it follows the main title.
  package var serialNumber: Int? {
    guard let volume, !isVolumeOfSubtitle else { return nil }
    return Int(volume)
  }

  /// Whether the number follows a subtitle, which may then be the name of a series, as in "Thaw: Ember Tales, Vol. 3".
  var isVolumeOfSubtitle: Bool { numberedPart > 0 }

  var partsBeforeVolume: ArraySlice<Part> { parts.prefix(numberedPart + 1) }
  var partsAfterVolume: ArraySlice<Part> { parts.dropFirst(numberedPart + 1) }

  /// Whether it has a place such as "#1-3" in a series.
  var spansSeveralBooks: Bool { series.contains(where: \.isSpan) }

  /// Whether the main title calls itself a series, as "The Ember Chronicles" does.
  var soundsLikeSeries: Bool { main.words.count > 1 && main.words.contains(where: Vocabulary.cycleNouns.contains) }

  /// Whether the main title is only the name of the book's series.
  var isNamedAfterSeries: Bool { isSeriesName(main) }

  /// Whether the part, of this title or another, is the name of one of this book's series.
  func isSeriesName(_ part: Part) -> Bool { isInSeries(named: part.words) }

  func isInSeries(named words: [String]) -> Bool { series.contains { $0.name == Series.hash(ofName: words) } }

  /// Whether this title's "Ember, Vol. 2" says the same as a place "Ember, #2".
  func isVolume(at place: Series) -> Bool {
    guard place.number == volume else { return false }

    // "(Book 2)" fits a series of any name.
    let unnamed = Series(name: Series.hash(ofName: []), number: volume)
    if series.contains(unnamed) { return true }

    // The name is either all that comes before the number, or the last part of that.
    if place.name == Series.hash(ofName: partsBeforeVolume.flatMap(\.words)) { return true }
    return place.name == Series.hash(ofName: parts[numberedPart].words)
  }

  /// Whether a series gives the two different numbers, and none gives them the same.
  func isNumberedDifferently(from other: Title) -> Bool {
    let sharesNumber = series.contains { $0.number != nil && other.series.contains($0) }
    if sharesNumber { return false }

    return series.contains { place in
      guard let number = place.number else { return false }
      return other.series.contains { otherPlace in
        otherPlace.name == place.name && otherPlace.hasNumber(otherThan: number)
      }
    }
  }
}
