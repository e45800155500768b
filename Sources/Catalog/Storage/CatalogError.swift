package enum CatalogError: Error, CustomStringConvertible {
  case missing(path: String)
  case notACatalog(path: String)
  case tooNew(path: String, found: Int, known: Int)
  case busy(path: String, holder: String?, waited: Double)
  case damagedFact(what: String)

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
    case .damagedFact(let what):
      "\(what) cannot be read: it is damaged. Restore a backup, or sync into a new catalog"
    }
  }
}
