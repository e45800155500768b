import Books
import Catalog
import Reconcile

/// The third step: a snapshot and a source give an `Alignment`. It changes nothing.
///
/// Nearly all rows are byte for byte what the source has, and are not even decoded. `RowPairing` has the rest.
struct Aligner {
  private let context: ImportContext

  init(_ context: ImportContext) { self.context = context }

  /// `isReadAgain` says that the snapshot is not the one for which the source was chosen.
  func align(_ snapshot: Snapshot, with choice: SourceChoice, isReadAgain: Bool = false) throws -> Alignment {
    if let alignment = choice.alignment, !isReadAgain { return alignment }
    let known = try knownRows(of: choice.source, for: snapshot)
    var alignment = try align(snapshot, with: known, of: choice)
    if try isCutOff(alignment) { alignment = try align(snapshot.withoutCutRow, with: known, of: choice) }
    alignment.namesake = choice.namesake
    return alignment
  }

  private func knownRows(of source: Source, for snapshot: Snapshot) throws -> [KnownRow] {
    guard snapshot.headStart == nil else { return [] }
    let reader = FactReader(context.catalog, histories: [source.name: source.history])
    // A source of searches or of EPUBs may be huge beside one file, and only equal keys matter in it.
    let isPile = snapshot.kind.coverage == .someBooks && !snapshot.kind.isOwnExport
    guard isPile, context.job.missingBooks != .prune else {
      return try reader.knownRows(ofSource: source.name) { _ in true }
    }
    let keys = Set(snapshot.rows.map(\.key))
    return try reader.knownRows(ofSource: source.name) {
      keys.contains($0) || keys.contains(KeyRecipe.shared(byID: $0))
    }
  }

  private func align(_ snapshot: Snapshot, with known: [KnownRow], of choice: SourceChoice) throws -> Alignment {
    let rows = try SameKeyRows.groups(of: snapshot.rows).map { Alignment.Row(group: $0, match: .new) }
    var alignment = Alignment(snapshot: snapshot, source: choice.source, known: known, rows: rows)
    guard !known.isEmpty else { return alignment }
    let freeRecords = matchUnchangedRows(in: &alignment)
    let freeRows = alignment.rows.indices.filter { alignment.rows[$0].match.known == nil }

    let records = freeRows.isEmpty ? freeRecords.filter { known[$0].isListed } : freeRecords
    let reader = FactReader(context.catalog)
    let old = try records.map { RowPairing.Old(known[$0], lastRow: try reader.lastRow(of: known[$0])) }
    let new = try freeRows.map { try RowPairing.New(alignment.rows[$0].group.row, kind: snapshot.kind) }
    var trust = RowPairing.Trust()
    trust.hasSameIDs = choice.isInPlace
    trust.pairsAcrossKeys = snapshot.mayBeWhole
    let pairs = RowPairing(old: old, new: new, hasUnchangedRows: freeRows.count < rows.count, trust: trust).pairs
    for pair in pairs {
      let change = Alignment.Change(old: old[pair.old].profile, new: new[pair.new].profile)
      alignment.rows[freeRows[pair.new]].match = .changed(records[pair.old], change)
    }

    // A pair that rests on the old row's absence is sound only if that row has really left.
    alignment.measureOverlap()
    let overlap = alignment.overlap
    var isPaired = [Bool](repeating: false, count: old.count)
    for pair in pairs {
      let record = known[records[pair.old]]
      let hasLeft =
        !record.isListed || (!overlap.lacksOverHalf && record.lists.contains(where: overlap.continued.contains))
      if hasLeft || Self.isSure(pair, from: old[pair.old].profile, to: new[pair.new].profile) {
        isPaired[pair.old] = true
      } else {
        alignment.rows[freeRows[pair.new]].match = .new
      }
    }
    if pairs.contains(where: { !isPaired[$0.old] }) { alignment.measureOverlap() }
    alignment.missing = old.indices.filter { !isPaired[$0] && old[$0].isListed }.map { (records[$0], old[$0].profile) }
    return alignment
  }

  /// Returns the records that no such row is about.
  private func matchUnchangedRows(in alignment: inout Alignment) -> [Int] {
    let known = alignment.known
    func fingerprint(key: String, digest: Int) -> Int { key.hashValue ^ digest }
    var records = [Int: Int](minimumCapacity: known.count)
    for index in known.indices.reversed() where known[index].isListed {
      records[fingerprint(key: known[index].currentKey, digest: known[index].digest)] = index
    }
    var isMatched = [Bool](repeating: false, count: known.count)
    for place in alignment.rows.indices {
      let wanted = fingerprint(key: alignment.rows[place].group.row.key, digest: alignment.rows[place].group.row.digest)
      guard let index = records[wanted], !isMatched[index] else { continue }
      isMatched[index] = true
      alignment.rows[place].match = .unchanged(index)
    }
    return known.indices.filter { !isMatched[$0] }
  }

  private static func isSure(_ pair: RowPairing.Pair, from old: RowProfile, to new: RowProfile) -> Bool {
    switch pair.basis {
    case .key: true
    case .titleAndAuthor: !RowLikeness(from: old, to: new).hasOtherDates
    case .otherCells: false
    }
  }

  /// Whether the last row is only the start of its record's row, or of one that the file seems to lack.
  private func isCutOff(_ alignment: Alignment) throws -> Bool {
    guard let cutRow = alignment.snapshot.cutRow, let key = alignment.snapshot.rows.last?.key else { return false }
    let ownRecord = alignment.rows.last { $0.group.row.key == key }?.match.known
    let reader = FactReader(context.catalog, histories: [alignment.source.name: alignment.source.history])
    for index in ownRecord.map({ [$0] }) ?? alignment.missing.map(\.index) where alignment.known[index].isListed {
      let state = try RecordState(reader.stored(alignment.known[index].id))
      if cutRow.isStart(of: state.record, hasSameKey: index == ownRecord) { return true }
    }
    return false
  }
}

extension RowPairing.Old {
  fileprivate init(_ known: KnownRow, lastRow: Record) {
    var keys = [known.ownKey]
    // An id may itself end as a key does that two books share, so both count.
    keys.appendMissing([KeyRecipe.shared(byID: known.ownKey)])
    self.init(
      keys: keys + known.laterKeys, digests: known.digests, profile: RowProfile(lastRow), isListed: known.isListed)
  }
}

extension RowPairing.New {
  fileprivate init(_ row: Snapshot.Row, kind: SourceKind) throws {
    self.init(
      key: row.key, isKeyLasting: kind.hasLastingIDs || row.isKeyedByTitle, digest: row.digest,
      profile: RowProfile(try RecordCoding.decode(row.body)))
  }
}
