import Books

/// Finds which record of a source each row of a new file is about, among the rows that are not just as they were.
///
/// Most rows have their record's key. But a key changes when the reader switches editions, fills in an ISBN, mends a
/// title or renumbers a sheet. Such a row is paired with the record that it is most like, as git finds a renamed file.
/// If two records are equally like it, or two rows like one record, nothing is paired.
///
/// A row is compared with only a few records, found through a cell that they share, so the work is linear.
package struct RowPairing {
  /// A record of the source.
  package struct Old {
    /// Every key that its rows have had, the latest last.
    package let keys: [String]
    /// The digests of all its stored rows.
    package let digests: [Int]
    package let profile: RowProfile
    package let isListed: Bool

    package init(keys: [String], digests: [Int], profile: RowProfile, isListed: Bool) {
      self.keys = keys
      self.digests = digests
      self.profile = profile
      self.isListed = isListed
    }
  }

  /// A row of the file.
  package struct New {
    package let key: String
    /// The key stands for one book for good, as a service's id does. A sheet may be renumbered.
    package let isKeyLasting: Bool
    package let digest: Int
    package let profile: RowProfile

    package init(key: String, isKeyLasting: Bool, digest: Int, profile: RowProfile) {
      self.key = key
      self.isKeyLasting = isKeyLasting
      self.digest = digest
      self.profile = profile
    }
  }

  package struct Pair {
    package enum Basis { case key, titleAndAuthor, otherCells }

    /// These count into the old and the new rows.
    package let old: Int
    package let new: Int
    package let basis: Basis
  }

  /// What can be relied on in this kind of file.
  package struct Trust {
    /// The file is plainly the same list, so an id that has stayed speaks for a pair.
    package var hasSameIDs: Bool = false
    /// A row may be paired with a record that has another key.
    package var pairsAcrossKeys: Bool = false

    package init() {}
  }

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

  /// A clue that more records share tells too little, and is not followed.
  private static let mostCandidates: Int = 24

  package private(set) var pairs: [Pair] = []
  private let old: [Old]
  private let new: [New]
  private var isOldPaired: [Bool]
  private var isNewPaired: [Bool]

  /// `hasUnchangedRows` says that the file also has rows that are just as they were.
  package init(old: [Old], new: [New], hasUnchangedRows: Bool, trust: Trust) {
    self.old = old
    self.new = new
    isOldPaired = Array(repeating: false, count: old.count)
    isNewPaired = Array(repeating: false, count: new.count)

    pairByKey(clue: { .keyAndDigest($0.key, $0.digest) }, clues: Self.keysAndDigests) { _, _ in true }
    pairByKey(clue: { .keyAndTitle($0.key, $0.profile.title) }, clues: Self.keysAndTitle, where: Self.isPlainly)
    pairByKey { $1.isKeyLasting && Self.isPlainly($0, $1) }
    pairByKey { $1.isKeyLasting && Self.mayBeCorrected($0, $1) }
    if trust.pairsAcrossKeys { pairByName() }
    pairByKey(where: Self.isPlainly)

    let hasKnownBook = hasUnchangedRows || !pairs.isEmpty || (old.count == 1 && new.count == 1)
    pairByOtherCells(acrossKeys: trust.pairsAcrossKeys, heedingKeys: trust.hasSameIDs && hasKnownBook && !isRenumbered)
  }

  // MARK: Rows with a known key

  private mutating func pairByKey(where isMatch: (RowProfile, New) -> Bool) {
    pairByKey(clue: { .key($0.key) }, clues: { $0.keys.map(Clue.key) }, where: isMatch)
  }

  /// Each row takes the first free record under its clue that passes the test.
  private mutating func pairByKey(
    clue: (New) -> Clue, clues: (Old) -> [Clue], where isMatch: (RowProfile, New) -> Bool
  ) {
    var records: [Clue: [Int]] = [:]
    // The end of each array is tried first, so records that are listed go there.
    for index in freeOld.reversed().sorted(by: { !old[$0].isListed && old[$1].isListed }) {
      for found in clues(old[index]) { records[found, default: []].append(index) }
    }
    for index in freeNew {
      let wanted = clue(new[index])
      while let last = records[wanted]?.last, isOldPaired[last] { records[wanted]?.removeLast() }
      let match = records[wanted]?.suffix(Self.mostCandidates).last {
        !isOldPaired[$0] && isMatch(old[$0].profile, new[index])
      }
      if let match { add(Pair(old: match, new: index, basis: .key)) }
    }
  }

  private static func keysAndDigests(of record: Old) -> [Clue] {
    record.keys.suffix(mostCandidates).flatMap { key in record.digests.map { .keyAndDigest(key, $0) } }
  }

  private static func keysAndTitle(of record: Old) -> [Clue] {
    record.keys.map { .keyAndTitle($0, record.profile.title) }
  }

  private static func isPlainly(_ old: RowProfile, _ new: New) -> Bool { new.profile.name.isPlainly(old.name) }

  private static func mayBeCorrected(_ old: RowProfile, _ new: New) -> Bool {
    !new.profile.name.isAnotherBook(than: old.name) || RowLikeness(from: old, to: new.profile).added == .same
  }

  /// Whether some book has moved to an id that was another book's.
  private var isRenumbered: Bool {
    let keys = Set(old.compactMap(\.keys.last))
    return pairs.contains { $0.basis == .titleAndAuthor && keys.contains(new[$0.new].key) }
  }

  // MARK: Rows with a new key

  /// A book that left long ago may come back this way.
  private mutating func pairByName() {
    func clues(_ profile: RowProfile) -> [Clue] {
      guard !profile.title.isEmpty else { return [] }
      return [.titleAndAuthor(profile.title, profile.surname)]
        + Self.days(of: profile).map { .titleAndDay(profile.title, $0) }
    }
    let best = bestPairs(among: freeOld, oldClues: { clues($0.profile) }, newClues: { clues($0.profile) }) { old, new in
      guard old.profile.surname == new.profile.surname else { return nil }
      return RowLikeness(from: old.profile, to: new.profile)
    }
    for (old, new) in best { add(Pair(old: old, new: new, basis: .titleAndAuthor)) }
  }

  private mutating func pairByOtherCells(acrossKeys: Bool, heedingKeys: Bool) {
    func clues(_ profile: RowProfile, key: String?) -> [Clue] {
      let own = key.map { [Clue.key($0)] } ?? []
      return acrossKeys ? own + Self.clues(in: profile) : own
    }
    let best = bestPairs(
      among: freeOld.filter { old[$0].isListed }, oldClues: { clues($0.profile, key: $0.keys.last) },
      newClues: { clues($0.profile, key: $0.key) }
    ) { old, new in
      RowLikeness(from: old.profile, to: new.profile, shareKey: heedingKeys && old.keys.last == new.key)
    }
    for (old, new) in best { add(Pair(old: old, new: new, basis: .otherCells)) }
  }

  private static func clues(in profile: RowProfile) -> [Clue] {
    var clues: [Clue] = []
    if !profile.title.isEmpty { clues.append(.title(profile.title)) }
    if !profile.surname.isEmpty { clues.append(.author(profile.surname)) }
    if let isbn = profile.isbn { clues.append(.isbn(isbn)) }
    if let review = profile.review { clues.append(.review(review)) }
    return clues + days(of: profile).map { .authorAndDay(profile.surname, $0) }
  }

  private static func days(of profile: RowProfile) -> [PartialDate] {
    [profile.added, profile.finishes.last].compactMap { $0 }
  }

  /// The pairs in which each side is more like the other than like any third.
  private func bestPairs(
    among records: [Int], oldClues: (Old) -> [Clue], newClues: (New) -> [Clue], likeness: (Old, New) -> RowLikeness?
  ) -> [(old: Int, new: Int)] {
    let rows = freeNew
    guard !records.isEmpty, !rows.isEmpty else { return [] }
    var recordsByClue: [Clue: [Int]] = [:]
    for index in records {
      for clue in oldClues(old[index]) { recordsByClue[clue, default: []].append(index) }
    }
    var bestOfOld = [BestMatch](repeating: BestMatch(), count: old.count)
    var bestOfNew = [BestMatch](repeating: BestMatch(), count: new.count)
    for row in rows {
      let groups = newClues(new[row]).compactMap { recordsByClue[$0] }.filter { $0.count <= Self.mostCandidates }
      for record in Set(groups.joined()) {
        guard let found = likeness(old[record], new[row]), found.isSameBook else { continue }
        let points = 2 * found.points + (old[record].isListed ? 1 : 0)
        bestOfOld[record].consider(row, points: points)
        bestOfNew[row].consider(record, points: points)
      }
    }
    return rows.compactMap { row in
      guard let record = bestOfNew[row].index, bestOfOld[record].index == row else { return nil }
      return (record, row)
    }
  }

  private var freeOld: [Int] { old.indices.filter { !isOldPaired[$0] } }
  private var freeNew: [Int] { new.indices.filter { !isNewPaired[$0] } }

  private mutating func add(_ pair: Pair) {
    isOldPaired[pair.old] = true
    isNewPaired[pair.new] = true
    pairs.append(pair)
  }
}

private struct BestMatch {
  /// Nil while there is none, or two have the most points.
  private(set) var index: Int?
  private var points: Int = -1

  mutating func consider(_ candidate: Int, points: Int) {
    if points > self.points {
      index = candidate
      self.points = points
    } else if points == self.points {
      index = nil
    }
  }
}
