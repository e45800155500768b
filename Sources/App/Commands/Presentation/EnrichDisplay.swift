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
      var bar: (label: String, bar: ProgressBar)?
      func show(_ label: String, _ unit: ProgressBar.Unit, _ done: Int, of total: Int) {
        if bar?.label != label { bar = (label, progress(label, counting: unit)) }
        bar?.bar.update(done, of: total)
      }
      defer { bar?.bar.finish() }
      var job = job
      job.progress = { [self] event in
        switch event {
        case .estimate(let books, let seconds): if seconds >= Self.slowJobSeconds { announce(books, seconds) }
        case .books(let done, let total): show("Looking up", .items("books"), done, of: total)
        case .dump(let path, let pass, let done, let total):
          show(Path.name(of: path) + (pass > 1 ? ", pass \(pass)" : ""), .bytes, done, of: total)
        }
      }
      let report = try run(job)
      if Interruption.isPending {
        note("Interrupted. What was found is saved, and running again resumes.")
      } else {
        warn(about: report)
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

  private func announce(_ books: Int, _ seconds: Int) {
    let minutes = (seconds + 30) / 60
    let time = minutes < 120 ? minutes.counting("minute") : ((minutes + 30) / 60).counting("hour")
    note("Looking up \(books.counting("book")) will be slow: about \(time) at the rate that Open Library asks for.")
    note("Ctrl-C loses nothing. For a large catalog, `shelfie enrich --dump FILE` reads Open Library's dumps instead.")
  }

  private func warn(about report: EnrichReport) {
    if report.isPartial { isPartial = true }
    var lines = report.damagedDumps
    if let reason = report.noNetwork {
      lines.append("no network (\(reason)), so \(report.failed.count.counting("book")) could not be looked up")
    } else {
      let groups = Dictionary(grouping: report.failed) { $0.detail ?? "" }
      lines += groups.sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }.map { reason, books in
        "could not finish \(books.count == 1 ? books[0].title : books.count.counting("book")): \(reason)"
      }
    }
    lines += report.warnings
    for line in lines.prefix(Self.mostWarnings) { warn(Text(line)) }
    if lines.count > Self.mostWarnings {
      warn("and \((lines.count - Self.mostWarnings).grouped) more; --json lists all")
    }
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
    if entries.count > Self.mostListed {
      print("  and \((entries.count - Self.mostListed).grouped) more; --json lists all")
    }
  }
}

extension EnrichReport {
  /// Such as "Found 40 books (38 covers, 31 synopses); 2 unsure; 1 not found".
  var summary: String {
    let gains = [(covers, "cover", "covers"), (synopses, "synopsis", "synopses"), (titles, "title", "titles")]
      .filter { $0.0 > 0 }.map { $0.counting($1, plural: $2) }.joined(separator: ", ")
    let counts: [(Int, String)] = [(unsure.count, "unsure"), (notFound.count, "not found"), (failed.count, "failed")]
    var others = counts.filter { $0.0 > 0 }.map { "; \($0.grouped) \($1)" }.joined()
    if dropped > 0 { others += "; dropped what was found for the old name of \(dropped.counting("book"))" }
    guard found > 0 else {
      return (others.isEmpty && nothingNew == 0 ? "Nothing to look up" : "Found nothing new") + others
    }
    return "Found \(found.counting("book"))" + (gains.isEmpty ? "" : " (\(gains))") + others
  }

  var json: JSONObject {
    func list(_ entries: [Entry], detail: String?) -> [JSONObject] {
      entries.map { entry in
        let object: JSONObject = ["id": entry.id, "title": entry.title]
        return detail.map { object + [$0: entry.detail] } ?? object
      }
    }
    return [
      "found": found, "covers": covers, "synopses": synopses, "titles": titles, "nothing_new": nothingNew,
      "dropped": dropped, "unsure": list(unsure, detail: "closest"), "not_found": list(notFound, detail: nil),
      "failed": list(failed, detail: "error"), "no_network": noNetwork != nil, "warnings": damagedDumps + warnings,
    ]
  }
}
