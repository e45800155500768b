import Books
import Exporters
import Platform

/// What a folder's manifest says of one file.
///
/// An entry answers two questions. Its digest says whether the file is still as shelfie wrote it, and so may be
/// replaced or removed. Its audience and books say whether it has to be removed. If `poetry.png` lists a book that has
/// since become private, the next job for others removes it; if the reader has retouched it, the job names it instead.
struct ManifestEntry: Equatable, Sendable {
  /// A digest that no file fits. It is for a file that holds the reader's words, which must never count as shelfie's.
  static let digestOfNoFile: FileDigest = FileDigest(size: -1, hash: 0)

  var maker: Maker
  /// The file is shelfie's only while it fits this digest.
  var digest: FileDigest
  /// The books that the file shows or counts. Nil for an adopted file, which was found without an entry.
  var books: BookKeyList?
  /// The choices that the file was made with, where its maker needs them again: a `CardRecipe`, a cover's size, or a
  /// `Recipe`.
  var recipe: String = ""
}

/// A file that a manifest lists.
struct ListedFile: Sendable {
  /// The file's path from the folder.
  let name: String
  let entry: ManifestEntry
}

/// Who made a file: which job, from which catalog, and for whom.
///
/// It is a class so that the files of one job can share one, which keeps a large manifest small in memory.
final class Maker: Equatable, Sendable {
  /// The kind of output, such as "gallery" or "tag-csv". It says nothing of the filters.
  let job: String
  /// A short hash of the catalog's path. Nil for a site and a run, which any catalog may take over, and for an adopted
  /// file, whose catalog is unknown.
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
