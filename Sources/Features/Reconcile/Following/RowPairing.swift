import Books

/// Finds which record of a source each changed or new row of a file is about.
///
/// Most rows have their record's key. But a key changes when the reader switches editions, fills in an ISBN, mends a
/// title or renumbers a sheet. Such a row is paired with the record that it is most like, as git finds a renamed file.
/// If record 11, *The Golden Compass*, has no row, and row 12, *Northern Lights*, has no record, the two are paired
/// when their author and date added agree. If two records are equally like a row, or two rows equally like a record,
/// nothing is paired.
///
/// `init` lists the rules in order. Each rule finds the few records that share a `Clue` with a row, so the work is
/// linear. A rule that goes by the key takes the first record that fits, and the others take the one that fits best.
package struct RowPairing {
  /// A cell, or a few together, under which records are looked up.
  private enum Clue: Hashable {
    case key(String)
    case keyAndDigest(String, Int)
    case keyAndTitle(String, String)
    case title(String)
    case author(String)
    case titleAndAuthor(String, String)
    case titleAndDay(String, PartialDate)
    case authorAndDay(String, PartialDate)
    case isbn(ISBN)
    case review(UInt64)
  }

  /// A row is compared with at most this many records for one clue.
  private static let mostCandidates: Int = 24

  package private(set) var pairs: [Pair] = []
  private let old: [KnownRecord]
  private let new: [FileRow]
  private var isOldPaired: [Bool]
  private var isNewPaired: [Bool]

  /// `hasUnchangedRows` says that the file also has unchanged rows, which are not among `new`.
  package init(old: [KnownRecord], new: [FileRow], hasUnchangedRows: Bool, trust: Trust) {
    self.old = old
    self.new = new
    isOldPaired = Array(repeating: false, count: old.count)
    isNewPaired = Array(repeating: false, count: new.count)

    // The surest evidence comes first. Each rule sees only what the rules before it have left unpaired.
    pairByKeyAndDigest()
    pairByKeyAndTitle()
    pairByLastingKeyAndNames()
    pairByLastingKeyAfterCorrection()
    if trust.pairsAcrossKeys {
      pairByTitleAndAuthor()
    }
    pairByAnyKeyAndNames()

    let countsSharedKey = trust.hasSameIDs && isSameNumbering(hasUnchangedRows: hasUnchangedRows)
    pairByOtherCells(acrossKeys: trust.pairsAcrossKeys, countingSharedKey: countsSharedKey)
  }

  private var unpairedRecords: [Int] { old.indices.filter { !isOldPaired[$0] } }
  private var unpairedRows: [Int] { new.indices.filter { !isNewPaired[$0] } }

  private mutating func add(_ pair: Pair) {
    isOldPaired[pair.old] = true
    isNewPaired[pair.new] = true
    pairs.append(pair)
  }

  // MARK: Rows with a known key

  /// Pairs each row that is just as its record once was.
  private mutating func pairByKeyAndDigest() {
    func clues(of record: KnownRecord) -> [Clue] {
      record.keys.suffix(Self.mostCandidates).flatMap { key in
        record.digests.map { digest in Clue.keyAndDigest(key, digest) }
      }
    }
    pairWithFirstMatch(recordClues: clues, rowClue: { .keyAndDigest($0.key, $0.digest) }, where: { _, _ in true })
  }

  /// Pairs each row that has the key and the very title of a record.
  private mutating func pairByKeyAndTitle() {
    func clues(of record: KnownRecord) -> [Clue] {
      record.keys.map { Clue.keyAndTitle($0, record.profile.title) }
    }
    pairWithFirstMatch(recordClues: clues, rowClue: { .keyAndTitle($0.key, $0.profile.title) }, where: Self.namesAgree)
  }

  /// Catches a small change under a lasting key, as from "Emma" to "Emma: A Novel".
  private mutating func pairByLastingKeyAndNames() {
    pairByKey { record, row in row.isKeyLasting && Self.namesAgree(record, row) }
  }

  /// Catches a new title or a new author under a lasting key, as when a service corrects a book's page.
  private mutating func pairByLastingKeyAfterCorrection() {
    pairByKey { record, row in row.isKeyLasting && Self.mayBeCorrected(record, row) }
  }

  /// Catches a small change under a key that may not last, such as a sheet's row number.
  ///
  /// It runs after `pairByTitleAndAuthor`, so that the books of a renumbered sheet have found their own records first.
  private mutating func pairByAnyKeyAndNames() {
    pairByKey(where: Self.namesAgree)
  }

  /// Pairs each row with a record that has had its key, and passes the test.
  private mutating func pairByKey(where isMatch: (RowProfile, FileRow) -> Bool) {
    pairWithFirstMatch(recordClues: { $0.keys.map(Clue.key) }, rowClue: { .key($0.key) }, where: isMatch)
  }

  /// Gives each row the first unpaired record that has its clue and passes the test. Listed records are tried first.
  private mutating func pairWithFirstMatch(
    recordClues: (KnownRecord) -> [Clue], rowClue: (FileRow) -> Clue, where isMatch: (RowProfile, FileRow) -> Bool
  ) {
    // Each array is tried from its end, so that paired records can be dropped from it cheaply.
    let listedLast = unpairedRecords.reversed().sorted { !old[$0].isListed && old[$1].isListed }
    var recordsByClue = lookupTable(of: listedLast, by: recordClues)

    for row in unpairedRows {
      let clue = rowClue(new[row])
      while let last = recordsByClue[clue]?.last, isOldPaired[last] {
        recordsByClue[clue]?.removeLast()
      }

      let match = recordsByClue[clue]?.suffix(Self.mostCandidates).last { record in
        !isOldPaired[record] && isMatch(old[record].profile, new[row])
      }
      if let match {
        add(Pair(old: match, new: row, basis: .key))
      }
    }
  }

  /// The records that have each clue, in the order given.
  private func lookupTable(of records: [Int], by clues: (KnownRecord) -> [Clue]) -> [Clue: [Int]] {
    var recordsByClue: [Clue: [Int]] = [:]
    for record in records {
      for clue in clues(old[record]) {
        recordsByClue[clue, default: []].append(record)
      }
    }
    return recordsByClue
  }

  /// Whether neither the title nor the author suggests another book.
  private static func namesAgree(_ record: RowProfile, _ row: FileRow) -> Bool {
    row.profile.name.isClearlySameBook(record.name)
  }

  /// Whether the row keeps the title, the author or the date added, as it would after a correction.
  private static func mayBeCorrected(_ record: RowProfile, _ row: FileRow) -> Bool {
    let keepsTitleOrAuthor = !row.profile.name.isAnotherBook(than: record.name)
    return keepsTitleOrAuthor || RowLikeness(from: record, to: row.profile).added == .same
  }

  /// Whether the pairs so far show that this is the same list with the same numbering, so that a shared id is evidence.
  private func isSameNumbering(hasUnchangedRows: Bool) -> Bool {
    let isOneBookList = old.count == 1 && new.count == 1
    let hasKnownBook = hasUnchangedRows || !pairs.isEmpty || isOneBookList
    return hasKnownBook && !isRenumbered
  }

  /// Whether some book has moved to an id that was another book's.
  private var isRenumbered: Bool {
    let oldKeys = Set(old.compactMap(\.keys.last))
    return pairs.contains { $0.basis == .titleAndAuthor && oldKeys.contains(new[$0.new].key) }
  }

  // MARK: Rows with a new key

  /// Pairs rows and records that have one title and one author's surname. A book that left may come back this way.
  private mutating func pairByTitleAndAuthor() {
    func clues(in profile: RowProfile) -> [Clue] {
      guard !profile.title.isEmpty else { return [] }
      let withDays = Self.days(of: profile).map { Clue.titleAndDay(profile.title, $0) }
      return [.titleAndAuthor(profile.title, profile.surname)] + withDays
    }

    pairWithBestMatch(
      among: unpairedRecords,
      basis: .titleAndAuthor,
      recordClues: { clues(in: $0.profile) },
      rowClues: { clues(in: $0.profile) },
      likeness: { record, row in
        guard record.profile.surname == row.profile.surname else { return nil }
        return RowLikeness(from: record.profile, to: row.profile)
      })
  }

  /// Pairs rows with listed records whose title or author differs, if `RowLikeness` still takes them for one book.
  private mutating func pairByOtherCells(acrossKeys: Bool, countingSharedKey: Bool) {
    func clues(in profile: RowProfile, key: String?) -> [Clue] {
      var clues: [Clue] = []
      if let key {
        clues.append(.key(key))
      }
      if acrossKeys {
        clues += Self.cluesBesidesKey(in: profile)
      }
      return clues
    }

    pairWithBestMatch(
      among: unpairedRecords.filter { old[$0].isListed },
      basis: .otherCells,
      recordClues: { clues(in: $0.profile, key: $0.keys.last) },
      rowClues: { clues(in: $0.profile, key: $0.key) },
      likeness: { record, row in
        let haveSameKey = countingSharedKey && record.keys.last == row.key
        return RowLikeness(from: record.profile, to: row.profile, haveSameKey: haveSameKey)
      })
  }

  private static func cluesBesidesKey(in profile: RowProfile) -> [Clue] {
    var clues: [Clue] = []
    if !profile.title.isEmpty {
      clues.append(.title(profile.title))
    }
    if !profile.surname.isEmpty {
      clues.append(.author(profile.surname))
    }
    if let isbn = profile.isbn {
      clues.append(.isbn(isbn))
    }
    if let review = profile.review {
      clues.append(.review(review))
    }
    for day in days(of: profile) {
      clues.append(.authorAndDay(profile.surname, day))
    }
    return clues
  }

  /// The date added and the last date read.
  private static func days(of profile: RowProfile) -> [PartialDate] {
    [profile.added, profile.finishes.last].compactMap { $0 }
  }

  /// Pairs each row and record that share a clue, and are more like one another than either is like any third.
  private mutating func pairWithBestMatch(
    among records: [Int], basis: Pair.Basis, recordClues: (KnownRecord) -> [Clue], rowClues: (FileRow) -> [Clue],
    likeness: (KnownRecord, FileRow) -> RowLikeness?
  ) {
    let rows = unpairedRows
    guard !records.isEmpty, !rows.isEmpty else { return }

    let recordsByClue = lookupTable(of: records, by: recordClues)
    var bestRowOfRecord = [BestMatch](repeating: BestMatch(), count: old.count)
    var bestRecordOfRow = [BestMatch](repeating: BestMatch(), count: new.count)
    for row in rows {
      // A clue that many records share says too little, and is not followed.
      let groups = rowClues(new[row]).compactMap { recordsByClue[$0] }
      let smallGroups = groups.filter { $0.count <= Self.mostCandidates }

      for record in Set(smallGroups.joined()) {
        guard let found = likeness(old[record], new[row]), found.isSameBook else { continue }
        // Being listed only breaks a tie.
        let tieBreak = old[record].isListed ? 1 : 0
        let points = 2 * found.points + tieBreak
        bestRowOfRecord[record].consider(row, points: points)
        bestRecordOfRow[row].consider(record, points: points)
      }
    }

    for row in rows {
      guard let record = bestRecordOfRow[row].index, bestRowOfRecord[record].index == row else { continue }
      add(Pair(old: record, new: row, basis: basis))
    }
  }
}
