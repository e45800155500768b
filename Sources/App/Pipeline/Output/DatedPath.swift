import Books
import Platform

/// An output path in which `{date}` stands for the day of the run, in the local time zone.
///
/// On 5 March 2026, `backups/books-{date}.json` is `backups/books-2026-03-05.json`. The paths of other days are found
/// by listing `backups`, so that `--keep` can remove the oldest.
package struct DatedPath: Sendable {
  /// What `prune` did with the paths of other days.
  package struct Pruning: Sendable {
    package var removed: [String] = []
    /// Paths that fit the pattern but hold something that shelfie did not write.
    package var foreign: [String] = []

    package init() {}
  }

  private static let placeholder: String = "{date}"
  private static let dateLength: Int = "2026-03-05".utf8.count

  /// The text around each `{date}`.
  private let pieces: [String]
  private let today: PartialDate?

  package init(_ pattern: String, today: PartialDate? = .today) {
    pieces = pattern.split(separator: Self.placeholder, omittingEmptySubsequences: false).map(String.init)
    self.today = today
  }

  package var isDated: Bool { pieces.count > 1 }

  /// Today's path.
  package var current: String { path(on: today) }

  /// Today's path, and then the existing paths of other days, newest first.
  func all() throws -> [String] { try [current] + pathsOfOtherDays() }

  /// Keeps today's path and the newest `count - 1` others, and calls `remove` for the rest.
  ///
  /// A path for which `isOurs` is false is neither counted nor removed. A folder that holds one of the `inputs` stays.
  func prune(
    keeping count: Int, inputs: [String] = [], isOurs: (String) throws -> Bool, remove: (String) throws -> Void
  ) throws -> Pruning {
    var pruning = Pruning()
    var keptCount = 1
    for path in try pathsOfOtherDays() {
      guard try isOurs(path) else {
        pruning.foreign.append(path)
        continue
      }
      if keptCount < count {
        keptCount += 1
        continue
      }
      let holdsInput = inputs.contains { Path.isInside($0, folder: path) }
      if holdsInput { continue }

      try remove(path)
      let innermostFolder = Files.isFolder(path) ? path : Path.folder(of: path)
      Files.removeEmptyFolders(from: innermostFolder, upTo: parent)
      pruning.removed.append(path)
    }
    return pruning
  }

  /// The existing paths of days other than today, newest first.
  private func pathsOfOtherDays() throws -> [String] {
    let otherDays = try daysInParent().filter { $0 != today }
    let paths = otherDays.sorted(by: >).map(path(on:))
    return paths.filter(Files.exists)
  }

  private func path(on date: PartialDate?) -> String {
    pieces.joined(separator: date?.description ?? "")
  }

  /// The folder that holds the first name with a date in it: `backups` for `backups/books-{date}/all.json`.
  private var parent: String {
    let beforeDate = pieces[0]
    // A digit stands in for the date, without which `backups/` would read as a name in the folder above.
    return Path.folder(of: beforeDate + "0")
  }

  /// How many bytes of that name come before the date: 6 for `backups/books-{date}/all.json`.
  private var dateOffset: Int {
    let bytesAfterLastSlash = pieces[0].utf8.reversed().prefix { $0 != UInt8(ascii: "/") }
    return bytesAfterLastSlash.count
  }

  /// The days that the names in `parent` have at the place of the first `{date}`.
  private func daysInParent() throws -> Set<PartialDate> {
    guard isDated, Files.isFolder(parent) else { return [] }

    let offset = dateOffset
    var days: Set<PartialDate> = []
    for name in try Files.names(in: parent) {
      let dateBytes = name.utf8.dropFirst(offset).prefix(Self.dateLength)
      if let date = PartialDate(String(decoding: dateBytes, as: UTF8.self)), date.day != nil {
        days.insert(date)
      }
    }
    return days
  }
}
