import Books
import Catalog
import FoundationEssentials
import Glibc
import Providers

/// Remembers in the catalog what each request gave, so that nothing is asked twice.
///
/// A question is a key such as `isbn:9780306406157`. Its answer is the listings as JSON, or for a cover, its name in
/// the cover store. A request that found nothing is remembered too, as a miss.
final class AnswerCache: AnswerStore {
  /// What is remembered about a question.
  enum Recalled {
    /// It has not been asked, or so long ago that it should be asked again.
    case unknown
    case miss
    case answer(String)
  }

  private static let missLifetime: Int = 30 * PartialDate.secondsPerDay
  /// Answers expire too: one is recalled only for a book that still has a gap, which the provider may have filled
  /// since.
  private static let answerLifetime: Int = 180 * PartialDate.secondsPerDay

  private let catalog: Catalog
  /// While refreshing, only the questions that this run has asked are recalled.
  private let isRefreshing: Bool
  /// It is filled only while refreshing.
  private var askedInThisRun: Set<String> = []
  private let decoder: JSONDecoder = JSONDecoder()
  private let encoder: JSONEncoder = JSONEncoder()

  init(_ catalog: Catalog, refreshing: Bool = false) {
    self.catalog = catalog
    isRefreshing = refreshing
  }

  /// Returns nil if the question has to be asked, and no listings for a miss.
  func listings(for key: String) throws -> [Listing]? {
    switch try recall(key: key) {
    case .unknown: return nil
    case .miss: return []
    case .answer(let json): return try? decoder.decode([Listing].self, from: Data(json.utf8))
    }
  }

  func remember(_ answers: [String: [Listing]]) throws {
    let encoded = try answers.map { question, listings in
      (question: question, answer: try json(of: listings))
    }
    try remember(encoded)
  }

  func recall(key: String) throws -> Recalled {
    if isRefreshing, !askedInThisRun.contains(key) { return .unknown }
    guard let remembered = try catalog.rememberedAnswer(to: key) else { return .unknown }

    let lifetime = remembered.answer == nil ? Self.missLifetime : Self.answerLifetime
    guard remembered.time > time(nil) - lifetime else { return .unknown }
    guard let answer = remembered.answer else { return .miss }
    return .answer(answer)
  }

  /// An answer of nil is a miss.
  func remember(_ answers: [(question: String, answer: String?)]) throws {
    try catalog.remember(answers, at: time(nil))
    if isRefreshing {
      askedInThisRun.formUnion(answers.map(\.question))
    }
  }

  private func json(of listings: [Listing]) throws -> String? {
    guard !listings.isEmpty else { return nil }
    return String(decoding: try encoder.encode(listings), as: UTF8.self)
  }
}
