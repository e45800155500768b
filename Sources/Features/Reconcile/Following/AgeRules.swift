import Books

/// Decides whether a file is the present state of its list or an old one, and gives it its `FileAge`.
///
/// Each rule has a reason as its name. The first that fits decides.
package struct AgeRules {
  // What is known of the file.

  /// The newest date in it that is not in the future.
  package var newestDate: PartialDate?
  /// The date that the reader gave. Today's means that the file is current.
  package var asOf: PartialDate?
  /// Both are in seconds since 1970.
  package var saved: Int?
  package var now: Int
  /// A hash of its path.
  package var path: String?
  /// It is the file of the last import under another name.
  package var isRenamed: Bool = false
  /// It is read again for the sake of new options or covers, and has not changed itself.
  package var isReadAgain: Bool = false
  /// It is read with other options than the source's last file, so its dates may be understood otherwise.
  package var hasNewOptions: Bool = false
  /// It is to prune the whole source.
  package var prunes: Bool = false
  package var rows: Int = 0
  package var setback: Setback?

  // What is known of its source.

  /// The files in force that share rows with it, in the order of import.
  package var earlierFiles: [ImportedFile] = []
  /// The newest of those, and of all the source's files.
  package var previous: ImportedFile?
  package var newestOfSource: ImportedFile?
  /// The last file that pruned the whole source, whichever list it was in.
  package var lastPruning: ImportedFile?

  /// Files that were copied or unpacked together are saved in any order, within this many seconds.
  private static let copyingTime: Int = 3600

  package init(now: Int) { self.now = now }

  package var age: FileAge {
    let reason = self.reason
    var age = FileAge(key: ownKey, reason: reason)
    if reason == .readAgain, let last = lastAtPath {
      age.key = last.details.age.key
    } else if age.isOld, let key = previous?.details.age.key {
      age.key = min(age.key, FileAge.Key(day: key.day, moment: max(key.moment, 0) - 1))
    } else {
      let predecessors = reason == .calledCurrent || prunes ? [newestOfSource] : [previous, lastPruning]
      if let key = predecessors.compactMap({ $0?.details.age.key }).max(), age.key.day <= key.day {
        age.key = FileAge.Key(day: key.day, moment: max(key.moment, now))
      }
    }
    return age
  }

  private var reason: FileAge.Reason {
    if isCalledCurrent { return .calledCurrent }
    guard let previous else { return .first }
    if let asOf {
      return isBefore(asOf, givenDate(of: previous) ?? previous.newestDate(at: now)) ? .givenOldDate : .givenDate
    }
    if isReadAgain, let last = lastAtPath, last.details.age.key < previous.details.age.key { return .readAgain }
    let previousDate = [givenDate(of: previous), previous.newestDate(at: now)].compactMap { $0 }.min()
    if isBefore(previousDate, newestDate) { return .newerDates }
    // At one path the later import wins, since a file may be put back.
    let isAtSamePath = path == previous.details.path
    guard isBefore(newestDate, previousDate) else {
      if isAtSamePath { return .sameDates }
      if wasSaved(before: previous, by: Self.copyingTime) { return .savedEarlier }
      return onlyTakesChangesBack ? .goesBack : .sameDates
    }
    if wasSaved(before: previous, by: 0) { return .savedEarlier }
    if isAtSamePath, hasNewOptions { return .newOptions }
    if isEditedAgain { return .editedAgain }
    return isSlip(after: previous) ? .slip : .goesBack
  }

  /// In any time zone.
  private var isCalledCurrent: Bool {
    guard let asOf else { return false }
    return asOf.dayNumber >= now / 86400 - (asOf.day == nil ? 0 : 1)
  }

  /// The reader goes on working in a file that was taken for an old copy, so it is none.
  private var isEditedAgain: Bool {
    guard let last = earlierFiles.last, last.details.age.reason == .goesBack, !isReadAgain else { return false }
    guard path == last.details.path, saved != nil, !wasSaved(before: last, by: 0) else { return false }
    return last.newestDate(at: now) == newestDate && setback?.unseenRows ?? 0 > 0
  }

  /// One step back is a slip, and one more for every 50 rows, up to five.
  private var allowedSteps: Int { min(1 + rows / 50, 5) }

  /// Every row that differs is as it once was, and they are too many for a change of mind.
  private var onlyTakesChangesBack: Bool {
    guard let setback else { return false }
    return setback.unseenRows == 0 && setback.stepsBack > allowedSteps
  }

  private func isSlip(after previous: ImportedFile) -> Bool {
    guard let setback, let newestDate else { return false }
    // A row that was never seen may be a state that the source had between two imports, or before the first.
    guard isSavedAnew(after: previous) else { return setback.stepsBack + setback.unseenRows <= allowedSteps }
    let wasFollowed = earlierFiles.contains { !$0.details.age.isOld && !isBefore(newestDate, $0.newestDate(at: now)) }
    return setback.stepsBack <= allowedSteps + (wasFollowed ? setback.unseenRows : 0)
  }

  /// Whether it has taken the place of the previous file, or was plainly saved after it.
  private func isSavedAnew(after previous: ImportedFile) -> Bool {
    guard let saved, let savedBefore = previous.details.saved else { return false }
    // Another device has the list at another path.
    if !previous.isLocal, let last = lastAtPath, !last.details.age.isOld { return true }
    return path == previous.details.path || isRenamed || saved - Self.copyingTime > savedBefore
  }

  private func wasSaved(before previous: ImportedFile, by seconds: Int) -> Bool {
    // A time that is still to come was set by a wrong clock.
    guard let saved, let savedBefore = previous.details.saved, (0...now).contains(savedBefore) else { return false }
    return saved < savedBefore - seconds
  }

  /// "Now" puts a file ahead of those before it, but the files after it are held against its rows.
  private func givenDate(of file: ImportedFile) -> PartialDate? {
    guard let date = file.details.asOf, date.dayNumber < min(file.time, now) / 86400 - 1 else { return nil }
    return date
  }

  private func isBefore(_ date: PartialDate?, _ other: PartialDate?) -> Bool {
    guard let date, let other else { return false }
    return date < other && !date.isCompatible(with: other)
  }

  private var lastAtPath: ImportedFile? { earlierFiles.last { $0.isLocal && $0.details.path == path } }

  private var ownKey: FileAge.Key {
    var moment = now
    if let saved, asOf == nil, (0..<max(now - Self.copyingTime, 0)).contains(saved) { moment = saved }
    return FileAge.Key(day: (asOf ?? newestDate)?.dayNumber ?? moment / 86400, moment: moment)
  }
}
