import Books
import Matching

// A name does not show where its title starts or ends, so every likely reading is listed and the catalog decides.
extension CoverName {
  /// These limits bound the number of readings of a very long name.
  private static let mostWords: Int = 40
  private static let mostWordsTrimmed: Int = 6
  private static let mostSeriesNumbers: Int = 2
  private static let mostAuthorWords: Int = 8

  private static let publicationYears: ClosedRange<Int> = 1450...2100
  /// Words that may come before an author's name.
  private static let authorMarks: Set<String> = ["-", "by", "By", "von", "de", "par", "di"]

  /// Every way to read the name. For "dune_frank_herbert_cover", one is the title "dune" by "frank herbert".
  var readings: [LooseCover.Reading] {
    var seen: Set<String> = []
    var readings: [LooseCover.Reading] = []
    for spelling in spacedSpellings {
      for form in Self.trimmedForms(of: spelling) where !form.isEmpty {
        guard seen.insert(form).inserted else { continue }
        readings += Self.readings(of: form)
      }
    }
    return readings
  }

  // MARK: Spaces

  /// The name with spaces between its words. A name without spaces is also split at capitals and numbers.
  private var spacedSpellings: [String] {
    let spaced = Self.restoringSpaces(in: Self.restoringPunctuation(in: text))
    var spellings: Set<String> = [spaced]
    if !text.has(" ") {
      spellings.insert(Self.spacingNumbers(in: spaced).spacingCamelCase)
    }
    return spellings.sorted()
  }

  /// Undoes what programs put in the place of characters that a file name cannot have: "Dune_ Messiah" had a colon.
  private static func restoringPunctuation(in name: String) -> String {
    name
      .replacing("%20", with: " ")
      .replacing("_ ", with: ": ")
      .replacing("__", with: " - ")
      .replacing("--", with: " - ")
      .replacing("_-_", with: " - ")
      .replacing("–", with: "-")
      .replacing("—", with: " - ")
  }

  /// Turns "the-left-hand" into "the left hand". A name that has spaces and no underscores keeps its punctuation.
  private static func restoringSpaces(in name: String) -> String {
    if name.has(" "), !name.has("_") { return name }

    // A dash between spaces separates title and author. A line break stands in for it while the others are replaced.
    let words = name.replacing(" - ", with: "\n").pieces(between: "_+-.")
    return words.joined(separator: " ").replacing("\n", with: " - ")
  }

  /// Turns "Catch22" into "Catch 22".
  private static func spacingNumbers(in name: String) -> String {
    var spaced = ""
    for (previous, character) in zip(" " + name, name) {
      if previous.isLetter, character.isNumber {
        spaced.append(" ")
      }
      spaced.append(character)
    }
    return spaced
  }

  // MARK: Words that were added at the ends

  /// The name without its ISBNs: first whole, then without more and more of what may have been added at its ends.
  private static func trimmedForms(of name: String) -> [String] {
    let words = name.pieces(between: " ").filter { ISBN($0) == nil }.prefix(mostWords)
    let addedAtStart = words.prefix(while: mayPrecedeTitle).count
    let addedAtEnd = words.reversed().prefix(while: mayFollowTitle).count

    // In "Ember 02 The Siege", the title follows the series and its number.
    let innerPlaces = words.indices.dropLast().dropFirst(addedAtStart + 1)
    let seriesNumbers = innerPlaces.filter { words[$0].isDigits }.prefix(mostSeriesNumbers)
    let starts = Array(0...min(addedAtStart, mostWordsTrimmed)) + seriesNumbers.map { $0 + 1 }

    var forms: [String] = []
    for start in starts {
      for droppedAtEnd in 0...min(addedAtEnd, mostWordsTrimmed) {
        let kept = words.dropFirst(start).dropLast(droppedAtEnd)
        forms.append(kept.joined(separator: " "))
      }
    }
    return forms
  }

  /// Catches the words before the title in "cover of Dune" and "03 - Dune".
  private static func mayPrecedeTitle(_ word: String) -> Bool {
    isFiller(word) || !word.contains(where: \.isLetter) || word == "of"
  }

  /// Catches the words after the title in "Dune - front cover" and "Dune (1)".
  private static func mayFollowTitle(_ word: String) -> Bool {
    isFiller(word) || isCopyNumberOrYear(word) || word == "-"
  }

  /// Catches the numbers in "Dune (1)", "Dune (1965)" and "Dune 1965".
  private static func isCopyNumberOrYear(_ word: String) -> Bool {
    let digits = removingBrackets(from: word)
    guard digits.isDigits else { return false }

    let hadBrackets = digits != word
    if hadBrackets { return true }

    guard digits.utf8.count == 4, let year = Int(digits) else { return false }
    return publicationYears.contains(year)
  }

  // MARK: Title and author

  /// Reads the text as a title alone, and then split between any two words into title and author, in either order.
  private static func readings(of form: String) -> [LooseCover.Reading] {
    let (title, series) = SeriesPlace.split(title: form)
    var readings = [LooseCover.Reading(title: title, people: [], series: series)]

    let words = Array(form.pieces(between: " ").prefix(mostWords))
    for cut in words.indices.dropFirst() {
      let before = words[..<cut]
      let after = words[cut...]
      if let titleFirst = reading(title: before, author: after) {
        readings.append(titleFirst)
      }
      if let authorFirst = reading(title: after, author: before) {
        readings.append(authorFirst)
      }
    }
    return readings
  }

  /// Returns nil if the words cannot be a title and the names of people.
  private static func reading(title titleWords: ArraySlice<String>, author authorWords: ArraySlice<String>)
    -> LooseCover.Reading?
  {
    let titleText = titleWords.drop { $0 == "-" }.joined(separator: " ")
    guard !titleText.isEmpty, titleWords.last != "-" else { return nil }

    let nameWords = authorWords.drop(while: authorMarks.contains).filter { $0 != "-" }
    let names = nameWords.joined(separator: " ")
    let looksLikeNames = names.contains(where: \.isLetter) && !names.contains(where: \.isNumber)
    guard looksLikeNames, authorWords.count <= mostAuthorWords else { return nil }

    let people = Credits(removingBrackets(from: names)).people
    guard !people.isEmpty else { return nil }

    let (title, series) = SeriesPlace.split(title: titleText)
    return LooseCover.Reading(title: title, people: people, series: series)
  }

  private static func removingBrackets(from text: String) -> String {
    text.pieces(between: "()[]").joined(separator: " ")
  }
}
