import Reconcile
import XCTest

final class TitleRuleTests: DedupeCase {
  func testCaseAccentsAndPunctuationDoNotMatter() {
    expect(
      titles: [
        ("Café & Salt", "CAFE AND SALT"), ("Salt Catcher", "Saltcatcher"), ("Rest, Heron, Rest!", "Rest Heron Rest"),
        ("塩の道", "塩の道"), ("?", "?"),
      ], .joined(.sameTitle))
  }

  func testArticlesMayMoveOrGo() {
    expect(
      titles: [
        ("The Salt Road", "Salt Road, The"), ("The Salt Road", "Salt Road"), ("Der Salzweg", "Salzweg, Der"),
        ("A Salt Road", "Salt Road, A"),
      ], .joined(.sameTitle))
  }

  func testNumbersMayBeSpelledOut() {
    expect(
      titles: [
        ("Twenty Thousand Herons", "20,000 Herons"), ("Nineteen Sixty-Two", "1962"), ("One Hundred Tides", "100 Tides"),
        ("Salt in 10½ Days", "Salt in 10 1/2 Days"),
      ], .joined(.sameTitle))
  }

  func testEditionWordsAreIgnored() {
    let editions = [
      "Salt Road, 2nd Edition", "Salt Road: 25th Anniversary Edition", "Salt Road (Heron Classics)",
      "Salt Road [Illustrated]", "Salt Road - Revised and Updated", "Salt Road: A Novel",
      "Salt Road: An Inspector Lund Mystery", "Salt Road Board Book", "Salt Road (Unabridged)",
      "Salt Road: Heron Classics", "Salt Road (Ember Trilogy)",
    ]
    expect(titles: editions.map { ("Salt Road", $0) }, .joined(.sameTitle))
  }

  func testTheAuthorsNameInTheTitleIsIgnored() {
    let titles = [
      "Mara Quill's Salt Road", "Quill's Salt Road", "Salt Road by Mara Quill", "Mara Quill: Salt Road",
      "The Salt Road of Mara Quill",
    ]
    expect(titles: titles.map { ("Salt Road", $0) }, .joined(.sameTitle))
    expect(titles: [("Salt Road", "Ivo Brandt's Salt Road")], .apart)
  }

  func testDegreesAreNoPartOfAName() {
    expect(
      authors: [("Mara Quill, PhD, LMSW", "Mara Quill"), ("Mara Quill, M.A.", "Quill, Mara")], .joined(.sameTitle))
  }

  func testAddedSubtitle() {
    let titles = [
      "Salt: A World History", "Salt, or, The Long Way Home", "Salt - How It Made Us", "Salt: The Power of Crystals",
    ]
    expect(titles: titles.map { ("Salt", $0) }, .joined(.addedSubtitle))
  }

  func testASubtitleThatCouldNameASequelIsDoubted() {
    expect(titles: [("Ember", "Ember: The Siege"), ("Diaries", "Diaries: 1931-1934")], .doubted(.possibleSequel))
    expect(record("Ember"), record("Ember: The Siege", series: "Ember#1"), .joined(.addedSubtitle))
    expect(record("Ember"), record("Ember: The Siege", series: "Ember#3"), .apart)
  }

  func testASeriesIsNotOneOfItsVolumesEvenInOneYear() {
    let pairs = [
      ("Ana Roux", "The Edge of Winter"), ("The Lord of Salt", "The Two Herons"), ("Ana Roux", "Mad About the Sea"),
      ("The Lord of Salt", "The Heron, the Owl and the Tide"), ("The Chronicles of Ember", "Prince Ivo"),
      ("The Ember Saga", "A Long Way Down to the Sea"),
    ]
    for (series, volume) in pairs {
      for year in [nil, 1954] {
        expect(record(series, year: year), record("\(series): \(volume)", year: year), .doubted(.possibleSequel))
      }
    }
  }

  func testVolumesMarkedInOtherLanguages() {
    let different = [
      ("塩の道 (上)", "塩の道 (下)"), ("塩の道（上巻）", "塩の道（中巻）"), ("塩の道 [前編]", "塩の道 [後編]"),
      ("盐路 (第一卷)", "盐路 (第二卷)"), ("소금길 (1권)", "소금길 (2권)"), ("Соль (Том 1)", "Соль (Том 2)"),
      ("Salz (Erster Band)", "Salz (Zweiter Band)"), ("Sel (Tome premier)", "Sel (Tome second)"),
      ("Salt (1 of 2)", "Salt (2 of 2)"),
    ]
    expect(titles: different, .apart)
    expect(titles: [("塩の道 (上)", "塩の道〈上巻〉"), ("塩の道 第3巻", "塩の道 (3)")], .joined(.sameTitle))
    expect(titles: [("塩の道 (下)", "塩の道")], .doubted(.missingVolume))
  }

  func testABookFromAPublisherOfStudyGuidesIsAStudyGuide() {
    expect(record("Ember"), record("Mara Quill's Ember", publisher: "Cliffs Notes"), .apart)
  }

  func testSimilarSubtitle() {
    expect(
      titles: [("Salt: A History of the White Gold", "Salt: A Short History of White Gold")], .joined(.similarSubtitle))
    expect(
      titles: [
        ("Ember: The Siege", "Ember: After the Siege"),
        ("Salt: A Guide for Parents", "Salt: A Guide for Teachers"),
      ], .doubted(.differentSubtitles))
    expect(
      titles: [("Letters: 1931-1934", "Letters: 1934-1939"), ("Letters (1931-1934)", "Letters (1934-1939)")], .apart)
  }

  func testSubtitlesThatNameDifferentBooks() {
    expect(
      titles: [
        ("Ember: The Siege", "Ember: The Thaw"), ("Old Wounds: A Guide to Mending", "Waking Up: Old Wounds"),
      ],
      .apart)
    expect(
      titles: [("Salt, or, the Road", "Salt: Or, The Road"), ("Salt; or The Road", "Salt or the Road")],
      .joined(.sameTitle))
  }

  func testSameSubtitle() {
    expect(
      titles: [("Why Tides Turn: And Other Questions About the Sea", "Tides Turn: And Other Questions About the Sea")],
      .joined(.sameSubtitle))
    expect(titles: [("Herons: A Field Guide for Young Watchers", "Owls: A Field Guide for Young Watchers")], .apart)
  }

  func testSeriesInTitle() {
    expect(
      titles: [("The Siege", "The Ember Saga: The Siege"), ("The Siege", "Ember, Vol. 3: The Siege")],
      .joined(.seriesInTitle))
    expect(record("The Siege", series: "Ember#1"), record("Ember: The Siege"), .joined(.seriesInTitle))
    expect(record("The Siege", series: "Tales of Ember#2"), record("Ember: The Siege"), .joined(.seriesInTitle))
    expect(
      titles: [("The Siege", "The Siege: Book Two of the Ember Cycle"), ("The Siege", "The Siege (Ember, Book 2)")],
      .joined(.sameTitle))
    expect(record("Ember", series: "Ember#1"), record("The Siege: Ember", series: "Ember#2"), .apart)
  }

  func testATitleIsNotTheBookWhoseSubtitleItIs() {
    for year in [nil, 1987] {
      expect(record("Ember", year: year), record("The Siege: Ember", year: year), .doubted(.titleAsSubtitle))
      expect(record("Ember", year: year), record("The Siege: Ember, Book 6", year: year), .apart)
    }
    expect(record("Ember", series: "Fire and Ash#1"), record("The Siege: Ember"), .doubted(.titleAsSubtitle))
    expect(record("The Siege", isbn: isbn), record("Ember: The Siege", isbn: isbn), .joined(.sameISBN))
  }

  func testBracketsThatDifferMakeDifferentBooks() {
    let remarks = [
      ("2018", "2019"), ("Japan", "Peru"), ("1. Cilt", "2. Cilt"), ("1. osa", "2. osa"), ("New Mexico", "Mexico"),
      ("UK", "Peru"), ("Japan, 2nd edition", "Peru, 2nd edition"), ("First Series", "Second Series"), ("Зима", "Лето"),
    ]
    expect(titles: remarks.map { ("Walks (\($0))", "Walks (\($1))") }, .apart)
    expect(titles: [("Walks [Japan]: A Guide", "Walks (Peru): A Guide")], .apart)
    expect(record("Walks (2018)", isbn: isbn), record("Walks (2019)", isbn: isbn), .doubted(.identifierOnly))
    XCTAssertEqual(clusters(["Walks (Japan)", "Walks", "Walks (Peru)", "Walks [Peru]"].map { record($0) }), [[2, 3]])
  }

  func testBracketsMayDifferInWhatNamesAnEdition() {
    let remarks = [
      ("Heron Classics", "Owl Library"), ("2nd Edition", "3. Auflage"), ("Japan", "Japan, Revised"),
      ("Japan", "Illustrated"),
      ("Japan Updated", "Japan (Paperback)"), ("A Novel", "Quill, Mara"), ("2. Cilt", "Vol. 2"),
      ("2 Volumes", "Deluxe"),
    ]
    expect(titles: remarks.map { ("Walks (\($0))", "Walks (\($1))") }, .joined(.sameTitle))
    expect(record("Walks (Heron)", publisher: "Heron Books"), record("Walks (Owl)"), .joined(.sameTitle))
  }

  func testRowsOfOneTitleWithNeighbouringISBNsMayBeVolumes() {
    var rows = ["9784000000017", "9784000000024", "9784000000031"].map { record("Ember", isbn: $0) }
    XCTAssertEqual(clusters(rows + [record("Ember"), record("Ember", isbn: isbn)]), [[3, 4]])
    expect(rows[0], rows[1], .doubted(.missingVolume))
    rows[0].edition.format = "hardcover"
    rows[1].edition.format = "paperback"
    expect(rows[0], rows[1], .joined(.sameTitle))
  }

  func testVolumesAreOneHoweverWritten() {
    let titles = [
      "Ember, Volume One", "Ember I", "Ember #1", "Ember, Vol. 01", "Ember (Book 1)", "Ember: Part the First",
      "Ember, v. 1", "Ember 1",
    ]
    expect(titles: titles.map { ("Ember, Vol. 1", $0) }, .joined(.sameTitle))
    expect(record("Ember, Vol. 2"), record("Ember", series: "Ember#2"), .joined(.sameTitle))
    expect(titles: [("Ember, Vol. 2: The Siege", "Ember 2: Under Siege Again")], .joined(.sameVolume))
  }

  func testDifferentVolumesStayApart() {
    let titles = [
      "Ember, Volume Two", "Ember II", "Ember #11", "Ember, Vols. 1-3", "Ember, Vol. 1.5", "Ember, Vol. 1, Part 2",
      "Ember, Book Twenty-One",
    ]
    expect(titles: titles.map { ("Ember, Vol. 1", $0) }, .apart)
    expect(titles: [("Harald IV, Part 1", "Harald V, Part 1"), ("Book One", "Book Two")], .apart)
    expect(record("Ember", series: "Ember#1"), record("Ember", series: "Ember#2"), .apart)
    expect(record("Ember, Vol. 3"), record("Ember", series: "Ember#2"), .apart)
    expect(titles: [("Ember", "Ember, Vol. 2")], .doubted(.missingVolume))
  }

  func testOneTitleWithTwoNumbersInASeriesIsDoubted() {
    expect(record("The Siege", series: "Ember#1"), record("The Siege", series: "Ember#2"), .doubted(.differentNumbers))
  }

  func testANumberCountsOnlyForWhatItFollows() {
    expect(record("The Siege (Book 2)"), record("The Siege", series: "Ember#2"), .joined(.sameTitle))
    expect(titles: [("Ana Roux and the Glass Tower (Book 2)", "Ana Roux and the Glass Tower")], .joined(.sameTitle))
    expect(record("The Siege, Part 1"), record("The Siege", series: "Ember#1"), .doubted(.missingVolume))
    expect(
      record("Ember, Book One", series: "Ember#1-12"), record("Ember, Vol. 1: The Siege"), .doubted(.possibleSequel))
    expect(
      titles: [("Ember, Vol. 1", "Ember: Dawn, Vol. 1"), ("Piano: Lesson Book 1", "Piano: Theory Book 1")],
      .doubted(.possibleSequel))
  }

  func testBoxSetsGuidesAndAdaptationsStayApart() {
    let titles = [
      "Ember: Boxed Set", "Ember Omnibus", "Ember: The Complete Trilogy", "Ember (SparkNotes Literature Guide)",
      "Ember: A Study Guide", "Summary of Ember", "Ember: The Graphic Novel", "Ember: A Screenplay", "Ember (Abridged)",
      "Ember: The Play",
    ]
    expect(titles: titles.map { ("Ember", $0) }, .apart)
    expect(record("Ember"), record("Ember", by: "SparkNotes;Mara Quill"), .apart)
    expect(record("Ember", series: "Ember#1"), record("Ember", series: "Ember#1-3"), .apart)
    expect(record("Ember: The Complete Trilogy"), record("Ember", series: "Ember#1-3"), .joined(.addedSubtitle))
  }

  func testOtherContentsAreDoubted() {
    let titles = [
      "Ember and Other Stories", "The Annotated Ember", "Ember: Authoritative Text, Contexts, Criticism",
      "Ember: Selections",
    ]
    expect(titles: titles.map { ("Ember", $0) }, .doubted(.differentContents))
  }

  func testNearTitlesAreDoubtedOrApart() {
    expect(titles: [("The Colour of Salt", "The Color of Salt")], .doubted(.nearSpelling))
    expect(titles: [("Salt Road", "Salt Road Revisited")], .doubted(.longerTitle))
    expect(titles: [("Ember", "Ember Rising"), ("Learning C", "Learning C#"), ("Plan B", "Plan C")], .apart)
    XCTAssertEqual(clusters([record("Learning C"), record("Learning C++")]), [])
  }

  func testSamePrintingResolvesSmallDoubtsOnly() {
    expect(record("Macroecology", year: 2001), record("Microecology", year: 2001), .doubted(.nearSpelling))
    expect(record("The Colour of Salt", year: 2001), record("The Color of Salt", year: 2001), .joined(.samePrinting))
    expect(
      record("The Colour of Salt", year: 2001, publisher: "Heron"),
      record("The Color of Salt", year: 2001, publisher: "Owl"), .doubted(.nearSpelling))
    expect(record("Ember", year: 2001), record("Ember, Vol. 1", year: 2001), .joined(.samePrinting))
    expect(record("Ember", year: 2001), record("Ember, Vol. 2", year: 2001), .doubted(.missingVolume))
  }

  func testTheSameYearDoesNotJoinTwoISBNsWithDifferentContents() {
    let story = record("Ember", year: 1915, isbn: isbn)
    expect(story, record("Ember and Other Stories", year: 1915), .joined(.samePrinting))
    expect(story, record("Ember and Other Stories", year: 1915, isbn: otherISBN), .doubted(.differentContents))
    expect(story, record("Ember, Part 1", year: 1915, isbn: otherISBN), .doubted(.missingVolume))
  }

  func testDifferentKnownLanguagesStayApart() {
    expect(record("Ember", language: "en"), record("Ember", language: "de"), .apart)
    expect(record("Ember", language: "en"), record("Ember"), .joined(.sameTitle))
  }
}
