import Books
import Catalog
import Platform
import Reconcile

/// Brings the derived tables in line with the facts.
///
/// An edit and a rebuild take the same path, over fewer or more records. Each record is read together with all that are
/// tied to it, as a `Component`, which is resolved into books, whose rows are then written. For example, undoing the
/// merge of records 4 and 9 reads both as one component, and replaces book 4 with books 4 and 9.
struct Deriver {
  /// The rows of some books, ready to be written.
  private struct ResolvedBatch {
    /// All the records of those books.
    let records: [Int]
    let rows: DerivedRows
  }

  /// How the new rows get into the tables.
  private enum WriteMode {
    /// The tables are empty.
    case insert
    /// The books may have rows already. `willReplace` is given their records while those rows are still there.
    case replace(willReplace: ([Int]) throws -> Void = { _ in })
  }

  /// Identifies a merge, which is among the changes of each record that it names.
  private struct MergeID: Hashable {
    let entry: Int
    let sequence: Int
  }

  private static let batchSize: Int = 4096

  private let catalog: Catalog
  private let derivation: Derivation
  private let reader: FactReader
  private let references: ReferenceResolver

  /// Make it inside a write, after the facts are in.
  init(_ catalog: Catalog) throws {
    self.catalog = catalog
    derivation = try Derivation(catalog)
    reader = FactReader(catalog)
    references = ReferenceResolver(catalog)
  }

  /// Derives again what `impact` touches. `added` are books that an import has written itself, which lack only genres.
  func refresh(_ impact: Impact, added: Range<Int> = 0..<0) throws {
    let turnsGenresOff = impact.touchesGenreRules && !derivation.derivesGenres
    if impact.affectsAllBooks || turnsGenresOff {
      try rebuild()
      return
    }

    let writer = try DerivedWriter(catalog)
    var genres = GenreDeriver(catalog, derivation)
    let mode = WriteMode.replace(willReplace: { books in try genres.willReplace(books: books) })
    try derive(impact.records.sorted(), into: writer, withFormerBooks: true, mode: mode)
    if impact.touchesDeclarations {
      try declareLabels(in: writer)
    }
    try writer.removeUnused()

    if impact.touchesGenreRules {
      try refreshGenres()
    } else {
      try genres.refresh(added: added)
    }
  }

  /// Empties the derived tables and fills them again.
  func rebuild() throws {
    try catalog.emptyDerivedTables()
    try deriveAll(into: DerivedWriter(catalog), mode: .insert)
  }

  /// Gives what `rebuild` does, but writes only what differs. It needs sound indexes.
  ///
  /// Returns the tables that it may have changed.
  func rebuildInPlace() throws -> Set<String> {
    let writer = try DerivedWriter(catalog)
    try writer.distrustStoredRows()
    try deriveAll(into: writer, mode: .replace())

    var tables = writer.changedTables.union(Catalog.tablesWrittenSeparately)
    // `GenreDeriver` writes through a writer of its own.
    if derivation.derivesGenres {
      tables.formUnion(["books", "book_genres"])
    }
    return tables
  }

  /// Derives every book's genres again.
  func refreshGenres() throws {
    let writer = try DerivedWriter(catalog)
    // The rules also give stated genres their proper spelling.
    try derive(catalog.bookIDs(withStatedGenres: true), into: writer, withFormerBooks: true, mode: .replace())
    try writer.removeUnused()
    try GenreDeriver(catalog, derivation).refreshAll()
  }

  private func deriveAll(into writer: DerivedWriter, mode: WriteMode) throws {
    try derive(catalog.recordIDs(), into: writer, withFormerBooks: false, mode: mode)
    try declareLabels(in: writer)
    try writer.removeUnused()
    if derivation.derivesGenres {
      try GenreDeriver(catalog, derivation).refreshAll()
    }
  }

  /// Reads, resolves and writes the books of `records`.
  ///
  /// `withFormerBooks` also takes in the records that shared a book with them before the new facts.
  private func derive(_ records: [Int], into writer: DerivedWriter, withFormerBooks: Bool, mode: WriteMode) throws {
    var done: Set<Int> = []
    guard records.count > Self.batchSize else {
      let components = try read(records[...], withFormerBooks: withFormerBooks, done: &done)
      try write(resolve(components, for: writer), to: writer, mode: mode)
      return
    }

    // With its names loaded, the writer can make rows without the database.
    try writer.loadAllNames()
    try reader.preloadLinksAndChanges()

    // While one batch is resolved on another thread, this one writes the batch before it and reads the one after.
    // The empty batch at the end gives the last real one its turn to be resolved.
    var unresolved: [Component] = []
    var unwritten: ResolvedBatch?
    for batch in records.batches(of: Self.batchSize) + [[]] {
      let components = unresolved
      let resolved = try inParallelUnchecked {
        // The other thread owns `components` and `derivation`, and asks the writer only to make rows.
        try resolve(components, for: writer)
      } meanwhile: {
        // This thread owns the database, `unwritten`, `unresolved` and `done`.
        if let unwritten {
          try write(unwritten, to: writer, mode: mode)
        }
        unresolved = try read(batch, withFormerBooks: withFormerBooks, done: &done)
      }
      unwritten = resolved
    }
    if let unwritten {
      try write(unwritten, to: writer, mode: mode)
    }
  }

  /// Reads the component of each record. `done` gathers the members of components, so that none is read twice.
  private func read(_ records: ArraySlice<Int>, withFormerBooks: Bool, done: inout Set<Int>) throws -> [Component] {
    var components: [Component] = []
    for record in records where !done.contains(record) {
      let members = try factsOfComponent(around: record, withFormerBook: withFormerBooks)
      // A record that stands alone cannot come up again, and most do.
      if members.count > 1 {
        done.formUnion(members.map(\.id))
      }
      components.append(try Component(members, references: references))
    }
    return components
  }

  private func resolve(_ components: [Component], for writer: DerivedWriter) throws -> ResolvedBatch {
    let books = try components.flatMap { try $0.books(under: derivation) }

    // The full-text index is much faster when ids rise.
    let order = books.indices.sorted { books[$0].book.id < books[$1].book.id }
    let rows = DerivedRows()
    for index in order {
      try writer.add(books[index], to: rows)
    }
    return ResolvedBatch(records: books.flatMap(\.records), rows: rows)
  }

  private func write(_ batch: ResolvedBatch, to writer: DerivedWriter, mode: WriteMode) throws {
    switch mode {
    case .insert:
      try writer.insert(batch.rows)
    case .replace(let willReplace):
      try willReplace(batch.records)
      try writer.replace(books: batch.records, with: batch.rows)
    }
  }

  /// The facts of a record and of all that share a book with it, before or after the new facts.
  ///
  /// The search follows three kinds of tie: the book in the derived tables, dedupe's cluster, and the reader's merges.
  private func factsOfComponent(around start: Int, withFormerBook: Bool) throws -> [RecordFacts] {
    var members: [RecordFacts] = []
    var found: Set<Int> = [start]
    var waiting = [start]
    var seenBooks: Set<Int> = []
    var seenClusters: Set<Int> = []
    var seenMerges: Set<MergeID> = []

    while let id = waiting.popLast() {
      let facts = try reader.facts(of: id)
      members.append(facts)

      var neighbours: [Int] = []
      if withFormerBook {
        let book = try catalog.book(ofRecord: id)
        if seenBooks.insert(book).inserted {
          neighbours += try catalog.records(ofBook: book)
        }
      }
      if let cluster = facts.link?.cluster, seenClusters.insert(cluster).inserted {
        neighbours += try records(inCluster: cluster, besides: found)
      }
      for merge in facts.changes where merge.change == .merge {
        if seenMerges.insert(MergeID(entry: merge.entry, sequence: merge.sequence)).inserted {
          neighbours += merge.records
        }
      }

      for neighbour in neighbours where !found.contains(neighbour) {
        found.insert(neighbour)
        waiting.append(neighbour)
      }
    }
    return members
  }

  /// The records whose link in force puts them in the cluster.
  private func records(inCluster cluster: Int, besides found: Set<Int>) throws -> [Int] {
    try catalog.records(everInCluster: cluster).filter { record in
      guard !found.contains(record) else { return false }
      return try reader.link(of: record)?.cluster == cluster
    }
  }

  /// Writes the tags, genres and lists that the reader has declared, which exist even without a book.
  private func declareLabels(in writer: DerivedWriter) throws {
    for label in Change.Label.allCases {
      try writer.declare(label, Resolver.declared(label, in: derivation.catalogChanges))
    }
  }
}
