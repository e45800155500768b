import Books
import Catalog
import Platform
import Reconcile

/// The rules in force for turning records into a book. Once made it needs no database, so any thread can use it.
final class Derivation {
  let catalogChanges: [RecordedChange]
  let resolver: Resolver
  /// Books have derived genres only once the genres stage has run.
  let derivesGenres: Bool
  private(set) var rulesSource: (text: String?, name: String?) = (nil, nil)
  private(set) var guessesGenres: Bool = true
  private var loadedRules: GenreRules?

  init(_ catalog: Catalog) throws {
    catalogChanges = try catalog.catalogChanges()
    resolver = Resolver(catalogChanges: catalogChanges, aliases: try catalog.authorAliases())
    var derivesGenres = false
    for recorded in catalogChanges {
      if case .genreGuesses(let areOn) = recorded.change { guessesGenres = areOn }
      guard case .genreRules(let text, let name) = recorded.change else { continue }
      rulesSource = (text, name)
      derivesGenres = true
    }
    self.derivesGenres = derivesGenres
  }

  /// Loaded on first use, which many commands never come to.
  func genreRules() throws -> GenreRules {
    if let loadedRules { return loadedRules }
    let rules = try GenreRules(extending: rulesSource.text, named: rulesSource.name ?? "the catalog's rules")
    loadedRules = rules
    return rules
  }

  /// It has only its stated genres. `GenreDeriver` adds the others, since they rest on the author's other books too.
  func book(from states: [RecordState], changes: [RecordedChange], isDeleted: Bool) throws -> DerivedBook {
    var derived = resolver.derive(states, changes: changes, isDeleted: isDeleted)
    if !derived.book.genres.isEmpty {
      derived.book.genres = derived.book.genres.flatMap(try genreRules().genres(stated:)).withoutRepeats(
        by: \.caseFolded)
    }
    return derived
  }
}
