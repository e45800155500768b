import Books
import Catalog

/// One case of a problem: a book, or a few that have it together.
struct ProblemCase {
  let books: [Int]
  /// What an example says in place of the books' titles.
  var description: String?
  /// A command that mends this very case. It is advised in place of a sheet only if there are few cases.
  var command: String?
}

/// How a kind of problem is mended.
enum Remedy {
  case command(String)
  /// The books are exported with these columns, changed in a spreadsheet, and imported.
  case sheet(columns: String)
}

/// Finds one kind of problem. A new one is a file in `Rules`, a case of `Problem`, and a line below.
protocol ProblemRule {
  /// It follows a number of books, as in "12 books with no cover".
  static var summary: String { get }
  static var remedy: Remedy { get }

  static func cases(in checkup: Checkup) throws -> [ProblemCase]
}

extension Problem {
  var rule: any ProblemRule.Type {
    switch self {
    case .undated: UndatedRule.self
    case .backwardsDates: BackwardsDatesRule.self
    case .noStatus: NoStatusRule.self
    case .duplicate: DuplicateRule.self
    case .doubtfulPair: DoubtfulPairRule.self
    case .doubtfulMerge: DoubtfulMergeRule.self
    case .sourcesDisagree: SourcesDisagreeRule.self
    case .noPages: NoPagesRule.self
    case .noAuthor: NoAuthorRule.self
    case .authorSpelling: AuthorSpellingRule.self
    case .capitals: CapitalsRule.self
    case .noCover: NoCoverRule.self
    case .guessedGenre: GuessedGenreRule.self
    }
  }
}

/// What the rules share while they look at one state of the catalog.
final class Checkup {
  let catalog: Catalog
  private var plan: DedupePlan?

  init(_ catalog: Catalog) { self.catalog = catalog }

  /// What `dedupe` would do. It is the slowest part of a checkup, and is worked out once.
  func dedupePlan() throws -> DedupePlan {
    if let plan { return plan }
    let made = try DedupePlan(for: catalog, checkingMerges: true)
    plan = made
    return made
  }

  func books(lacking gap: Filter.Gap) throws -> [Int] {
    var filter = Filter()
    filter.gaps = [gap]
    return try catalog.allBookIDs(matching: filter)
  }
}

extension [Int] {
  /// A case for each of these books.
  var asCases: [ProblemCase] { map { ProblemCase(books: [$0]) } }
}
