import Books
import Catalog
import FoundationEssentials
import Glibc
import Importers
import OpenLibrary

/// Answers and misses, kept in the catalog so that nothing is asked twice.
final class Memory: AnswerMemory {
  private static let day: Int = 86_400
  private static let missLifetime: Int = 30 * day
  /// An answer is recalled only for a book that still has a gap, which Open Library may have filled by now.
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

  func recall(_ question: Question) throws -> [Candidate]? {
    try recall(key: question.key).flatMap { answer in
      guard let answer else { return [] }
      return try? decoder.decode([Candidate].self, from: Data(answer.utf8))
    }
  }

  func remember(_ answers: [Question: [Candidate]]) throws {
    try remember(answers.map { ($0.key, $1.isEmpty ? nil : String(decoding: try encoder.encode($1), as: UTF8.self)) })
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

/// What the importers make of Open Library's replies and dumps.
enum Decoding {
  typealias Contents = (records: [Record], references: [Reference])

  static func reply(_ body: [UInt8]) throws -> Contents {
    var events: [ImportEvent] = []
    var options = ReadOptions()
    options.isReply = true
    try Importer.read(ImportInput(bytes: body, name: "reply"), options: options) { events.append($0) }
    return contents(of: events)
  }

  static func dumpLine(_ line: [UInt8]) throws -> Contents {
    contents(of: try line.withUnsafeBufferPointer(OpenLibraryDump.events))
  }

  private static func contents(of events: [ImportEvent]) -> Contents {
    events.reduce(into: ([], [])) { contents, event in
      if case .record(let record) = event { contents.records.append(record) }
      if case .reference(let reference) = event { contents.references.append(reference) }
    }
  }
}
