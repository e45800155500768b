import Books
import Catalog
import Platform
import Reconcile

/// Brings the derived tables in line with the facts. An edit and a rebuild take the same path, over more or fewer records.
struct Deriver {
  private typealias Resolved = (records: [Int], rows: DerivedRows)
  private static let batchSize: Int = 4096

  private let catalog: Catalog
  private let derivation: Derivation
  private let reader: FactReader
  private let references: ReferenceResolver

  /// Use it inside a write, after the facts are in.
  init(_ catalog: Catalog) throws {
    self.catalog = catalog
    derivation = try Derivation(catalog)
    reader = FactReader(catalog)
    references = ReferenceResolver(catalog)
  }

  /// `added` are books that an import has written itself.
  func refresh(_ impact: Impact, added: Range<Int> = 0..<0) throws {
    guard !impact.isTotal, derivation.derivesGenres || !impact.touchesGenreRules else { return try rebuild() }
    let writer = try DerivedWriter(catalog)
    var genres = GenreDeriver(catalog, derivation)
    try derive(impact.records.sorted(), into: writer, withFormerBooks: true) { try genres.willReplace(books: $0) }
    if impact.touchesDeclarations { try declare(in: writer) }
    try writer.removeUnused()
    try impact.touchesGenreRules ? refreshGenres() : genres.refresh(added: added)
  }

  func rebuild() throws {
    try catalog.emptyDerivedTables()
    try deriveAll(into: DerivedWriter(catalog), willReplace: nil)
  }

  /// Gives what `rebuild` does, but writes only what differs. It needs sound indexes.
  ///
  /// Returns the tables that it may have changed.
  func rebuildInPlace() throws -> Set<String> {
    let writer = try DerivedWriter(catalog)
    try writer.distrustStoredRows()
    try deriveAll(into: writer) { _ in }
    return writer.changedTables.union(Catalog.tablesWrittenSeparately).union(
      derivation.derivesGenres ? ["books", "book_genres"] : [])
  }

  /// Derives every book's genres again.
  func refreshGenres() throws {
    let writer = try DerivedWriter(catalog)
    // The rules also give stated genres their proper spelling.
    try derive(catalog.bookIDs(withStatedGenres: true), into: writer, withFormerBooks: true) { _ in }
    try writer.removeUnused()
    try GenreDeriver(catalog, derivation).refreshAll()
  }

  private func deriveAll(into writer: DerivedWriter, willReplace: (([Int]) throws -> Void)?) throws {
    try derive(catalog.recordIDs(), into: writer, withFormerBooks: false, willReplace: willReplace)
    try declare(in: writer)
    try writer.removeUnused()
    if derivation.derivesGenres { try GenreDeriver(catalog, derivation).refreshAll() }
  }

  /// While one batch is resolved on another thread, this one writes the batch before it and reads the one after.
  ///
  /// With no `willReplace`, the tables are empty.
  private func derive(
    _ records: [Int], into writer: DerivedWriter, withFormerBooks: Bool, willReplace: (([Int]) throws -> Void)?
  ) throws {
    var done: Set<Int> = []
    func read(_ batch: ArraySlice<Int>) throws -> [Component] {
      try batch.compactMap { record in
        guard !done.contains(record) else { return nil }
        let facts = try component(around: record, withFormerBook: withFormerBooks)
        if facts.count > 1 { done.formUnion(facts.map(\.id)) }
        return try Component(facts, references: references)
      }
    }
    func write(_ batch: Resolved?) throws {
      guard let batch else { return }
      guard let willReplace else { return try writer.insert(batch.rows) }
      try willReplace(batch.records)
      try writer.replace(books: batch.records, with: batch.rows)
    }
    guard records.count > Self.batchSize else { return try write(resolve(read(records[...]), for: writer)) }
    try writer.loadAllNames()
    try reader.expectMany()
    var (unresolved, unwritten): ([Component], Resolved?) = ([], nil)
    for batch in records.batches(of: Self.batchSize) + [[]] {
      let components = unresolved
      let resolved = try beside {
        try resolve(components, for: writer)
      } meanwhile: {
        try write(unwritten)
        unresolved = try read(batch)
      }
      unwritten = resolved
    }
    try write(unwritten)
  }

  private func resolve(_ components: [Component], for writer: DerivedWriter) throws -> Resolved {
    let books = try components.flatMap { try $0.books(under: derivation) }
    let rows = DerivedRows()
    // The full-text index is much faster when ids rise.
    for index in books.indices.sorted(by: { books[$0].book.id < books[$1].book.id }) {
      try writer.add(books[index], to: rows)
    }
    return (books.flatMap(\.records), rows)
  }

  /// The record with all that share a book with it, before or after the new facts.
  private func component(around start: Int, withFormerBook: Bool) throws -> [RecordFacts] {
    var component: [RecordFacts] = []
    var (found, waiting) = (Set([start]), [start])
    var (books, clusters, merges) = (Set<Int>(), Set<Int>(), Set<[Int]>())
    while let id = waiting.popLast() {
      let facts = try reader.facts(of: id)
      component.append(facts)
      var neighbours: [Int] = []
      if withFormerBook, case let book = try catalog.book(ofRecord: id), books.insert(book).inserted {
        neighbours += try catalog.records(ofBook: book)
      }
      if let cluster = facts.link?.cluster, clusters.insert(cluster).inserted {
        neighbours += try catalog.records(everInCluster: cluster).filter {
          try !found.contains($0) && reader.link(of: $0)?.cluster == cluster
        }
      }
      for merge in facts.changes where merge.change == .merge && merges.insert([merge.entry, merge.sequence]).inserted {
        neighbours += merge.records
      }
      waiting += neighbours.filter { found.insert($0).inserted }
    }
    return component
  }

  private func declare(in writer: DerivedWriter) throws {
    for label in Change.Label.allCases {
      try writer.declare(label, Resolver.declared(label, in: derivation.catalogChanges))
    }
  }
}
