import Books

/// One kind of output that fills a folder.
///
/// Several jobs may share a folder. `export --by tag --format csv` is the job `tag-csv` and `collage --by tag` is the
/// job `tag-collage`. When a tag is gone, each removes its own file for that tag and leaves the other's.
struct FolderJob {
  /// What the manifest calls the job.
  let name: String
  let audience: Audience
  /// The tags given to `--not-tag`.
  let excludedTags: [String]
  /// Nil unless the job is a part of `shelfie run`.
  let run: RunScope?
  /// A folder has one site, so a site's job takes over the pages of whichever catalog wrote them.
  var isSite: Bool = false
}

/// What all the results of one `shelfie run` have in common.
struct RunScope {
  /// The books that the run publishes. Any other counts as hidden, in the files of other jobs too.
  var published: Filter
  let audience: Audience
  /// The files that the run has just imported, which it must not replace.
  let inputs: [String]
}

/// Says which of the files that a job made before are to stay, although it has not made them this time.
///
/// No rule keeps a file that shows a hidden book.
struct KeepRule {
  /// Is given the file's path from the folder.
  let keeps: (_ name: String) throws -> Bool

  static var keepAll: KeepRule { KeepRule { _ in true } }
  static var keepNone: KeepRule { KeepRule { _ in false } }
}
