import Importers
import Platform

/// Finds the files to import on an e-reader that is plugged in. Its books and all else on it are left alone.
enum MountedDevice {
  private static let databases: [String] = [
    ".kobo/KoboReader.sqlite",
    ".adds/koreader/settings/statistics.sqlite3",
    "koreader/settings/statistics.sqlite3",
    "applications/koreader/settings/statistics.sqlite3",
    "settings/statistics.sqlite3",
  ]

  /// Empty for a folder that is no device.
  static func files(in folder: String) -> [String] {
    databases.map { Path.join(folder, $0) }.filter(Files.isRegular) + clippings(in: Path.join(folder, "documents"))
  }

  /// A Kindle names the file in its own language, so it is known by what it holds.
  private static func clippings(in documents: String) -> [String] {
    guard Files.isFolder(documents), let names = try? Files.names(in: documents) else { return [] }

    let texts = names.sorted().filter { Path.fileExtension(of: $0) == "txt" }.map { Path.join(documents, $0) }
    return texts.filter { path in
      guard let ends = Files.readEnds(of: path, count: Clippings.bytesSearched) else { return false }
      return Clippings.starts(ends.start)
    }
  }
}
