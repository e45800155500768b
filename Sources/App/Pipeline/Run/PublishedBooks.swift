import Exporters
import Glibc

/// The books in a JSON export. The file is held open, so it can still be read after another has taken its name.
final class PublishedBooks {
  private let file: UnsafeMutablePointer<FILE>

  /// Nil unless shelfie wrote the file.
  init?(path: String) {
    guard FileMark.export(.json).isOn(path), let file = fopen(path, "re") else {
      return nil
    }
    self.file = file
  }

  deinit { fclose(file) }

  /// How many of these books `later` lacks. Titles are compared, since a fresh catalog gives other ids.
  func loss(in later: PublishedBooks) -> DroppedBooks {
    let (before, after) = (titles(), later.titles())
    let kept = Set(after)
    let gone = before.count { $0 != nil && !kept.contains($0) }
    return DroppedBooks(count: max(gone, before.count - after.count), published: before.count)
  }

  /// A hash for each book, or nil for one that has no title yet.
  private func titles() -> [Int?] {
    var titles: [Int?] = []
    var line = [CChar](repeating: 0, count: 4096)
    // A longer line comes in pieces, of which only the first starts with an id.
    while fgets(&line, Int32(line.count), file) != nil {
      guard strncmp(line, #"{"id":"#, 6) == 0 else { continue }
      titles.append(line.withUnsafeBufferPointer { $0.baseAddress.flatMap(Self.title(inLine:)) })
    }
    return titles
  }

  private static func title(inLine line: UnsafePointer<CChar>) -> Int? {
    guard let start = strstr(line, #","title":""#), let end = strstr(start, #"","authors":"#) else { return nil }
    var hasher = Hasher()
    hasher.combine(bytes: UnsafeRawBufferPointer(start: start, count: end - start))
    return hasher.finalize()
  }
}

/// What a run took out of the results that an earlier run had published.
package struct DroppedBooks {
  package var count: Int = 0
  package var published: Int = 0

  package var isOverHalf: Bool { count > published / 2 }
}
