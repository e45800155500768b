import Books
import Catalog
import Reconcile

/// The third step: compares a snapshot with a source, which gives an `Alignment`. It changes nothing.
///
/// Nearly all rows are byte for byte what the source has, and are not even decoded. `RowPairing` pairs the rest. For
/// example, if a reader has rated one of 900 books and added another, 899 rows are `unchanged`, one is `changed` and
/// one is `new`.
struct Aligner {
  /// The records that no unchanged row has matched, and that a changed row may therefore be about.
  private struct FreeRecords {
    /// Their indexes in `Alignment.known`.
    let indexes: [Int]
    /// The same records in the same order, as `RowPairing` takes them.
    let lastRows: [RowPairing.KnownRecord]
  }

  /// A row of the file, and the record that `RowPairing` has found it to be about.
  private struct Pair {
    /// An index into `Alignment.rows`.
    let row: Int
    /// An index into `Alignment.known`.
    let record: Int
    let change: Alignment.Change
    let basis: RowPairing.Pair.Basis
  }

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

    let unmatchedRecords = matchUnchangedRows(in: &alignment)
    let freeRecords = try readLastRows(of: unmatchedRecords, in: alignment)
    try matchChangedRows(in: &alignment, with: freeRecords, isInPlace: choice.isInPlace)
    noteMissingRecords(among: freeRecords, in: &alignment)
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
    for rowIndex in alignment.rows.indices {
      let key = alignment.rows[rowIndex].group.row.key
      let digest = alignment.rows[rowIndex].group.row.digest
      guard let index = recordsByFingerprint[fingerprint(key: key, digest: digest)], !isMatched[index] else { continue }
      isMatched[index] = true
      alignment.rows[rowIndex].match = .unchanged(index)
    }
    return known.indices.filter { !isMatched[$0] }
  }

  private func readLastRows(of unmatchedRecords: [Int], in alignment: Alignment) throws -> FreeRecords {
    let known = alignment.known

    // A record that has left its source matters only if some row could bring it back.
    var indexes = unmatchedRecords
    if !alignment.hasNewRows {
      indexes.removeAll { !known[$0].isListed }
    }

    let reader = FactReader(context.catalog)
    let lastRows = try indexes.map { RowPairing.KnownRecord(known[$0], lastRow: try reader.lastRow(of: known[$0])) }
    return FreeRecords(indexes: indexes, lastRows: lastRows)
  }

  /// Matches the rows that have no match yet with the free records that they are most like.
  ///
  /// A row with another key and title replaces a record only if that record has left. In an excerpt of the list, the
  /// record may just be on another page. Whether the file is an excerpt depends on the pairs themselves, so all are
  /// made first, and the unsound ones are then undone.
  private func matchChangedRows(in alignment: inout Alignment, with freeRecords: FreeRecords, isInPlace: Bool) throws {
    let pairs = try findPairs(in: alignment, with: freeRecords, isInPlace: isInPlace)
    for pair in pairs {
      alignment.rows[pair.row].match = .changed(pair.record, pair.change)
    }
    alignment.measureOverlap()

    let unsoundPairs = pairs.filter { pair in
      let hasLeft = Self.hasLeft(alignment.known[pair.record], overlap: alignment.overlap)
      return !hasLeft && !Self.isSure(pair)
    }
    guard !unsoundPairs.isEmpty else { return }

    for pair in unsoundPairs {
      alignment.rows[pair.row].match = .new
    }
    alignment.measureOverlap()
  }

  /// Asks `RowPairing`, which sees only the free rows and records, and turns its indexes into the alignment's.
  private func findPairs(in alignment: Alignment, with freeRecords: FreeRecords, isInPlace: Bool) throws -> [Pair] {
    let kind = alignment.snapshot.kind
    let rowIndexes = alignment.rows.indices.filter { alignment.rows[$0].match.knownIndex == nil }
    let freeRows = try rowIndexes.map { try RowPairing.FileRow(alignment.rows[$0].group.row, kind: kind) }
    let hasUnchangedRows = freeRows.count < alignment.rows.count

    var trust = RowPairing.Trust()
    trust.hasSameIDs = isInPlace
    trust.pairsAcrossKeys = alignment.snapshot.mayBeWhole

    let pairing = RowPairing(old: freeRecords.lastRows, new: freeRows, hasUnchangedRows: hasUnchangedRows, trust: trust)
    return pairing.pairs.map { found in
      let change = Alignment.Change(old: freeRecords.lastRows[found.old].profile, new: freeRows[found.new].profile)
      return Pair(
        row: rowIndexes[found.new], record: freeRecords.indexes[found.old], change: change, basis: found.basis)
    }
  }

  /// A listed record is missing if no row is about it.
  private func noteMissingRecords(among freeRecords: FreeRecords, in alignment: inout Alignment) {
    let isInFile = alignment.isInFile
    for (position, index) in freeRecords.indexes.enumerated() where !isInFile[index] {
      let lastRow = freeRecords.lastRows[position]
      if lastRow.isListed {
        alignment.missing.append(Alignment.Missing(index: index, profile: lastRow.profile))
      }
    }
  }

  /// Whether the record left earlier, or is in a list that the file continues and holds at least half of.
  private static func hasLeft(_ record: KnownRow, overlap: ListOverlap) -> Bool {
    guard record.isListed else { return true }
    return !overlap.lacksOverHalf && record.lists.contains(where: overlap.continued.contains)
  }

  /// Whether the two rows are one book even if the file is only a part of the list.
  private static func isSure(_ pair: Pair) -> Bool {
    switch pair.basis {
    case .key: true
    case .titleAndAuthor: !RowLikeness(from: pair.change.old, to: pair.change.new).hasOtherDates
    case .otherCells: false
    }
  }

  /// Whether the last row is only the start of its record's row, or of the row of a record that the file seems to lack.
  private func isLastRowCutOff(in alignment: Alignment) throws -> Bool {
    guard let cutRow = alignment.snapshot.cutRow, let key = alignment.snapshot.rows.last?.key else { return false }

    let lastRow = alignment.rows.last { $0.group.row.key == key }
    let ownRecord = lastRow?.match.knownIndex
    let candidates = if let ownRecord { [ownRecord] } else { alignment.missing.map(\.index) }

    let reader = FactReader(context.catalog, histories: [alignment.source.name: alignment.source.history])
    for index in candidates where alignment.known[index].isListed {
      let state = try RecordState(reader.stored(alignment.known[index].id))
      if cutRow.isStart(of: state.record, hasSameKey: index == ownRecord) { return true }
    }
    return false
  }
}

extension RowPairing.KnownRecord {
  fileprivate init(_ known: KnownRow, lastRow: Record) {
    var keys = [known.ownKey]
    // `7#0a1b2c3d` is usually the key of a second book with the id 7, but may be a file's own id, so both forms count.
    keys.appendMissing([KeyRecipe.shared(byID: known.ownKey)])
    self.init(
      keys: keys + known.laterKeys, digests: known.digests, profile: RowProfile(lastRow), isListed: known.isListed)
  }
}

extension RowPairing.FileRow {
  fileprivate init(_ row: Snapshot.Row, kind: SourceKind) throws {
    let record = try RecordCoding.decode(row.body)
    let isKeyLasting = kind.hasLastingIDs || row.isKeyedByTitle
    self.init(key: row.key, isKeyLasting: isKeyLasting, digest: row.digest, profile: RowProfile(record))
  }
}
