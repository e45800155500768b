import Platform

/// The pictures that one catalog has made in folders, so that it never removes another catalog's.
///
/// It is a file beside the catalog: a mark in the pictures would make the same books give different bytes, and a table
/// would make `collage` wait for writers. Without it, a picture merely outlives its tag.
struct CollageLedger {
  private let path: String
  /// By absolute path.
  private var fingerprints: [String: String] = [:]

  init(catalog: String) {
    path = Path.join(Path.folder(of: catalog), ".\(Path.name(of: catalog)).collages")
    for entry in ((try? Files.read(path, limit: 1 << 28)) ?? []).split(separator: 0) {
      let parts = entry.split(separator: UInt8(ascii: " "), maxSplits: 1).map { String(decoding: $0, as: UTF8.self) }
      if parts.count == 2 { fingerprints[parts[1]] = parts[0] }
    }
  }

  func holds(_ picture: String, fingerprint: String) -> Bool { fingerprints[Path.absolute(picture)] == fingerprint }

  mutating func add(_ picture: String, fingerprint: String) { fingerprints[Path.absolute(picture)] = fingerprint }

  /// A catalog in a read-only folder still gives collages, so a failure is no error.
  func save() {
    let entries = fingerprints.filter { Files.exists($0.key) }.sorted(by: <).map { "\($1) \($0)\0" }
    guard !entries.isEmpty || Files.exists(path) else { return }
    _ = try? AtomicFile.write(Array(entries.joined().utf8), to: path, mode: 0o600)
  }
}
