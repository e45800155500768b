import Books

/// The order in which format 2 put a source's files, as today's keys. Its rules are frozen.
struct Format2Order {
  /// One for each file.
  private(set) var keys: [FileAge.Key]
  /// The files whose `--prune` took effect. An old file's did not.
  private(set) var prunings: Set<Int> = []

  /// `files` are in the order of import.
  init(_ files: [EarlierFile], source: String) {
    let isPaged = SourceKind(name: source).coverage == .page
    var byAge: [Int] = []
    for (index, file) in files.enumerated() {
      // A file goes after all the others, but for those that it is older than.
      var rank = byAge.count
      let prunes = file.description.prunes == true
      for place in byAge.indices.reversed() where !(isPaged && prunes) {
        guard let isOlder = file.isOlder(than: files[byAge[place]]) else { continue }
        guard isOlder else { break }
        rank = place
      }
      if prunes, rank == byAge.count { prunings.insert(index) }
      byAge.insert(index, at: rank)
    }
    keys = files.map { FileAge.Key(day: $0.date?.dayNumber ?? $0.time / 86400, moment: $0.time) }
    for (earlier, later) in zip(byAge, byAge.dropFirst()) {
      let isInOrder = (keys[earlier], earlier) < (keys[later], later)
      guard !isInOrder else { continue }
      keys[later] = keys[earlier]
      if later < earlier { keys[later].moment += 1 }
    }
  }
}

extension EarlierFile {
  fileprivate var date: PartialDate? { description.asOf ?? description.dates.first }

  /// Nil if the earlier file cannot tell.
  fileprivate func isOlder(than earlier: EarlierFile) -> Bool? {
    if name.entry == earlier.name.entry, description.asOf != nil {
      // One age was given for all the files of an import, so among themselves they go by their own dates.
      return withoutGivenDate.isOlder(than: earlier.withoutGivenDate)
    }
    guard !isCalledCurrent, !isEdit(of: earlier) else { return false }
    guard let date else { return wasSaved(before: earlier) }
    var dates = (earlier.description.futureDates ?? []) + earlier.description.dates
    if let given = earlier.description.asOf, !earlier.isCalledCurrent || description.asOf != nil {
      dates.insert(given, at: 0)
    }
    guard let other = dates.first(where: { $0.dayNumber <= time / 86400 + 1 }) else { return nil }
    if date.isCompatible(with: other) ? wasSaved(before: earlier) : date < other { return true }
    // Format 1 kept only the rows that had changed, so the whole file may have been newer than they are.
    return earlier.isCalledCurrent && earlier.description.rows == nil ? nil : false
  }

  private var withoutGivenDate: EarlierFile {
    var file = self
    file.description.asOf = nil
    return file
  }

  private var isCalledCurrent: Bool {
    guard let asOf = description.asOf else { return false }
    return asOf.dayNumber >= time / 86400 - (asOf.day == nil ? 0 : 1)
  }

  private func wasSaved(before earlier: EarlierFile) -> Bool {
    guard description.asOf == nil, description.path != earlier.description.path, let saved = description.saved,
      let other = earlier.description.saved, (0...time).contains(other)
    else { return false }
    return saved < other - 3600
  }

  /// Whether it is the same sheet saved again, with dates corrected or a few of its newest rows removed.
  private func isEdit(of earlier: EarlierFile) -> Bool {
    guard description.asOf == nil, description.path == earlier.description.path,
      let size = description.sheet, let sizeBefore = earlier.description.sheet,
      let saved = description.saved, let savedBefore = earlier.description.saved,
      saved >= savedBefore || savedBefore > time, let newest = description.dates.first
    else { return false }
    let lost = earlier.description.dates.prefix { $0 > newest }
    guard !lost.isEmpty else { return true }
    if size.rows >= sizeBefore.rows {
      guard size.readings >= sizeBefore.readings else { return false }
    } else {
      guard lost.count <= min(1 + max(sizeBefore.rows, 0) / 50, 5) else { return false }
    }
    return earlier.description.dates.contains(newest) || lost.contains { $0.dayNumber - newest.dayNumber < 730 }
  }
}
