import Books

/// The steps that need all cells of an entry.
extension RecordBuilder {
  /// Completes `record`, and says whether it is a book.
  mutating func finish() -> Outcome {
    record.tags.removeRepeats()
    record.subjects.removeRepeats()
    record.genres.removeRepeats()
    record.identifiers.removeRepeats()
    forgetMissingOpenLibraryTitle()

    // An export for others has only the cover's name, which leads to no file.
    if record.isForOthers {
      record.coverPath = nil
    }

    finishReview()
    if !isVerbatim {
      finishReadings()
      for index in record.series.indices {
        record.series[index].number = record.series[index].number?.withoutFloatPoint
      }
      record.contributors.removeRepeats(by: Self.identity(of:))
    }
    finishStatus()

    guard case .book = outcome else { return outcome }
    guard record.title != nil || record.edition.isbn != nil || !record.identifiers.isEmpty else {
      if let isbnProblem { return .rejected("no title, and " + isbnProblem) }
      return .rejected("no title, ISBN or other identifier")
    }
    if let isbnProblem, record.edition.isbn == nil {
      problems.append(isbnProblem)
    }
    return .book
  }

  /// Sets `record.keyText`, which gives the key of a row that has no id and no ISBN among its own cells.
  ///
  /// The cells that name the book are read a second time, by rules that never change. So the row keeps its key when a
  /// later shelfie reads titles or names better.
  mutating func keepKeyText(of cells: [Cell]) {
    guard record.ownID == nil, !isVerbatim else { return }
    guard record.edition.isbn == nil || cells.contains(where: { $0.column == .isbnAsKey }) else { return }

    var frozen = RecordBuilder(usesFrozenRules: true)
    for cell in cells where cell.column.feedsKey {
      frozen.add(cell)
    }

    let bothHaveTitles = frozen.record.title != nil && record.title != nil
    if bothHaveTitles || frozen.record.edition.isbn != nil {
      record.keyText = Record.KeyText(of: frozen.record)
    }
  }

  /// What two mentions of the same person in the same role have in common.
  private static func identity(of person: Contributor) -> String? {
    if person.name.isEmpty { return person.openLibraryID }
    return person.name.folded + (person.role ?? "")
  }

  /// Gives a book without a status that of its list, or else the one that its dates show.
  private mutating func finishStatus() {
    if record.status == nil, let status = style.listStatus, readingsFit(listStatus: status) {
      record.status = status
      record.stated.add(.status)
    }

    // If a service has a column of statuses and leaves it empty, the book really has no status.
    let mayInferStatus = isHomemade || !record.stated.has(.status)
    if record.status == nil, mayInferStatus, hasFinishedReading {
      record.status = .read
    }

    if isBeingRead {
      record.status = .reading
    }

    if hasShelves {
      record.stated.add(.status)
    }
  }

  /// Whether a book of the reader's own list has been begun, and nothing in its row says that it is done with.
  private var isBeingRead: Bool {
    guard isHomemade, style.canSayFinished, record.rating == nil, !hasFinishedReading else { return false }
    guard record.status == nil || (record.status == .toRead && isSaidUnread) else { return false }

    // A start in the future is a plan.
    guard let start = record.readings.compactMap(\.started).min(), let tomorrow = PartialDate.tomorrow else {
      return false
    }
    return start <= tomorrow
  }

  private var hasFinishedReading: Bool { record.readings.contains { $0.finished != nil } }

  /// A book on a sheet of those read may only have been begun, and one on a sheet of those to read may be finished.
  private func readingsFit(listStatus status: Status) -> Bool {
    guard !record.readings.isEmpty else { return true }
    switch status {
    case .abandoned: return true
    case .read: return hasFinishedReading
    case .reading: return !hasFinishedReading
    case .toRead: return false
    }
  }

  /// In an Open Library log, a work that was merged has no title, and one that was deleted has "[Record deleted]" in the
  /// reader's language. Neither says that the book has changed.
  private mutating func forgetMissingOpenLibraryTitle() {
    guard record.contributors.isEmpty, !isVerbatim else { return }
    if let title = record.title {
      guard title.isBracketed, record.subjects.isEmpty else { return }
    }
    guard record.identifiers.contains(where: { $0.scheme == .openLibraryWork }), record.edition.isEmpty else { return }

    record.title = nil
    record.stated.subtract(FieldSet(fields: [.title, .contributors]))
  }
}
