import Books
import Catalog
import Platform
import Reconcile

/// The rules in force for turning records into a book.
///
/// Once made it needs no database, so it can be handed to another thread. It loads the genre rules on first use, so
/// only one thread may use it at a time.
final class Derivation {
  /// The reader's own genre rules. Both parts are nil if only the built-in rules apply.
  struct RulesSource: Equatable {
    var text: String?
    /// The name of the file that they came from.
    var name: String?
  }

  /// The changes to the whole catalog, such as renamed tags.
  let catalogChanges: [RecordedChange]
  let resolver: Resolver
  let genreRenames: GenreRenames
  /// Books have derived genres only once the genres stage has run.
  private(set) var derivesGenres: Bool = false
  private(set) var rulesSource: RulesSource = RulesSource()
  private(set) var guessesGenres: Bool = true
  private var loadedRules: GenreRules?

  init(_ catalog: Catalog) throws {
    catalogChanges = try catalog.catalogChanges()
    resolver = Resolver(catalogChanges: catalogChanges, aliases: try catalog.authorAliases())
    genreRenames = GenreRenames(catalogChanges)

    for recorded in catalogChanges {
      switch recorded.change {
      case .genreGuesses(let areOn):
        guessesGenres = areOn
      case .genreRules(let text, let name):
        rulesSource = RulesSource(text: text, name: name)
        derivesGenres = true
      default:
        break
      }
    }
  }

  /// The rules are loaded on first use, since many commands never need them.
  func genreRules() throws -> GenreRules {
    if let loadedRules { return loadedRules }
    let rules = try GenreRules(extending: rulesSource.text, named: rulesSource.name ?? "the catalog's rules")
    loadedRules = rules
    return rules
  }

  /// Derives a book with only its stated genres. `GenreDeriver` adds the others, which rest on the author's other
  /// books.
  func book(from states: [RecordState], changes: [RecordedChange], isDeleted: Bool) throws -> DerivedBook {
    var derived = resolver.derive(states, changes: changes, isDeleted: isDeleted)
    if !derived.book.genres.isEmpty {
      let rules = try genreRules()
      let genres = derived.book.genres.flatMap(rules.genres(stated:))
      derived.book.genres = genreRenames.apply(to: genres.withoutRepeats(by: \.caseFolded), changes: changes)
    }
    return derived
  }
}
