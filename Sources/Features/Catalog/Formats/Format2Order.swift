import Books

/// The order in which format 2 put a source's files, as age keys of the current format. Its rules are frozen.
///
/// A file goes after all that were imported before it, unless it is older than they are. If an export whose newest date
/// is in 2021 is imported after one from 2023, it goes before that one, and so does not overwrite its values.
struct Format2Order {
  /// One for each file.
  private(set) var keys: [FileAge.Key] = []
  /// The indices of the files whose `--prune` took effect. An old file's did not.
  private(set) var pruningFiles: Set<Int> = []

  /// `files` are in the order of import.
  init(_ files: [EarlierFile], source: String) {
    let isPaged = SourceKind(name: source).coverage == .page
    var oldestFirst: [Int] = []
    for (index, file) in files.enumerated() {
      let prunes = file.description.prunes == true
      // A page of results that prunes replaces the pages before it, whatever its dates.
      let isAlwaysNewest = isPaged && prunes
      var rank = oldestFirst.count
      if !isAlwaysNewest {
        rank = Self.rank(of: file, among: files, oldestFirst: oldestFirst)
      }

      if prunes, rank == oldestFirst.count {
        pruningFiles.insert(index)
      }
      oldestFirst.insert(index, at: rank)
    }
    keys = Self.keys(for: files, oldestFirst: oldestFirst)
  }

  /// Where the file goes in `oldestFirst`: it moves ahead of the newest files for as long as it is older than they are.
  private static func rank(of file: EarlierFile, among files: [EarlierFile], oldestFirst: [Int]) -> Int {
    var rank = oldestFirst.count
    for place in oldestFirst.indices.reversed() {
      switch file.age(comparedWith: files[oldestFirst[place]]) {
      case .older: rank = place
      case .notOlder: return rank
      case .unknown: continue
      }
    }
    return rank
  }

  /// A key for each file from its own date, raised where that would sort before the file that it must follow.
  private static func keys(for files: [EarlierFile], oldestFirst: [Int]) -> [FileAge.Key] {
    var keys = files.map { file in
      let day = file.date?.dayNumber ?? file.dayOfImport
      return FileAge.Key(day: day, moment: file.time)
    }
    for (older, newer) in zip(oldestFirst, oldestFirst.dropFirst()) {
      // Files with equal keys sort in the order of import.
      let isInOrder = (keys[older], older) < (keys[newer], newer)
      guard !isInOrder else { continue }

      keys[newer] = keys[older]
      let wasImportedFirst = newer < older
      if wasImportedFirst {
        keys[newer].moment += 1
      }
    }
    return keys
  }
}

/// How a file's age compares with that of a file which was imported before it.
private enum RelativeAge {
  case older
  case notOlder
  /// The earlier file gives nothing to go by.
  case unknown
}

/// Format 2's rules for comparing two files. In each, `earlier` was imported before this file.
extension EarlierFile {
  /// Two files that were saved within this many seconds count as equally old.
  private static let savingTolerance: Int = 3600
  /// An edit may remove the rows of one newest date, and of one more for every so many rows.
  private static let rowsPerLostDate: Int = 50
  private static let mostLostDates: Int = 5
  /// An edit may move the newest date back by less than this many days.
  private static let longestCorrection: Int = 730

  /// The date that the reader gave, or else the newest in the file.
  fileprivate var date: PartialDate? { description.asOf ?? description.dates.first }
  fileprivate var dayOfImport: Int { UnixTime.day(of: time) }
  private var hasGivenDate: Bool { description.asOf != nil }

  fileprivate func age(comparedWith earlier: EarlierFile) -> RelativeAge {
    if name.entry == earlier.name.entry, hasGivenDate {
      // One date was given for all the files of an import, so among themselves they go by their own dates.
      return withoutGivenDate.age(comparedWith: earlier.withoutGivenDate)
    }
    if isGivenAsCurrent || isEdit(of: earlier) { return .notOlder }

    guard let date else { return wasSaved(before: earlier) ? .older : .notOlder }
    guard let otherDate = dateToCompare(of: earlier) else { return .unknown }

    if date.isCompatible(with: otherDate) {
      if wasSaved(before: earlier) { return .older }
    } else if date < otherDate {
      return .older
    }

    // Format 1 kept only the rows that had changed, so the whole file may have been newer than they are.
    if earlier.isGivenAsCurrent && earlier.isFormat1 { return .unknown }
    return .notOlder
  }

  /// The first of the earlier file's dates that had come, in some time zone, when this file was imported.
  private func dateToCompare(of earlier: EarlierFile) -> PartialDate? {
    var candidates: [PartialDate] = []
    // A date that only says "this file is current" is compared with nothing but another given date.
    if let given = earlier.description.asOf, !earlier.isGivenAsCurrent || hasGivenDate {
      candidates.append(given)
    }
    candidates += earlier.description.futureDates ?? []
    candidates += earlier.description.dates
    return candidates.first { $0.dayNumber <= dayOfImport + 1 }
  }

  private var withoutGivenDate: EarlierFile {
    var file = self
    file.description.asOf = nil
    return file
  }

  /// Whether the date that the reader gave is no earlier than the import. A full date may be a day behind.
  private var isGivenAsCurrent: Bool {
    guard let asOf = description.asOf else { return false }
    let daysOfTolerance = asOf.day == nil ? 0 : 1
    return asOf.dayNumber >= dayOfImport - daysOfTolerance
  }

  /// Whether it is another file than the earlier one, and was saved over an hour before it.
  private func wasSaved(before earlier: EarlierFile) -> Bool {
    guard !hasGivenDate, description.path != earlier.description.path else { return false }
    guard let saved = description.saved, let otherSaved = earlier.description.saved else { return false }

    let isOtherTimePlausible = (0...time).contains(otherSaved)
    return isOtherTimePlausible && saved < otherSaved - Self.savingTolerance
  }

  /// Whether it is the same sheet saved again, with dates corrected or a few of its newest rows removed.
  private func isEdit(of earlier: EarlierFile) -> Bool {
    guard !hasGivenDate, isLaterSaveOfSameFile(as: earlier) else { return false }
    guard let size = description.sheet, let sizeBefore = earlier.description.sheet else { return false }
    guard let newest = description.dates.first else { return false }

    let lostDates = earlier.description.dates.prefix { $0 > newest }
    if lostDates.isEmpty { return true }

    if size.rows >= sizeBefore.rows {
      // No row was removed, so the dates were corrected, unless readings are missing too.
      guard size.readings >= sizeBefore.readings else { return false }
    } else {
      let allowedForSize = 1 + max(sizeBefore.rows, 0) / Self.rowsPerLostDate
      guard lostDates.count <= min(allowedForSize, Self.mostLostDates) else { return false }
    }

    if earlier.description.dates.contains(newest) { return true }
    return lostDates.contains { $0.dayNumber - newest.dayNumber < Self.longestCorrection }
  }

  /// An earlier time of saving that lies in the future came from a wrong clock, and is not held against this file.
  private func isLaterSaveOfSameFile(as earlier: EarlierFile) -> Bool {
    guard description.path == earlier.description.path else { return false }
    guard let saved = description.saved, let savedBefore = earlier.description.saved else { return false }
    return saved >= savedBefore || savedBefore > time
  }
}
