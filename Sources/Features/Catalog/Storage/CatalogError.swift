import SQLite

/// Why a catalog cannot be opened, read or written. Each description says what the reader can do about it.
package enum CatalogError: Error, CustomStringConvertible {
  case missing(path: String)
  case notACatalog(path: String)
  /// The catalog has the format `found`, and this version reads formats up to `known`.
  case tooNew(path: String, found: Int, known: Int)
  /// Another writer has the catalog. `heldBy` describes it if it is a shelfie, and `waited` is in seconds.
  case busy(path: String, heldBy: String?, waited: Double)
  /// SQLite found the file corrupt.
  case damaged(path: String, cause: String)
  /// A stored fact is missing or cannot be decoded.
  case damagedFact(what: String)

  package static let damageAdvice: String =
    "keep a copy of the file, then restore a backup, or move it away and sync a new catalog from your sync folder"

  /// What is damaged, if that is what the error is about.
  package static func damage(in error: any Error) -> String? {
    switch error {
    case let error as SQLiteError where error.isDamage: error.message
    case Self.damaged(_, let cause): cause
    case Self.damagedFact(let what): "\(what) cannot be read"
    default: nil
    }
  }

  /// Turns SQLite's report of a corrupt file into `damaged`, which has advice. Any other error is returned as it is.
  static func explaining(_ error: any Error) -> any Error {
    guard let error = error as? SQLiteError, error.isDamage else { return error }
    return Self.damaged(path: error.path, cause: error.message)
  }

  package var description: String {
    switch self {
    case .missing(let path):
      "there is no catalog at \(path). Make one with `shelfie import FILE` or `shelfie add`, or name one with --catalog"
    case .notACatalog(let path):
      "\(path) is not a shelfie catalog, and was left untouched. Name another file with --catalog"
    case .tooNew(let path, let found, let known):
      "\(path) was written by a newer shelfie (format \(found); this one reads up to \(known)), and was left untouched. "
        + "Upgrade shelfie to open it"
    case .busy(let path, let otherWriter, let waited):
      "\(path) is held by \(otherWriter ?? "another program"); gave up after \(Int(waited.rounded())) s. "
        + "Try again when it is done, or wait longer with --wait SECONDS"
    case .damaged(let path, let cause):
      "\(path) is damaged (\(cause)). To repair it, \(Self.damageAdvice)"
    case .damagedFact(let what):
      "the catalog is damaged: \(what) cannot be read. To repair it, \(Self.damageAdvice)"
    }
  }
}
