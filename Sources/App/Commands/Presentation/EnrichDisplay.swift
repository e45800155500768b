import Books
import JSON
import Pipeline
import Platform

/// How `enrich`, `run` and `tag add --fetch` show lookups.
extension Context {
  private static let slowJobSeconds: Int = 60
  private static let mostListed: Int = 20
  private static let mostWarnings: Int = 5

  /// Runs a lookup with a progress bar, lets it save on Ctrl-C, and reports its problems.
  func enrich(_ job: EnrichJob, by run: (EnrichJob) throws -> EnrichReport) rethrows -> EnrichReport {
    try Interruption.deferring {
      let bars = ProgressBarSequence(self)
      defer { bars.finish() }
      var job = job
      job.progress = { [self] event in
        show(event, on: bars)
      }

      let report = try run(job)
      if Interruption.isPending {
        note("Interrupted. What was found is saved, and running again resumes.")
      } else {
        warn(about: report)
        suggestFeed(after: report)
      }
      return report
    }
  }

  func print(_ report: EnrichReport) {
    list(report.unsure, under: "Unsure, so left as they are:")
    list(report.notFound, under: "Not found:")
    print(Text(report.summary + "."))
    if report.coversToFetch > 0 {
      print("Dumps hold no pictures: `shelfie enrich` downloads \(report.coversToFetch.counting("cover")).")
    }
  }

  private func show(_ event: EnrichJob.Progress, on bars: ProgressBarSequence) {
    switch event {
    case .estimate(let books, let seconds):
      if seconds >= Self.slowJobSeconds { announceSlowJob(books: books, seconds: seconds) }
    case .books(let done, let total):
      bars.bar("Looking up", counting: .items("books")).update(done, of: total)
    case .dump(let path, let pass, let done, let total):
      var label = Path.name(of: path)
      if pass > 1 { label += ", pass \(pass)" }
      bars.bar(label, counting: .bytes).update(done, of: total)
    }
  }

  private func announceSlowJob(books: Int, seconds: Int) {
    let minutes = (seconds + 30) / 60
    let hours = (minutes + 30) / 60
    let time = minutes < 120 ? minutes.counting("minute") : hours.counting("hour")
    note("Looking up \(books.counting("book")) will be slow: about \(time) at the rate that Open Library asks for.")
    note("Ctrl-C loses nothing. For a large catalog, `shelfie enrich --dump FILE` reads Open Library's dumps instead.")
  }

  private func warn(about report: EnrichReport) {
    if report.isPartial { isPartial = true }
    let lines = report.damagedDumps + report.failureLines + report.warnings
    for line in lines.prefix(Self.mostWarnings) {
      warn(Text(line))
    }
    let unlisted = lines.count - Self.mostWarnings
    if unlisted > 0 { warn("and \(unlisted.grouped) more; --json lists all") }
  }

  /// It is said once for each change, and not every night.
  private func suggestFeed(after report: EnrichReport) {
    guard report.coversInFeed > 0, report.noNetwork == nil, report.hasAsked else { return }
    note(
      "\(report.coversInFeed.counting("book")) from Goodreads still had no cover. The RSS link at the foot of My Books has"
    )
    note("their addresses: run `shelfie import 'THAT LINK'`, then `shelfie dedupe` and `shelfie enrich`.")
  }

  private func list(_ entries: [EnrichReport.Entry], under heading: Text) {
    guard !entries.isEmpty else { return }
    var table = Table([.init(alignRight: true), .init(shrinksTo: 20), .init(shrinksTo: 30)])
    for entry in entries.prefix(Self.mostListed) {
      let closest = [entry.provider, entry.detail].compactMap(\.self).joined(separator: " has ")
      table.add(["  \(entry.id, .dim)", Text(entry.title), Text(closest)])
    }

    print(heading)
    print(table)
    let unlisted = entries.count - Self.mostListed
    if unlisted > 0 { print("  and \(unlisted.grouped) more; --json lists all") }
  }
}

extension EnrichReport {
  /// Such as "Found 40 books (38 covers, 31 synopses); 2 unsure; 1 not found".
  var summary: String {
    var others: [String] = []
    if !unsure.isEmpty { others.append("\(unsure.count.grouped) unsure") }
    if !notFound.isEmpty { others.append("\(notFound.count.grouped) not found") }
    if !failed.isEmpty { others.append("\(failed.count.grouped) failed") }
    if dropped > 0 { others.append("dropped what was found for the old name of \(dropped.counting("book"))") }

    let opening =
      if found > 0 {
        foundSummary
      } else if others.isEmpty, nothingNew == 0 {
        "Nothing to look up"
      } else {
        "Found nothing new"
      }
    return ([opening] + others).joined(separator: "; ")
  }

  var json: JSONObject {
    [
      "found": found,
      "covers": covers,
      "synopses": synopses,
      "titles": titles,
      "pages": pageCounts,
      "nothing_new": nothingNew,
      "dropped": dropped,
      "unsure": unsure.map { JSONObject(["id": $0.id, "title": $0.title, "closest": $0.detail]) },
      "not_found": notFound.map { JSONObject(["id": $0.id, "title": $0.title]) },
      "failed": failed.map { JSONObject(["id": $0.id, "title": $0.title, "error": $0.detail]) },
      "no_network": noNetwork != nil,
      "warnings": damagedDumps + warnings,
    ]
  }

  /// A line for each reason why lookups failed, the commonest first.
  fileprivate var failureLines: [String] {
    if let reason = noNetwork {
      return ["no network (\(reason)), so \(failed.count.counting("book")) could not be looked up"]
    }
    let booksByReason = Dictionary(grouping: failed) { $0.detail ?? "" }
    let groups = booksByReason.sorted { left, right in
      if left.value.count != right.value.count { return left.value.count > right.value.count }
      return left.key < right.key
    }
    return groups.map { reason, books in
      let subject = books.count == 1 ? books[0].title : books.count.counting("book")
      return "could not finish \(subject): \(reason)"
    }
  }

  /// Such as "Found 40 books (38 covers, 31 synopses)".
  private var foundSummary: String {
    var gains: [String] = []
    if covers > 0 { gains.append(covers.counting("cover")) }
    if synopses > 0 { gains.append(synopses.counting("synopsis", plural: "synopses")) }
    if titles > 0 { gains.append(titles.counting("title")) }
    if pageCounts > 0 { gains.append(pageCounts.counting("page count")) }

    let books = "Found \(found.counting("book"))"
    guard !gains.isEmpty else { return books }
    return "\(books) (\(gains.joined(separator: ", ")))"
  }
}
