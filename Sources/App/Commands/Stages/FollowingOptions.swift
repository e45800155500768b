import Arguments
import Books
import Pipeline
import Reconcile

/// The options of `import` and `run` for which source a file continues, and what happens to the books that it lacks.
enum FollowingOptions {
  static let source = Option.optional(
    "source", .name("NAME"), "Whose list this is; by default the source that has most of its rows"
  ).reaching(.section)
  static let keepMissing = Option.flag("keep-missing", "Keep the source's books that the file no longer has")
  static let prune = Option.flag("prune", "Let the books that the file lacks go, however many they are").reaching(
    .presets)

  static let exclusive: [[any Declared]] = [[keepMissing, prune]]
}

extension Context {
  /// An import of these files, folders and URLs, with the options that `import` and `run` share.
  ///
  /// The URLs are not fetched yet.
  func importJob(of operands: [String], format: String? = nil) throws -> ImportJob {
    let paths = operands.filter { !FeedDownload.isURL($0) }
    var job = try ImportJob(
      paths: paths, withEbooks: self[ImportCommand.ebooks], withNotes: self[ImportCommand.markdown])
    job.options = try readOptions(format: format)
    job.forgetsOptions = self[ReadingOptions.forget]
    job.source = self[FollowingOptions.source]?.composed
    if job.source == SourceKind.manual.name {
      throw CommandError.usage("the source manual holds the books that are added by hand")
    }
    job.covers = self[ImportCommand.covers]
    job.asOf = self[ImportCommand.asOf]
    if self[FollowingOptions.keepMissing] { job.missingBooks = .keep }
    if self[FollowingOptions.prune] { job.missingBooks = .prune }
    return job
  }

  /// Fetches all the pages of the URLs among the operands.
  func download(urlsAmong operands: [String], into job: inout ImportJob) throws {
    let urls = operands.filter(FeedDownload.isURL)
    guard !urls.isEmpty else { return }
    let network = try requireNetwork(for: "importing a URL")
    let download = try FeedDownload(urls, over: network)

    let bar = progress("Downloading", counting: .items("books"))
    let warnings = Result { try download.fill(&job) { bar.update($0, of: nil) } }
    bar.finish()
    for warning in try warnings.get() {
      warn(Text(warning))
    }
  }
}
