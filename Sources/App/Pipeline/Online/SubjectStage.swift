import Books
import Importers
import Providers

/// What filling a tag from a subject did.
package struct SubjectReport {
  /// As the catalog spells it.
  package let tag: String
  package let isNewTag: Bool
  package let summary: ImportSummary
  /// Gets the fetched books their covers, synopses and average ratings.
  package let enrichment: EnrichJob
}

/// Imports a page of Open Library's works on a subject under a source of its own, which a reroll prunes.
package final class SubjectStage: Stage {
  private static let usualLimit: Int = 20
  /// Further down, a subject's works are obscure and seldom have covers.
  private static let deepestOffset: Int = 2000

  /// With no `limit`, it fetches as many books as last time.
  package func run(tag name: String, limit: Int?, reroll: Bool, over network: Network) throws -> SubjectReport {
    let known = try library.catalog.tally(of: .tag, named: name)
    let (tag, api) = (known?.name ?? name, network.openLibrary.api(with: network.fetcher))
    let source = "openlibrary-subject-" + OpenLibraryAPI.spacedSlug(of: tag)
    let slug = try api.slug(ofSubject: tag)
    let current = try currentPage(of: source)
    let limit = limit ?? current?.count ?? Self.usualLimit
    let offset =
      reroll
      ? try otherOffset(on: tag, slug: slug, than: current ?? 0..<limit, limit: limit, api) : current?.lowerBound ?? 0
    let page = try api.subject(slug, offset: offset, limit: limit)
    guard !page.records.isEmpty else { throw Self.unknown(tag) }

    var intake = ImportJob(inputs: [ImportInput(bytes: page.body, name: "the subject \(tag)")])
    intake.source = source
    intake.tags = [tag]
    intake.missingBooks = reroll ? .prune : .keep
    let summary = try ImportStage(library).run(intake)
    try AnswerCache(library.catalog).remember([(source, "\(offset) \(limit)")])

    var filter = Filter()
    filter.tags = [tag]
    let shownSource = try catalog.sourceRules().shownName(of: source)
    let fetched = try library.books(matching: filter).filter { $0.sources.contains { $0.source == shownSource } }
    var enrichment = EnrichJob(books: fetched.map(\.id))
    enrichment.gaps.add(.averageRating)
    return SubjectReport(tag: tag, isNewTag: known == nil, summary: summary, enrichment: enrichment)
  }

  private func currentPage(of source: String) throws -> Range<Int>? {
    let numbers = try library.catalog.rememberedAnswer(to: source)?.answer?.split(separator: " ").compactMap {
      UInt16($0)
    }
    guard let numbers, numbers.count == 2, numbers[1] > 0 else { return nil }
    return Int(numbers[0])..<Int(numbers[0]) + Int(numbers[1])
  }

  /// A random page with none of the current one's books, and a full one if there is any.
  private func otherOffset(
    on subject: String, slug: String, than current: Range<Int>, limit: Int, _ api: OpenLibraryAPI
  ) throws
    -> Int
  {
    let total = try api.subject(slug, offset: 0, limit: 1).total
    let others = stride(from: 0, to: min(total, Self.deepestOffset), by: limit)
      .filter { !current.overlaps($0..<$0 + limit) }
    if let offset = others.filter({ $0 + limit <= total }).randomElement() ?? others.first { return offset }
    guard total > 0 else { throw Self.unknown(subject) }
    throw StageError("Open Library has no other page on \"\(subject)\": it lists \(total) in all")
  }

  private static func unknown(_ subject: String) -> StageError {
    StageError("Open Library has no books on the subject \"\(subject)\"")
  }
}
