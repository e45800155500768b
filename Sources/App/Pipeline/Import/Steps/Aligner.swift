import Books
import Catalog
import Reconcile

/// The third step: compares a snapshot with a source, which gives an `Alignment`. It changes nothing.
///
/// Nearly all rows are byte for byte what the source has, and are not even decoded. `RowPairing` pairs the rest. For
/// example, if a reader has rated one of 900 books and added another, 899 rows are `unchanged`, one is `changed` and
/// one is `new`.
struct Aligner {
  private let context: ImportContext

  init(_ context: ImportContext) {
    self.context = context
  }

  /// `isReadAgain` says that the snapshot is not the one for which the source was chosen.
  func align(_ snapshot: Snapshot, with choice: SourceChoice, isReadAgain: Bool = false) throws -> Alignment {
    if let alignment = choice.alignment, !isReadAgain { return alignment }

    let known = try knownRows(of: choice.source, for: snapshot)
    var alignment = try align(snapshot, with: known, of: choice)
    if try isLastRowCutOff(in: alignment) {
      alignment = try align(snapshot.withoutCutRow, with: known, of: choice)
    }
    alignment.sourceWithUsualName = choice.sourceWithUsualName
    return alignment
  }

  /// The records of the source that the snapshot has to be compared with.
  private func knownRows(of source: Source, for snapshot: Snapshot) throws -> [KnownRow] {
    guard snapshot.headStart == nil else { return [] }
    let reader = FactReader(context.catalog, histories: [source.name: source.history])

    // A source of searches or of EPUBs may be huge beside one file, and only equal keys matter in it.
    let holdsOnlySomeBooks = snapshot.kind.coverage == .someBooks && !snapshot.kind.isOwnExport
    guard holdsOnlySomeBooks, context.job.missingBooks != .prune else {
      return try reader.knownRows(ofSource: source.name) { _ in true }
    }
    let keys = Set(snapshot.rows.map(\.key))
    return try reader.knownRows(ofSource: source.name) { key in
      keys.contains(key) || keys.contains(KeyRecipe.shared(byID: key))
    }
  }

  private func align(_ snapshot: Snapshot, with known: [KnownRow], of choice: SourceChoice) throws -> Alignment {
    let rows = try SameKeyRows.groups(of: snapshot.rows).map { Alignment.Row(group: $0, match: .new) }
    var alignment = Alignment(snapshot: snapshot, source: choice.source, known: known, rows: rows)
    guard !known.isEmpty else { return alignment }

    let freeRecords = matchUnchangedRows(in: &alignment)
    try matchChangedRows(in: &alignment, with: freeRecords, isInPlace: choice.isInPlace)
    return alignment
  }

  /// Matches the rows that have the key and the bytes of a listed record's last row. Returns the other records.
  private func matchUnchangedRows(in alignment: inout Alignment) -> [Int] {
    func fingerprint(key: String, digest: Int) -> Int { key.hashValue ^ digest }

    // The loop runs backwards so that the first of several equal records is the one that is kept.
    let known = alignment.known
    var recordsByFingerprint = [Int: Int](minimumCapacity: known.count)
    for index in known.indices.reversed() where known[index].isListed {
      recordsByFingerprint[fingerprint(key: known[index].currentKey, digest: known[index].digest)] = index
    }

    var isMatched = [Bool](repeating: false, count: known.count)
    for place in alignment.rows.indices {
      let key = alignment.rows[place].group.row.key
      let digest = alignment.rows[place].group.row.digest
      guard let index = recordsByFingerprint[fingerprint(key: key, digest: digest)], !isMatched[index] else { continue }
      isMatched[index] = true
      alignment.rows[place].match = .unchanged(index)
    }
    return known.indices.filter { !isMatched[$0] }
  }

  /// Pairs the rows that have no match yet with `freeRecords`, and notes the listed records that are left as missing.
  private func matchChangedRows(in alignment: inout Alignment, with freeRecords: [Int], isInPlace: Bool) throws {
    let known = alignment.known
    let kind = alignment.snapshot.kind
    let freeRows = alignment.rows.indices.filter { alignment.rows[$0].match.known == nil }
    // A record that has left its source matters only if some row could bring it back.
    var records = freeRecords
    if freeRows.isEmpty {
      records.removeAll { !known[$0].isListed }
    }

    // `old` runs parallel to `records`, and `new` to `freeRows`. A pair's numbers are indexes into them.
    let reader = FactReader(context.catalog)
    let old = try records.map { RowPairing.Old(known[$0], lastRow: try reader.lastRow(of: known[$0])) }
    let new = try freeRows.map { try RowPairing.New(alignment.rows[$0].group.row, kind: kind) }

    var trust = RowPairing.Trust()
    trust.hasSameIDs = isInPlace
    trust.pairsAcrossKeys = alignment.snapshot.mayBeWhole
    let hasUnchangedRows = freeRows.count < alignment.rows.count
    let pairs = RowPairing(old: old, new: new, hasUnchangedRows: hasUnchangedRows, trust: trust).pairs
    for pair in pairs {
      let change = Alignment.Change(old: old[pair.old].profile, new: new[pair.new].profile)
      alignment.rows[freeRows[pair.new]].match = .changed(records[pair.old], change)
    }
    alignment.measureOverlap()

    // A pair that rests on the old row's absence is sound only if that row has really left. Other pairs are undone.
    var isPaired = [Bool](repeating: false, count: old.count)
    for pair in pairs {
      let hasLeft = Self.hasLeft(known[records[pair.old]], overlap: alignment.overlap)
      if hasLeft || Self.isSure(pair, from: old[pair.old].profile, to: new[pair.new].profile) {
        isPaired[pair.old] = true
      } else {
        alignment.rows[freeRows[pair.new]].match = .new
      }
    }
    let hasUndonePairs = pairs.contains { !isPaired[$0.old] }
    if hasUndonePairs {
      alignment.measureOverlap()
    }

    for index in old.indices where !isPaired[index] && old[index].isListed {
      alignment.missing.append(Alignment.Missing(index: records[index], profile: old[index].profile))
    }
  }

  /// Whether the record left earlier, or is in a list that the file continues and holds at least half of.
  private static func hasLeft(_ record: KnownRow, overlap: ListOverlap) -> Bool {
    guard record.isListed else { return true }
    return !overlap.lacksOverHalf && record.lists.contains(where: overlap.continued.contains)
  }

  /// Whether the two rows are one book even if the file is only a part of the list.
  private static func isSure(_ pair: RowPairing.Pair, from old: RowProfile, to new: RowProfile) -> Bool {
    switch pair.basis {
    case .key: true
    case .titleAndAuthor: !RowLikeness(from: old, to: new).hasOtherDates
    case .otherCells: false
    }
  }

  /// Whether the last row is only the start of its record's row, or of the row of a record that the file seems to lack.
  private func isLastRowCutOff(in alignment: Alignment) throws -> Bool {
    guard let cutRow = alignment.snapshot.cutRow, let key = alignment.snapshot.rows.last?.key else { return false }

    let lastRow = alignment.rows.last { $0.group.row.key == key }
    let ownRecord = lastRow?.match.known
    let candidates = if let ownRecord { [ownRecord] } else { alignment.missing.map(\.index) }

    let reader = FactReader(context.catalog, histories: [alignment.source.name: alignment.source.history])
    for index in candidates where alignment.known[index].isListed {
      let state = try RecordState(reader.stored(alignment.known[index].id))
      if cutRow.isStart(of: state.record, hasSameKey: index == ownRecord) { return true }
    }
    return false
  }
}

extension RowPairing.Old {
  fileprivate init(_ known: KnownRow, lastRow: Record) {
    var keys = [known.ownKey]
    // An id may happen to end like the key of a book that shares its id with another, so both forms count.
    keys.appendMissing([KeyRecipe.shared(byID: known.ownKey)])
    self.init(
      keys: keys + known.laterKeys, digests: known.digests, profile: RowProfile(lastRow), isListed: known.isListed)
  }
}

extension RowPairing.New {
  fileprivate init(_ row: Snapshot.Row, kind: SourceKind) throws {
    let record = try RecordCoding.decode(row.body)
    let isKeyLasting = kind.hasLastingIDs || row.isKeyedByTitle
    self.init(key: row.key, isKeyLasting: isKeyLasting, digest: row.digest, profile: RowProfile(record))
  }
}
