import Books

/// Everything that is said about one book, and the rules for which value wins.
///
/// A claim is a value for a field, from one of the book's records, from an edit by the reader or from a lookup. Each
/// field names its rule in `Field.describe`, and `Resolver` calls the matching member of this type.
///
/// Suppose that a book has a Calibre record and a Goodreads record, and that the reader has edited its year:
///
/// - The year is the reader's, and the title is Calibre's, since Calibre has the better `SourceRank` (`ranked`).
/// - The date added is the earlier of the two records' dates (`earliest`).
/// - The rating is that of Goodreads if it changed there last, whatever the rank (`latest`).
/// - The tags, readings and editions of both records are put together.
struct Claims {
  /// What a lookup found, and the journal entry that holds it.
  struct RecordedLookup {
    let found: Lookup
    let entry: Int
  }

  /// The records that count for the book, best first.
  let states: [RecordState]
  /// The changes that name any of the book's records, oldest first.
  let changes: [RecordedChange]
  let sourceRules: SourceRules
  /// Whether the reader has ever put something of their own on the book.
  let hasOwnWork: Bool
  /// The edit that is in force for each field that has one.
  private(set) var edits: [Field: RecordedChange] = [:]
  /// Newest first.
  private(set) var lookups: [RecordedLookup] = []
  /// Why each field got its value. Set it to an empty array to have these collected.
  var origins: [FieldOrigin]?

  /// Holds `editedValues`, or is empty. A large record stored inline would make every book's claims slow to set up.
  private var editedValuesStorage: [Record] = []

  init(states: [RecordState], changes: [RecordedChange], sourceRules: SourceRules) {
    self.states = states
    self.changes = Self.withoutReleased(changes)
    self.sourceRules = sourceRules
    hasOwnWork = changes.contains(where: \.isOwnWork)

    for recorded in changes {
      switch recorded.change {
      case .set(let edit):
        applyToEditedValues(edit)
        edits[edit.field] = recorded
      case .release(let field):
        applyToEditedValues(Edit(field, nil))
        edits[field] = nil
      case .lookup(Lookup()):
        // An empty lookup cancels the earlier ones.
        lookups = []
      case .lookup(let found):
        lookups.insert(RecordedLookup(found: found, entry: recorded.entry), at: 0)
      default:
        break
      }
    }
  }

  private mutating func applyToEditedValues(_ edit: Edit) {
    if editedValuesStorage.isEmpty {
      editedValuesStorage = [Record()]
    }
    edit.apply(to: &editedValuesStorage[0])
  }

  /// Drops what the reader did to the tags, readings or extras before handing that field back to the sources.
  private static func withoutReleased(_ changes: [RecordedChange]) -> [RecordedChange] {
    guard !changes.isEmpty else { return changes }

    var releasedLater: FieldSet = []
    var kept: [RecordedChange] = []
    for recorded in changes.reversed() {
      switch recorded.change {
      case .release(let field):
        releasedLater.add(field)
      case .tag, .untag:
        if releasedLater.has(.tags) { continue }
      case .addReading, .removeReading, .dropReading:
        if releasedLater.has(.readings) { continue }
      case .setExtra:
        if releasedLater.has(.extras) { continue }
      default:
        break
      }
      kept.append(recorded)
    }
    return kept.reversed()
  }

  // MARK: The common case

  /// Whether the book has one record and no changes, as most books do. The rules have fast paths for this.
  var isOneUnchangedRecord: Bool { states.count == 1 && changes.isEmpty }

  /// The book's only record, if it has no changes and no origins are being collected.
  var soleState: RecordState? {
    guard isOneUnchangedRecord, origins == nil else { return nil }
    return states[0]
  }

  // MARK: The reader's edits

  /// The values of the edits that are in force. `isEdited` tells a field that was cleared from one that has no edit.
  var editedValues: Record { editedValuesStorage.first ?? Record() }

  func isEdited(_ field: Field) -> Bool { !edits.isEmpty && edits[field] != nil }

  /// Whether the field has an edit. If so, the edit is noted as the field's origin.
  mutating func chooseEdit(of field: Field) -> Bool {
    guard !edits.isEmpty, let edit = edits[field] else { return false }
    noteOrigin(of: field, .edit(entry: edit.entry))
    return true
  }

  // MARK: Rules that pick one value

  /// The reader's edit, else the value of the best source that has one, else that of the newest lookup.
  @inline(__always)
  mutating func ranked<Value>(
    _ field: Field, inRecord: (borrowing Record) -> Value?, inLookup: (Lookup) -> Value?
  ) -> Value? {
    if chooseEdit(of: field) { return inRecord(editedValues) }

    for state in states {
      guard let value = inRecord(state.record) else { continue }
      if origins != nil {
        let statesWithValue = states.filter { inRecord($0.record) != nil }
        noteOrigin(of: field, in: state, reason(for: state, among: statesWithValue))
      }
      return value
    }

    for lookup in lookups {
      guard let value = inLookup(lookup.found) else { continue }
      noteOrigin(of: field, .lookup(entry: lookup.entry, providerName: lookup.found.providerName))
      return value
    }
    return nil
  }

  /// The reader's edit, else the earliest date that any source gives.
  mutating func earliest(_ field: Field) -> FieldValue? {
    if chooseEdit(of: field) { return editedValues[field] }

    var earliest: (date: PartialDate, state: RecordState)?
    for state in states {
      guard case .date(let date) = state.record[field] else { continue }
      if let earliest, earliest.date <= date { continue }
      earliest = (date, state)
    }
    guard let earliest else { return nil }

    let reason: FieldOrigin.Reason = states.count == 1 ? .onlySource : .earliest
    noteOrigin(of: field, in: earliest.state, reason)
    return .date(earliest.date)
  }

  /// The reader's edit, else a file's own image, else the last one attached from a folder, else a lookup's.
  mutating func cover() -> String? {
    let isEditedOrImported = isEdited(.coverFile) || states.contains { $0.record.coverFile != nil }
    if !isEditedOrImported {
      for recorded in changes.reversed() {
        guard case .attachCover(let file) = recorded.change else { continue }
        noteOrigin(of: .coverFile, .attachedCover(entry: recorded.entry))
        return file
      }
    }
    return ranked(.coverFile, inRecord: { $0.coverFile }, inLookup: { $0.coverFile })
  }

  /// The genres by the rule of `ranked`, leaving out any that shelfie's own export marks as a guess.
  mutating func statedGenres() -> FieldValue? {
    ranked(
      .genres,
      inRecord: { record in
        if record.isGenreGuessed { return nil }
        return record[.genres]
      },
      inLookup: { $0[.genres] })
  }

  // MARK: Origins

  /// Does nothing unless origins are being collected.
  mutating func noteOrigin(of field: Field, in state: RecordState? = nil, _ reason: FieldOrigin.Reason) {
    guard origins != nil else { return }
    let shownKey = state.map { sourceRules.shown($0.key) }
    origins?.append(FieldOrigin(field: field, record: shownKey, reason: reason))
  }

  /// Why `winner` ranks ahead of the best of the other `contenders`. It is worked out only if origins are collected.
  func reason(for winner: RecordState, among contenders: [RecordState]) -> FieldOrigin.Reason {
    guard origins != nil, let runnerUp = contenders.first(where: { $0 !== winner }) else { return .onlySource }

    let isPreferred = sourceRules.preference(for: winner.key.source) != nil
    if isPreferred, runnerUp.key.source != winner.key.source { return .preferredSource }
    if SourceRank(runnerUp.kind) == SourceRank(winner.kind) { return .tieBreak }
    return .sourceRank
  }
}
