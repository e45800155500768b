import Books
import Exporters
import Platform

/// What a folder's manifest says of one file.
struct ManifestEntry: Equatable, Sendable {
  var maker: Maker
  /// The file is shelfie's only while this fits.
  var digest: FileDigest
  /// The books that it shows or counts. Nil for a file that was found without an entry.
  var books: [BookKey]?
  /// What it was made from, where its maker needs that again.
  var recipe: String = ""

  /// For a file that holds the reader's words, and so may never be taken for shelfie's alone.
  static let digestOfNoFile: FileDigest = FileDigest(size: -1, hash: 0)
}

/// Who made a file. The files of one job share one, which keeps a large manifest small in memory.
final class Maker: Equatable, Sendable {
  /// The kind of output, such as "gallery" or "tag-csv". It says nothing of the filters.
  let job: String
  /// A short hash of the catalog's path. Nil for a site and a run, which any catalog may carry on.
  let catalog: String?
  let audience: Audience

  init(job: String, catalog: String?, audience: Audience) {
    self.job = job
    self.catalog = catalog
    self.audience = audience
  }

  static func == (left: Maker, right: Maker) -> Bool {
    left.job == right.job && left.catalog == right.catalog && left.audience == right.audience
  }
}
