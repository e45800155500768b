import Books

/// Looks among the columns that feed no field for the authors, statuses and dates that a list would otherwise lack.
///
/// A column is read if its cells leave no doubt, or if they agree with a word in its heading. So names under
/// "author_details" are the authors, and "read" and "to-read" under any heading are statuses. Names under "Kirjailija"
/// may be anyone's, so the reader is asked. Names under "Lent to" are left alone.
struct UnreadColumns {
  /// A column that feeds no field.
  private struct Candidate {
    let column: ListColumn
    let texts: [String]
    let kind: CellKind
    let words: Set<String>

    /// Its texts if they are dates. Among remarks such as "not yet", a third must be whole days, and only those count.
    var dates: [String] {
      if kind == .dates { return texts }
      guard kind == .text else { return [] }
      let days = texts.filter { !$0.isDigits && ColumnDates([$0]).haveDays }
      return 3 * days.count >= texts.count ? days : []
    }
  }

  private let sample: ColumnSample
  private let candidates: [Candidate]

  init(_ sample: ColumnSample) {
    self.sample = sample

    // "Name" beside "Title" is not needed for the titles.
    let titles = sample.columns(meaning: [.title, .fallbackTitle]).min { left, right in
      (left.meaning, left.heading.headingKey) < (right.meaning, right.heading.headingKey)
    }
    let unread = sample.columns(meaning: [.unknown, .fallbackTitle]).filter { column in
      column !== titles && !column.isMapped && !column.hasNewMeaning
    }
    candidates = unread.map { column in
      let texts = sample.texts(in: column)
      return Candidate(column: column, texts: texts, kind: CellKind(of: texts), words: Set(column.heading.headingWords))
    }
  }

  /// Gives the columns their meanings, and the list its doubts. Returns a note on each column that is read.
  func read() -> [String] {
    findAuthors()
    findStatuses()
    findDates()
    findLengths()

    return candidates.map(\.column).filter(\.hasNewMeaning).map { column in
      "\(column.heading) is read by what its cells hold; \(column.option(toReadAs: "extra")) keeps it as an extra"
    }
  }

  private func hasValues(in columns: [ListColumn]) -> Bool {
    columns.contains { !sample.cells(in: $0).isEmpty }
  }

  private func doubt(_ field: Field, noun: String, in column: ListColumn, mapTo name: String) {
    let message =
      "no book has \(noun), but \(column.heading.quotedForMessage) seems to hold that; "
      + "\(column.option(toReadAs: name)) reads it, and \(column.option(toReadAs: "extra")) leaves it"
    sample.list.doubts.append(EntryList.Doubt(field: field, message: message))
  }

  // MARK: Authors

  private func findAuthors() {
    let headed = candidates.filter(isHeadedAsAuthors)
    let hasAuthors = hasValues(in: sample.list.columns.filter(\.meaning.namesAuthor))

    // "Author 2" goes with "Author" or "Author 1".
    let numbered = headed.filter { $0.column.heading.contains(where: \.isNumber) }
    for candidate in numbered {
      candidate.column.meaning = hasAuthors ? .listedContributors : .authors
    }
    guard !hasAuthors, numbered.isEmpty else { return }

    if let fullest = headed.max(by: { $0.texts.count < $1.texts.count }) {
      fullest.column.meaning = .authors
    } else if let candidate = candidates.first(where: mayHoldAuthors) {
      doubt(.contributors, noun: "an author", in: candidate.column, mapTo: "author")
    }
  }

  private func isHeadedAsAuthors(_ candidate: Candidate) -> Bool {
    let key = candidate.column.heading.headingKey
    guard Self.wordsForAuthors.contains(where: key.includes) else { return false }
    guard candidate.kind.isText, candidate.words.isDisjoint(with: Self.aspectsOfAuthors) else { return false }

    // A name in Chinese or Korean is one word, and some people type no capitals.
    return candidate.texts.has(share: 0.5) { text in
      let isPlain = !text.contains(where: \.isNumber) && !text.has(":")
      return isPlain && text.utf8.count < 100 && (text.has(" ") || !text.contains(where: \.isCased))
    }
  }

  private func mayHoldAuthors(_ candidate: Candidate) -> Bool {
    let isMostlyFilled = 4 * candidate.texts.count >= 3 * sample.rows.count
    guard candidate.kind == .names, isMostlyFilled else { return false }
    return candidate.words.isDisjoint(with: Self.wordsOfOtherNames)
  }

  // MARK: Statuses

  private func findStatuses() {
    let hasStatuses = sample.columns(meaning: [.status, .isRead, .shelves, .statusTick]).contains { column in
      sample.texts(in: column).contains { Shelf($0).status != nil || $0.flag != nil }
    }
    guard !hasStatuses else { return }

    if let candidate = candidates.first(where: holdsStatuses) {
      candidate.column.meaning = .status
    } else if let candidate = candidates.first(where: holdsTicksForRead) {
      candidate.column.meaning = .isRead
    }
  }

  /// A series can be "Complete" too.
  private func holdsStatuses(_ candidate: Candidate) -> Bool {
    candidate.kind == .statuses && candidate.words.isDisjoint(with: Self.wordsOfOtherStatuses)
  }

  /// "Have I read it yet?" asks whether the book was read, and "Would read again" does not.
  private func holdsTicksForRead(_ candidate: Candidate) -> Bool {
    guard candidate.kind == .yesOrNo, !candidate.words.isDisjoint(with: Self.wordsForDone) else { return false }
    return candidate.words.subtracting(Self.wordsForDone).isSubset(of: Self.wordsOfQuestions)
  }

  // MARK: Lengths

  /// Under "Length", a list of audiobooks has times such as "19h 3m". Its printed books may have pages there.
  private func findLengths() {
    for candidate in candidates where candidate.words == ["length"] {
      let hasTimes = candidate.texts.contains { LooseLength.minutes(in: $0) != nil }
      if hasTimes {
        candidate.column.meaning = .length
      }
    }
  }

  // MARK: Dates

  private func findDates() {
    var dated = candidates.filter(mayHoldDatesOfReading)

    if let index = dated.firstIndex(where: { !$0.words.isDisjoint(with: Self.wordsForGivingUp) }) {
      dated.remove(at: index).column.meaning = .abandoned
    }

    let hasStarts = hasValues(in: sample.columns(meaning: [.started, .mayBeStarted]))
    let starts = dated.first { HeadingWords($0.column.heading).mentionsStart }
    if !hasStarts {
      starts?.column.meaning = .mayBeStarted
    }

    let finishColumns = sample.columns(meaning: [.finished, .mayBeFinished, .readings, .isRead, .date, .month])
    let hasFinishes = finishColumns.contains { column in
      column.meaning == .month || [.dates, .datesWithoutYears].contains(CellKind(of: sample.texts(in: column)))
    }
    guard !hasFinishes else { return }

    let others = dated.filter { !HeadingWords($0.column.heading).mentionsStart }
    if let candidate = others.first(where: isHeadedAsFinish) {
      candidate.column.meaning = .mayBeFinished
    } else if let candidate = others.first(where: mayHoldFinishes) {
      doubt(.readings, noun: "a date read", in: candidate.column, mapTo: "date read")
    }
  }

  private func mayHoldDatesOfReading(_ candidate: Candidate) -> Bool {
    guard !sample.isNamedAsWishList, candidate.words.isDisjoint(with: Self.wordsOfOtherDates) else { return false }
    if candidate.kind == .datesWithoutYears { return true }
    return ColumnDates(candidate.dates).areRecent
  }

  private func isHeadedAsFinish(_ candidate: Candidate) -> Bool {
    let words = HeadingWords(candidate.column.heading)
    return words.mentionsFinish || words.mentionsReading
  }

  /// Under a heading that says nothing, dates may be those of reading in any list but an inventory.
  private func mayHoldFinishes(_ candidate: Candidate) -> Bool {
    let isInventory = sample.stated.has(.publisher) || sample.hasPrices
    guard sample.isAboutReading || !isInventory else { return false }
    if candidate.kind == .datesWithoutYears { return true }

    let dates = ColumnDates(candidate.dates)
    return dates.mayBeOfReading(besidePublisher: isInventory) && (dates.haveMonths || sample.isAboutReading)
  }

  // MARK: Words, all folded

  /// Parts of heading keys.
  private static let wordsForAuthors: [StaticString] = [
    "author", "autor", "auteur", "writer", "written", "wrote", "schrijver", "verfasser", "forfatt", "автор", "作者",
    "著者", "作家", "저자", "작가", "지은이",
  ]

  private static let aspectsOfAuthors: Set<String> = wordSet(
    """
    id ids key slug url link page site image photo count number new gender sex race ethnicity nationality country origin
    birthplace location region identity bio biography about description note notes role age born birth status language
    review post comment cover original intro info works books
    """)

  private static let wordsOfOtherNames: Set<String> = aspectsOfAuthors.union(
    wordSet(
      """
      lent loaned loan borrowed borrower owner owned recommended recommender recommendation suggested picked chosen
      chooser selected host hosted gift given from source member reader reviewer reviewed student user username added
      created edited narrated read translated translation illustrated artist character protagonist place setting shelf
      room where title series collection genre category theme award imprint house editor director by
      """))

  private static let wordsOfOtherStatuses: Set<String> = wordSet(
    "series publication publishing manga review post summary notes translation order payment")

  private static let wordsForDone: Set<String> = wordSet("read finished finish completed complete done gelesen")
  private static let wordsOfQuestions: Set<String> = wordSet(
    "is has have had did was been i you it this the book yet already reading y n yes no or flag status")

  private static let wordsForGivingUp: Set<String> = wordSet("abandon abandoned abandonment dnf dropped quit aborted")

  private static let wordsOfOtherDates: Set<String> = wordSet(
    """
    add added create created creation entered update updated modified edited changed synced accessed opened seen checked
    bought buy purchase purchased acquired acquisition ordered received gifted sold lent loan loaned borrowed due return
    returned expires expiry expiration publish published publication pub release released copyright printed edition original written born
    birth died death award won goal target deadline plan planned scheduled by id isbn asin code
    """)
}
