import SQLite

package enum CatalogError: Error, CustomStringConvertible {
  case missing(path: String)
  case notACatalog(path: String)
  case tooNew(path: String, found: Int, known: Int)
  case busy(path: String, holder: String?, waited: Double)
  case damaged(path: String, cause: String)
  case damagedFact(what: String)

  package static let damageAdvice: String =
    "keep a copy of the file, then restore a backup, or move it away and sync a new catalog from your sync folder"

  /// What is damaged, if that is what the error is about.
  package static func damage(in error: any Error) -> String? {
    if let error = error as? SQLiteError { return error.isDamage ? error.message : nil }
    switch error {
    case Self.damaged(_, let cause): return cause
    case Self.damagedFact(let what): return "\(what) cannot be read"
    default: return nil
    }
  }

  /// Gives SQLite's word of damage the advice that it lacks.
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
    case .busy(let path, let holder, let waited):
      "\(path) is held by \(holder ?? "another program"); gave up after \(Int(waited.rounded())) s. "
        + "Try again when it is done, or wait longer with --wait SECONDS"
    case .damaged(let path, let cause): "\(path) is damaged (\(cause)). To repair it, \(Self.damageAdvice)"
    case .damagedFact(let what): "the catalog is damaged: \(what) cannot be read. To repair it, \(Self.damageAdvice)"
    }
  }
}
