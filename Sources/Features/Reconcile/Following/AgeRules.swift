import Books

/// Decides whether a file is the present state of its list or an old one, and gives it its `FileAge`.
///
/// The main evidence is the newest date in the file, compared with that in the previous file. Suppose that the
/// previous export ended on 1 May. A file that ends on 1 June is current. One that ends on 1 April, and lacks only the
/// book that was added on 1 May, is current too: the reader has removed that book, which is called a slip. One that
/// ends on 1 March, and lacks the books of many days, is an old export.
///
/// The caller fills in the properties and then reads `age`. Each rule gives a `FileAge.Reason`, and the first that
/// fits decides.
package struct AgeRules {
  // MARK: What is known of the file

  /// The newest date in the file that is not in the future.
  package var newestDate: PartialDate?
  /// The date that the reader gave. Today's date means that the file is current.
  package var asOf: PartialDate?
  /// When the file was last saved, in seconds since 1970.
  package var saved: Int?
  /// The time of this import, in seconds since 1970.
  package var now: Int
  /// A hash of the file's path.
  package var path: String?
  /// Whether it is the file of the last import under another name.
  package var isRenamed: Bool = false
  /// Whether it is read again for the sake of new options or covers, and has not changed itself.
  package var isReadAgain: Bool = false
  /// Whether it is read with other options than the source's last file, so that its dates may be read differently.
  package var hasNewOptions: Bool = false
  /// Whether it is to prune the whole source.
  package var prunes: Bool = false
  /// How many rows it has.
  package var rows: Int = 0
  /// How far it goes back from the source's present state.
  package var setback: Setback?

  // MARK: What is known of its source

  /// The files in force that share rows with this one, in the order of import.
  package var earlierFiles: [ImportedFile] = []
  /// The newest of `earlierFiles`.
  package var previous: ImportedFile?
  /// The newest of all the source's files.
  package var newestOfSource: ImportedFile?
  /// The last file that pruned the whole source, whichever list it was in.
  package var lastPruning: ImportedFile?

  /// Files that were copied or unpacked together are saved in any order, within this many seconds.
  private static let copyingTime: Int = 3600
  /// A slip may take one step back, as `Setback` counts them, and one more for every so many rows.
  private static let rowsPerExtraStep: Int = 50
  private static let mostStepsInSlip: Int = 5

  package init(now: Int) { self.now = now }

  package var age: FileAge {
    var age = FileAge(key: ownKey, reason: reason)
    age.key = keyAmongOtherFiles(for: age)
    return age
  }

  // MARK: The key

  /// The key that the file would have on its own: its newest date, and the time when it was saved or imported.
  private var ownKey: FileAge.Key {
    var moment = now
    let longAgo = 0..<max(now - Self.copyingTime, 0)
    if let saved, asOf == nil, longAgo.contains(saved) {
      moment = saved
    }

    let date = asOf ?? newestDate
    let day = date?.dayNumber ?? Days.number(at: moment)
    return FileAge.Key(day: day, moment: moment)
  }

  /// Moves the key where needed, so that an old file sorts before the previous one, and a current file does not.
  private func keyAmongOtherFiles(for age: FileAge) -> FileAge.Key {
    if age.reason == .readAgain, let lastAtPath { return lastAtPath.details.age.key }

    if age.isOld, let previousKey = previous?.details.age.key {
      let justBefore = FileAge.Key(day: previousKey.day, moment: max(previousKey.moment, 0) - 1)
      return min(age.key, justBefore)
    }

    let followsWholeSource = age.reason == .calledCurrent || prunes
    let predecessors = followsWholeSource ? [newestOfSource] : [previous, lastPruning]
    let predecessorKeys = predecessors.compactMap { $0?.details.age.key }
    guard let latest = predecessorKeys.max(), age.key.day <= latest.day else { return age.key }
    return FileAge.Key(day: latest.day, moment: max(latest.moment, now))
  }

  // MARK: The reason

  private var reason: FileAge.Reason {
    if isCalledCurrent { return .calledCurrent }
    guard let previous else { return .first }

    if let asOf {
      let previousDate = givenDate(of: previous) ?? previous.newestDate(at: now)
      return isBefore(asOf, previousDate) ? .givenOldDate : .givenDate
    }
    if isReadAgain, let lastAtPath, lastAtPath.details.age.key < previous.details.age.key { return .readAgain }

    let previousDates = [givenDate(of: previous), previous.newestDate(at: now)]
    let previousDate = previousDates.compactMap { $0 }.min()
    if isBefore(previousDate, newestDate) { return .newerDates }
    if isBefore(newestDate, previousDate) { return reasonForEarlierDates(than: previous) }
    return reasonForSameDates(as: previous)
  }

  /// For a file whose dates end where those of the previous file do, or where either has none.
  private func reasonForSameDates(as previous: ImportedFile) -> FileAge.Reason {
    // At one path the later import wins, since the reader may have put an earlier file back on purpose.
    if path == previous.details.path { return .sameDates }
    if wasSaved(before: previous, byMoreThan: Self.copyingTime) { return .savedEarlier }
    if onlyTakesChangesBack { return .goesBack }
    return .sameDates
  }

  /// For a file whose dates end before those of the previous file.
  private func reasonForEarlierDates(than previous: ImportedFile) -> FileAge.Reason {
    if wasSaved(before: previous, byMoreThan: 0) { return .savedEarlier }
    if path == previous.details.path, hasNewOptions { return .newOptions }
    if isEditedAgain { return .editedAgain }
    if isSlip(after: previous) { return .slip }
    return .goesBack
  }

  /// Whether `asOf` is today or later. Yesterday counts too, since it may still be today in the reader's time zone.
  private var isCalledCurrent: Bool {
    guard let asOf else { return false }
    let today = Days.number(at: now)
    let earliestDay = asOf.day == nil ? today : today - 1
    return asOf.dayNumber >= earliestDay
  }

  /// Whether the reader has gone on working in a file that was taken for an old copy, and so shows it to be current.
  private var isEditedAgain: Bool {
    guard let last = earlierFiles.last, last.details.age.reason == .goesBack, !isReadAgain else { return false }
    guard path == last.details.path, saved != nil, !wasSaved(before: last, byMoreThan: 0) else { return false }
    guard let setback, setback.unseenRows > 0 else { return false }
    return last.newestDate(at: now) == newestDate
  }

  /// How many steps back the file may take and still be current.
  private var allowedSteps: Int { min(1 + rows / Self.rowsPerExtraStep, Self.mostStepsInSlip) }

  /// Whether every row that differs is as it once was, and those rows are too many for a change of mind.
  private var onlyTakesChangesBack: Bool {
    guard let setback else { return false }
    return setback.unseenRows == 0 && setback.stepsBack > allowedSteps
  }

  /// Whether the file goes back by no more than a removed book or a corrected date would explain.
  ///
  /// An unseen row, which the source has never had in this form, may be the reader's new work. But it may also be a
  /// state that the list had between two imports, or before the first. So in a file that may be an old copy, each
  /// counts as a further step back. In a file that was saved anew, each allows a further step, provided that the list
  /// had been imported by the file's newest date.
  private func isSlip(after previous: ImportedFile) -> Bool {
    guard let setback, let newestDate else { return false }
    guard isSavedAnew(after: previous) else {
      return setback.stepsBack + setback.unseenRows <= allowedSteps
    }

    let wasImportedByThen = earlierFiles.contains { file in
      !file.details.age.isOld && !isBefore(newestDate, file.newestDate(at: now))
    }
    let extraSteps = wasImportedByThen ? setback.unseenRows : 0
    return setback.stepsBack <= allowedSteps + extraSteps
  }

  // MARK: Comparing with other files

  /// Whether the file has taken the place of the previous one, or was clearly saved after it.
  private func isSavedAnew(after previous: ImportedFile) -> Bool {
    guard let saved, let previousSaved = previous.details.saved else { return false }

    // Another device keeps the list at another path, so this device's own last file is what counts.
    if !previous.isLocal, let lastAtPath, !lastAtPath.details.age.isOld { return true }
    if path == previous.details.path || isRenamed { return true }
    return saved - Self.copyingTime > previousSaved
  }

  private func wasSaved(before other: ImportedFile, byMoreThan seconds: Int) -> Bool {
    guard let saved, let otherSaved = other.details.saved else { return false }
    // A time in the future was set by a wrong clock.
    guard (0...now).contains(otherSaved) else { return false }
    return saved < otherSaved - seconds
  }

  /// The date that the reader gave a file, unless it only meant "now".
  ///
  /// `--as-of now` puts a file ahead of those before it, but later files are compared with the dates in its rows.
  private func givenDate(of file: ImportedFile) -> PartialDate? {
    guard let date = file.details.asOf else { return nil }
    let dayBeforeImport = Days.number(at: min(file.time, now)) - 1
    return date.dayNumber < dayBeforeImport ? date : nil
  }

  /// False if either is missing, or both could name the same day.
  private func isBefore(_ date: PartialDate?, _ other: PartialDate?) -> Bool {
    guard let date, let other else { return false }
    return date < other && !date.isCompatible(with: other)
  }

  /// The last file that this device imported from the same path.
  private var lastAtPath: ImportedFile? {
    earlierFiles.last { $0.isLocal && $0.details.path == path }
  }
}
