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

  @discardableResult
  func load(_ text: String, as source: String = "sheet", _ configure: (inout ImportJob) -> Void = { _ in }) throws
    -> ImportSummary
  {
    var job = ImportJob(inputs: [ImportInput(bytes: Array(text.utf8), name: source)])
    job.source = source
    configure(&job)
    return try ImportStage(library).run(job)
  }

  /// Saves a file in the device's folder and imports it, with no word on its source.
  @discardableResult
  func importFile(_ name: String, _ text: String, daysAgo: Double = 0) throws -> ImportSummary {
    try folder.write(name, text)
    if daysAgo > 0 {
      let saved = Date(timeIntervalSinceNow: -daysAgo * 86400)
      try FileManager.default.setAttributes([.modificationDate: saved], ofItemAtPath: folder.path(name))
    }
    return try ImportStage(library).run(ImportJob(paths: [folder.path(name)]))
  }

  func change(_ title: String, _ changes: Change...) throws {
    let id = try book(title).id
    try library.record(.edit) { entry in
      for change in changes { try entry.add(change, toBook: id) }
    }
  }

  func book(_ title: String) throws -> Book { try library.book(named: title) }
  func titles() throws -> [String] { try library.books().map(\.displayTitle) }

  /// The books without what differs between devices.
  func portableBooks() throws -> [Book] {
    try library.books().map { book in
      var book = book
      book.id = 0
      return book
    }.sorted { $0.sources.lexicographicallyPrecedes($1.sources) }
  }

  /// The derived tables that a rebuild would change.
  func tablesUnlikeRebuild() throws -> [String] {
    let before = try library.catalog.derivedDigests()
    return try library.catalog.write(.bulk, dryRun: true) {
      try library.rebuild()
      return try library.catalog.derivedDigests().filter { before[$0.key] != $0.value }.keys.sorted()
    }
  }
}

func day(_ text: String) -> PartialDate? { PartialDate(text) }
