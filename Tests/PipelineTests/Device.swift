import Books
import Catalog
import Importers
import TestSupport
import XCTest

@testable import Pipeline

/// A catalog in a folder of its own.
final class Device {
  let folder: ScratchFolder
  let library: Library

  init() throws {
    folder = try ScratchFolder()
    library = try Library(path: folder.path("catalog.db"), creating: true)
  }

  /// Imports the text into the named source.
  @discardableResult
  func load(_ text: String, as source: String = "sheet", _ configure: (inout ImportJob) -> Void = { _ in }) throws
    -> ImportSummary
  {
    var job = ImportJob(inputs: [ImportInput(bytes: Array(text.utf8), name: source)])
    job.source = source
    configure(&job)
    return try ImportStage(library).run(job)
  }

  /// Saves a file in the device's folder and imports it, without naming its source.
  @discardableResult
  func importFile(_ name: String, _ text: String, daysAgo: Double = 0) throws -> ImportSummary {
    try folder.write(name, text)
    if daysAgo > 0 {
      let saved = Date(timeIntervalSinceNow: -daysAgo * 86400)
      try FileManager.default.setAttributes([.modificationDate: saved], ofItemAtPath: folder.path(name))
    }
    return try ImportStage(library).run(ImportJob(paths: [folder.path(name)]))
  }

  /// Records the changes as one edit of the book with this title or id.
  func change(_ title: String, _ changes: Change...) throws {
    let id = try book(title).id
    try library.record(.edit) { entry in
      for change in changes {
        try entry.add(change, toBook: id)
      }
    }
  }

  func book(_ title: String) throws -> Book { try library.book(named: title) }
  func titles() throws -> [String] { try library.books().map(\.displayTitle) }

  @discardableResult
  func sync(with folder: ScratchFolder) throws -> SyncReport {
    try SyncStage(library).run(with: folder.root)
  }

  /// The books without what differs between devices.
  func portableBooks() throws -> [Book] {
    var books = try library.books()
    for index in books.indices {
      books[index].id = 0
    }
    return books.sorted { $0.sources.lexicographicallyPrecedes($1.sources) }
  }

  /// The derived tables that a rebuild would change.
  func tablesUnlikeRebuild() throws -> [String] {
    let before = try library.catalog.derivedDigests()
    return try library.catalog.write(.bulk, dryRun: true) {
      try library.rebuild()
      let after = try library.catalog.derivedDigests()
      return after.filter { before[$0.key] != $0.value }.keys.sorted()
    }
  }
}

/// The seeds of a random test. SHELFIE_TEST_SEEDS=500 runs more than the usual number.
func testSeeds(usually count: UInt64) -> ClosedRange<UInt64> {
  guard let text = ProcessInfo.processInfo.environment["SHELFIE_TEST_SEEDS"], let wanted = UInt64(text) else {
    return 1...count
  }
  return 1...wanted
}

func day(_ text: String) -> PartialDate? { PartialDate(text) }
