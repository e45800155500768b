import Books
import Platform

/// An output path in which `{date}` stands for the day of the run, in the local time zone.
package struct DatedPath: Sendable {
  /// What `prune` did with the older paths.
  package struct Pruning: Sendable {
    package var removed: [String] = []
    /// Paths that fit the pattern but hold something that shelfie did not write.
    package var foreign: [String] = []

    package init() {}
  }

  private static let mark: String = "{date}"

  /// The text around each `{date}`.
  private let pieces: [String]
  private let today: PartialDate?

  package init(_ pattern: String, today: PartialDate? = .today) {
    pieces = pattern.split(separator: Self.mark, omittingEmptySubsequences: false).map(String.init)
    self.today = today
  }

  package var isDated: Bool { pieces.count > 1 }
  package var current: String { path(on: today) }

  /// Today's path and those of other days that are there.
  func all() throws -> [String] { try [current] + others() }

  /// Keeps today's path and the newest `count - 1` others. A folder that holds one of the `inputs` stays too.
  func prune(
    keeping count: Int, inputs: [String] = [], isOurs: (String) throws -> Bool, remove: (String) throws -> Void
  ) throws -> Pruning {
    var pruning = Pruning()
    var kept = 1
    for path in try others() {
      if try !isOurs(path) {
        pruning.foreign.append(path)
      } else if kept < count {
        kept += 1
      } else if !inputs.contains(where: { Path.isInside($0, folder: path) }) {
        try remove(path)
        Files.removeEmptyFolders(from: Files.isFolder(path) ? path : Path.folder(of: path), upTo: parent)
        pruning.removed.append(path)
      }
    }
    return pruning
  }

  /// Newest first.
  private func others() throws -> [String] {
    try dates().filter { $0 != today }.sorted(by: >).map(path(on:)).filter(Files.exists)
  }

  private func path(on date: PartialDate?) -> String { pieces.joined(separator: date?.description ?? "") }

  /// The first name with a date in it, with a stand-in for the date and what follows, and the folder that holds it.
  private var stub: String { pieces[0] + "0" }
  private var parent: String { Path.folder(of: stub) }

  /// The days that the names in `parent` have at the place of the first `{date}`.
  private func dates() throws -> Set<PartialDate> {
    guard isDated, Files.isFolder(parent) else { return [] }
    let offset = Path.name(of: stub).utf8.count - 1
    let dates = try Files.names(in: parent).compactMap {
      PartialDate(String(decoding: $0.utf8.dropFirst(offset).prefix(10), as: UTF8.self))
    }
    return Set(dates.filter { $0.day != nil })
  }
}
