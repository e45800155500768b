import Books
import Importers
import OpenLibrary

package enum SubjectError: Error, CustomStringConvertible {
  case unknown(String)
  case noOtherPage(String, books: Int)

  package var description: String {
    switch self {
    case .unknown(let name): "Open Library has no books on the subject \"\(name)\""
    case .noOtherPage(let name, let count): "Open Library has no other page on \"\(name)\": it lists \(count) in all"
    }
  }
}

/// What filling a tag from a subject did.
package struct SubjectFetch {
  /// As the catalog spells it.
  package let tag: String
  package let isNewTag: Bool
  package let summary: ImportSummary
  /// Gets the fetched books their covers, synopses and average ratings.
  package let enrichment: EnrichJob
}

extension Library {
  private static let usualSubjectLimit: Int = 20
  /// Further down, a subject's works are obscure and seldom have covers.
  private static let deepestSubjectOffset: Int = 2000

  /// Imports a page of Open Library's works on a subject under a source of its own, which a reroll prunes.
  package func fetchSubject(_ name: String, limit: Int?, reroll: Bool, over network: Network) throws -> SubjectFetch {
    let known = try catalog.tally(of: .tag, named: name)
    let (tag, api) = (known?.name ?? name, API(network.fetcher))
    let source = "openlibrary-subject-" + API.slug(of: tag)
    let current = try currentPage(of: source)
    let limit = limit ?? current?.count ?? Self.usualSubjectLimit
    let offset =
      reroll ? try otherOffset(on: tag, than: current ?? 0..<limit, limit: limit, api) : current?.lowerBound ?? 0
    let page = try api.subject(tag, offset: offset, limit: limit)
    guard try !Decoding.reply(page.body).records.isEmpty else { throw SubjectError.unknown(tag) }

    var job = ImportJob(inputs: [ImportInput(bytes: page.body, name: "the subject \(tag)")])
    (job.source, job.tags, job.prune) = (source, [tag], reroll)
    let summary = try self.import(job)
    try Memory(catalog).remember([(source, "\(offset) \(limit)")])

    var filter = Filter()
    filter.tags = [tag]
    let fetched = try books(matching: filter).filter { $0.sources.contains { $0.source == source } }
    var enrichment = EnrichJob(books: fetched.map(\.id))
    enrichment.gaps.add(.averageRating)
    return SubjectFetch(tag: tag, isNewTag: known == nil, summary: summary, enrichment: enrichment)
  }

  private func currentPage(of source: String) throws -> Range<Int>? {
    let numbers = try catalog.rememberedAnswer(to: source)?.answer?.split(separator: " ").compactMap { UInt16($0) }
    guard let numbers, numbers.count == 2, numbers[1] > 0 else { return nil }
    return Int(numbers[0])..<Int(numbers[0]) + Int(numbers[1])
  }

  /// A random page with none of the current one's books, and a full one if there is any.
  private func otherOffset(on subject: String, than current: Range<Int>, limit: Int, _ api: API) throws -> Int {
    let total = try api.subject(subject, offset: 0, limit: 1).total
    let others = stride(from: 0, to: min(total, Self.deepestSubjectOffset), by: limit)
      .filter { !current.overlaps($0..<$0 + limit) }
    if let offset = others.filter({ $0 + limit <= total }).randomElement() ?? others.first { return offset }
    throw total > 0 ? SubjectError.noOtherPage(subject, books: total) : .unknown(subject)
  }
}
