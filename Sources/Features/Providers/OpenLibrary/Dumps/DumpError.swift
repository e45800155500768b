/// Why a file cannot be read as one of Open Library's dumps. Each case holds its path.
package enum DumpError: Error, CustomStringConvertible {
  case notAFile(String)
  case notADump(String)
  case damaged(String, reason: String)

  package var description: String {
    switch self {
    case .notAFile(let path): "\(path): a dump must be an ordinary file, since it may be read more than once"
    case .notADump(let path): "\(path): not an Open Library dump, whose lines start with a type such as /type/work"
    case .damaged(let path, let reason): "\(path): the dump is damaged or cut short (\(reason))"
    }
  }
}
