import Exporters
import Glibc

/// The books in a run's JSON export, by which the next run can warn that it has dropped many.
///
/// The file is held open, so it can still be read after a new export has taken its name. It is not parsed: shelfie
/// writes each book on a line of its own that starts with `{"id":`, and only the title is cut out of that line.
final class PublishedBooks {
  private static let bookStart: String = #"{"id":"#
  private static let beforeTitle: String = #","title":""#
  private static let afterTitle: String = #"","authors":"#
  private static let bufferSize: Int = 4096

  private let file: UnsafeMutablePointer<FILE>

  /// Returns nil unless shelfie wrote the file.
  init?(path: String) {
    guard FileMark.export(.json).isOn(path), let file = fopen(path, "re") else { return nil }
    self.file = file
  }

  deinit { fclose(file) }

  /// Counts the books that `later` lacks. Titles are compared, since a fresh catalog gives other ids.
  ///
  /// It reads both files to their end, so it can be called only once.
  func booksDropped(in later: PublishedBooks) -> DroppedBooks {
    let before = titleHashes()
    let after = later.titleHashes()

    let keptTitles = Set(after)
    let missingTitleCount = before.count { $0 != nil && !keptTitles.contains($0) }
    // Books with no title, or with the same title as another, show only in the total.
    let decrease = before.count - after.count
    return DroppedBooks(count: max(missingTitleCount, decrease), published: before.count)
  }

  /// A hash of each book's title, or nil for a book that has no title yet.
  private func titleHashes() -> [Int?] {
    var hashes: [Int?] = []
    var line = [CChar](repeating: 0, count: Self.bufferSize)
    // A line that is longer than the buffer comes in pieces, of which only the first starts as a book does.
    while fgets(&line, Int32(line.count), file) != nil {
      guard strncmp(line, Self.bookStart, Self.bookStart.utf8.count) == 0 else { continue }
      hashes.append(Self.titleHash(inLine: line))
    }
    return hashes
  }

  private static func titleHash(inLine line: UnsafePointer<CChar>) -> Int? {
    guard let start = strstr(line, beforeTitle), let end = strstr(start, afterTitle) else { return nil }
    var hasher = Hasher()
    hasher.combine(bytes: UnsafeRawBufferPointer(start: start, count: end - start))
    return hasher.finalize()
  }
}

/// How many of the books that an earlier run had published are missing from this run's results.
package struct DroppedBooks {
  package var count: Int = 0
  /// How many books the earlier run had published.
  package var published: Int = 0

  package var isOverHalf: Bool { count > published / 2 }
}
