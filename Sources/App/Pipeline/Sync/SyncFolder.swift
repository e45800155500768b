import Books
import Catalog
import Glibc
import Platform

package enum SyncError: Error, CustomStringConvertible {
  case tooNew(path: String, cause: SyncFileError)

  package var description: String {
    switch self {
    case .tooNew(let path, let cause): "\(path): \(cause). Nothing was synced; upgrade shelfie on this machine"
    }
  }
}

/// A shared folder. Each device writes only into its own subfolder, a file for each journal entry, and reads them all.
struct SyncFolder {
  struct Found {
    let path: String
    let device: String
    /// The entry that the name promises. A sync service may have added "conflicted copy" after it.
    let stamp: Stamp?
    let isIntact: Bool
  }

  let isNew: Bool
  private let root: String
  private let own: String
  private let devices: [String]

  /// A missing folder is made later, but only inside one that exists: its disk may just not be mounted.
  ///
  /// A device with no catalog has nothing to put in one, so its path is a slip.
  init(_ root: String, catalog: Catalog) throws {
    self.root = root
    own = Path.join(root, Self.deviceName(for: catalog.path))
    isNew = !Files.exists(root)
    guard !isNew || (catalog.exists && Files.isFolder(Path.folder(of: root))) else {
      throw FileError("list", root, code: ENOENT)
    }
    let names = isNew ? [] : try Files.names(in: root)
    devices = names.filter { !$0.hasPrefix(".") && Files.isFolder(Path.join(root, $0)) }
  }

  /// Every sync file, oldest first. Throws if any is of a newer format.
  func files() throws -> [Found] {
    try devices.flatMap { device in
      let folder = Path.join(root, device)
      // A folder that cannot be listed, such as lost+found, is no device's.
      return try ((try? Files.names(in: folder)) ?? []).filter(Self.isSyncFile).map { name in
        let path = Path.join(folder, name)
        do {
          let isIntact = try (try? Files.read(path, limit: SyncFile.sizeLimit)).map(SyncFile.isIntact) ?? false
          return Found(path: path, device: device, stamp: Self.stamp(in: name), isIntact: isIntact)
        } catch let error as SyncFileError {
          throw SyncError.tooNew(path: path, cause: error)
        }
      }
    }.sorted { ($0.stamp?.clock ?? 0, $0.path) < ($1.stamp?.clock ?? 0, $1.path) }
  }

  func publish(_ bytes: [UInt8], of stamp: Stamp) throws {
    try Files.makeFolder(own)
    let name = [stamp.clock, stamp.nonce].map { Self.padded(String(UInt(bitPattern: $0), radix: 16)) }
    try AtomicFile.write(bytes, to: Path.join(own, name.joined(separator: "-") + ".facts"))
  }

  var ownCovers: CoverStore { Self.covers(in: own) }
  var covers: [CoverStore] { devices.map { Self.covers(in: Path.join(root, $0)) } }

  func removeLeftovers() {
    for folder in [own, ownCovers.folder] { Temporary.removeLeftovers(in: folder) }
  }

  private static func covers(in device: String) -> CoverStore {
    CoverStore(folder: Path.join(device, "covers"), isPrivate: false)
  }

  private static func isSyncFile(_ name: String) -> Bool {
    !name.hasPrefix(".") && !name.hasSuffix(".tmp") && name.split(separator: ".").contains { $0.hasPrefix("facts") }
      && !name.hasPrefix("facts")
  }

  private static func stamp(in name: String) -> Stamp? {
    guard let clock = Int(name.prefix(16), radix: 16), let nonce = Int(name.dropFirst(17).prefix(16), radix: 16) else {
      return nil
    }
    return Stamp(clock: clock, nonce: nonce)
  }

  private static func padded(_ digits: String) -> String { String(repeating: "0", count: 16 - digits.count) + digits }

  /// Made from the machine and the catalog's path, never stored in the catalog, so that a copy gets its own.
  static func deviceName(for catalog: String) -> String {
    var buffer = [CChar](repeating: 0, count: 256)
    gethostname(&buffer, buffer.count - 1)
    let host = String(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    let machine = (try? Files.read("/etc/machine-id", limit: 256)) ?? []
    let label = host.prefix { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }.prefix(24).lowercased()
    return (label.isEmpty ? "device" : label) + "-" + SHA256.hex(of: machine + (host + catalog).utf8).prefix(8)
  }
}
