/// A file's place by age among the files of its source, and the reason for it. It is decided once, at the import.
///
/// The key is mostly the newest date in the file. So an export of 2020 sorts before one of 2025 on every device, even
/// if the device that imported it had never seen the other. A file that is taken as current never has a smaller key
/// than the file before it, although its newest book may be gone.
package struct FileAge: Hashable, Sendable, Codable {
  /// Sorts files from the oldest to the newest.
  package struct Key: Hashable, Comparable, Sendable, Codable {
    /// Days since 1970.
    package var day: Int
    /// Seconds since 1970. It orders the files of one day.
    package var moment: Int

    package init(day: Int, moment: Int) {
      self.day = day
      self.moment = moment
    }

    package static func < (left: Key, right: Key) -> Bool { (left.day, left.moment) < (right.day, right.moment) }
  }

  /// Why a file got its key; `explanation` has each in words. The names are stored, so they never change.
  package enum Reason: String, Sendable, Codable {
    // The file is current.
    case first, calledCurrent, givenDate, newerDates, sameDates, slip, editedAgain, newOptions, sourceRemoved
    // The file is old.
    case givenOldDate, savedEarlier, goesBack, readAgain
    /// The file was placed when its catalog was upgraded.
    case upgraded
  }

  package var key: Key
  package var reason: Reason

  package init(key: Key, reason: Reason) {
    self.key = key
    self.reason = reason
  }

  /// Whether its source had a newer file when it was imported.
  package var isOld: Bool {
    switch reason {
    case .givenOldDate, .savedEarlier, .goesBack, .readAgain: true
    case .first, .calledCurrent, .givenDate, .newerDates, .sameDates, .slip, .editedAgain: false
    case .newOptions, .sourceRemoved, .upgraded: false
    }
  }
}

extension FileAge.Reason {
  /// It completes "The file is current, since …" or "The file is old, since …".
  package var explanation: String {
    switch self {
    case .first: "it is the first of its list"
    case .calledCurrent: "it was just downloaded, or given `--as-of now`"
    case .givenDate: "the date given with --as-of is not before the last file's"
    case .newerDates: "it has a newer date than the last file"
    case .sameDates: "its dates do not go back, and it was imported later"
    case .slip: "it goes back by no more than a removed book or a corrected date"
    case .editedAgain: "it has been edited since it was taken for an old copy"
    case .newOptions: "it is the last file, read with other options"
    case .sourceRemoved: "the source was removed"
    case .givenOldDate: "the date given with --as-of is before the last file's"
    case .savedEarlier: "it was saved before the last file, and has no newer date"
    case .goesBack: "it lacks the newest changes, and brings few of its own"
    case .readAgain: "it has not changed, and a newer file has come since"
    case .upgraded: "it was placed by its dates when the catalog was upgraded"
    }
  }
}
