import Catalog
import FoundationEssentials
import Glibc
import Providers

/// Answers and misses, kept in the catalog so that nothing is asked twice.
final class AnswerCache: AnswerStore {
  private static let day: Int = 86_400
  private static let missLifetime: Int = 30 * day
  /// An answer is recalled only for a book that still has a gap, which the provider may have filled by now.
  private static let answerLifetime: Int = 180 * day

  private let catalog: Catalog
  /// While refreshing, the questions that this run has asked. Only these are recalled.
  private var fresh: Set<String>?
  private let decoder: JSONDecoder = JSONDecoder()
  private let encoder: JSONEncoder = JSONEncoder()

  init(_ catalog: Catalog, refreshing: Bool = false) {
    self.catalog = catalog
    fresh = refreshing ? [] : nil
  }

  func listings(for key: String) throws -> [Listing]? {
    try recall(key: key).flatMap { answer in
      guard let answer else { return [] }
      return try? decoder.decode([Listing].self, from: Data(answer.utf8))
    }
  }

  func remember(_ answers: [String: [Listing]]) throws {
    try remember(answers.map { ($0, $1.isEmpty ? nil : String(decoding: try encoder.encode($1), as: UTF8.self)) })
  }

  /// Nil if nothing is known, and `.some(nil)` for a miss.
  func recall(key: String) throws -> String?? {
    guard fresh?.contains(key) ?? true, let (answer, asked) = try catalog.rememberedAnswer(to: key),
      asked > time(nil) - (answer == nil ? Self.missLifetime : Self.answerLifetime)
    else { return nil }
    return .some(answer)
  }

  func remember(_ answers: [(question: String, answer: String?)]) throws {
    try catalog.remember(answers, at: time(nil))
    fresh?.formUnion(answers.map(\.question))
  }
}
