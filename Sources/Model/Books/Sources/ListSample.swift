/// A few rows of a list, as hashes, which show whether two lists are the same when neither is at hand.
///
/// Two devices may each import a `books.csv` before they first sync. Those may be two copies of one list, or two lists
/// that only share a name. Each sample keeps the smallest hashes of its rows, so both have picked the same rows.
package struct ListSample: Hashable, Sendable {
  private static let size: Int = 48

  /// Ascending.
  package private(set) var hashes: [UInt32] = []

  package init(hashes: [UInt32] = []) { self.hashes = hashes }

  /// Hashes the title and the date added, since a second account has many of the same books but added them on other
  /// days.
  package mutating func add(_ record: borrowing Record) {
    let titleHash = FastHash.of((record.title ?? "").utf8)
    let added = UInt64(record.added?.packed ?? 0)
    let hash = UInt32(truncatingIfNeeded: FastHash.joining(titleHash, added))
    guard hash < limit, !hashes.contains(hash) else { return }

    hashes.append(hash)
    hashes.sort()
    if hashes.count > Self.size { hashes.removeLast() }
  }

  /// Whether this list has at least half of the other's rows.
  package func holdsHalf(of other: ListSample) -> Bool {
    let comparable = other.hashes.filter { $0 <= limit }
    let shared = comparable.count(where: hashes.contains)
    return shared > 0 && 2 * shared >= comparable.count
  }

  /// Every row with a smaller hash is in the sample.
  private var limit: UInt32 {
    guard hashes.count >= Self.size, let largest = hashes.last else { return .max }
    return largest
  }
}
