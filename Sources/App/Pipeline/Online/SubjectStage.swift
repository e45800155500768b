import Books
import Importers
import Providers

/// What filling a tag from a subject did.
package struct SubjectReport {
  /// The tag as the catalog spells it.
  package let tag: String
  package let isNewTag: Bool
  package let summary: ImportSummary
  /// The job that gets the fetched books their covers, synopses and average ratings.
  package let enrichment: EnrichJob
}

/// Fills a tag with one page of Open Library's works on the subject of that name.
///
/// The page is imported as a source of its own, such as `openlibrary-subject-gothic`, and its offset and length are
/// remembered. Fetching again brings the same page. A reroll chooses another at random, and prunes the books of the
/// last.
package final class SubjectStage: Stage {
  private static let usualLimit: Int = 20
  /// Further down, a subject's works are obscure and seldom have covers.
  private static let deepestOffset: Int = 2000

  /// With no `limit`, it fetches as many books as last time.
  package func run(tag name: String, limit: Int?, reroll: Bool, over network: Network) throws -> SubjectReport {
    let existing = try catalog.tally(of: .tag, named: name)
    let tag = existing?.name ?? name
    let api = network.openLibrary.api(with: network.fetcher)
    let source = "openlibrary-subject-" + OpenLibraryAPI.spacedSlug(of: tag)
    let slug = try api.slug(ofSubject: tag)

    let lastPage = try rememberedPage(of: source)
    let limit = limit ?? lastPage?.count ?? Self.usualLimit
    var offset = lastPage?.lowerBound ?? 0
    if reroll {
      let avoided = lastPage ?? (0..<limit)
      let total = try api.subject(slug, offset: 0, limit: 1).total
      offset = try Self.randomOffset(on: tag, total: total, limit: limit, avoiding: avoided)
    }
    let page = try api.subject(slug, offset: offset, limit: limit)
    guard !page.records.isEmpty else { throw Self.noBooksError(subject: tag) }

    var importJob = ImportJob(inputs: [ImportInput(bytes: page.body, name: "the subject \(tag)")])
    importJob.source = source
    importJob.tags = [tag]
    importJob.missingBooks = reroll ? .prune : .keep
    let summary = try ImportStage(library).run(importJob)
    try AnswerCache(catalog).remember([(question: source, answer: "\(offset) \(limit)")])

    let enrichment = try enrichJob(forTag: tag, from: source)
    return SubjectReport(tag: tag, isNewTag: existing == nil, summary: summary, enrichment: enrichment)
  }

  /// The positions of the works that were fetched last. They are stored as an offset and a length, as in "40 20".
  private func rememberedPage(of source: String) throws -> Range<Int>? {
    guard let answer = try catalog.rememberedAnswer(to: source)?.answer else { return nil }
    let numbers = answer.split(separator: " ").compactMap { UInt16($0) }
    guard numbers.count == 2 else { return nil }

    let offset = Int(numbers[0])
    let length = Int(numbers[1])
    guard length > 0 else { return nil }
    return offset..<(offset + length)
  }

  /// A job for those of the tag's books that came from the source.
  private func enrichJob(forTag tag: String, from source: String) throws -> EnrichJob {
    let shownName = try catalog.sourceRules().shownName(of: source)
    var filter = Filter()
    filter.tags = [tag]
    let fetched = try library.books(matching: filter).filter { book in
      book.sources.contains { key in key.source == shownName }
    }

    var job = EnrichJob(books: fetched.map(\.id))
    job.gaps.add(.averageRating)
    return job
  }

  /// The offset of a random page that has none of the `avoided` works. It is a full page if there is any.
  private static func randomOffset(on subject: String, total: Int, limit: Int, avoiding avoided: Range<Int>) throws
    -> Int
  {
    let allOffsets = stride(from: 0, to: min(total, deepestOffset), by: limit)
    let otherOffsets = allOffsets.filter { offset in !avoided.overlaps(offset..<(offset + limit)) }
    let fullPageOffsets = otherOffsets.filter { offset in offset + limit <= total }
    if let offset = fullPageOffsets.randomElement() { return offset }
    if let offset = otherOffsets.first { return offset }

    guard total > 0 else { throw noBooksError(subject: subject) }
    throw StageError("Open Library has no other page on \"\(subject)\": it lists \(total) in all")
  }

  private static func noBooksError(subject: String) -> StageError {
    StageError("Open Library has no books on the subject \"\(subject)\"")
  }
}
