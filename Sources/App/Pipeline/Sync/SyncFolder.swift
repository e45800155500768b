import Books
import Catalog
import Glibc
import Platform

/// Why a sync stopped with nothing changed.
package enum SyncError: Error, CustomStringConvertible {
  case tooNew(path: String, cause: SyncFileError)

  package var description: String {
    switch self {
    case .tooNew(let path, let cause): "\(path): \(cause). Nothing was synced; upgrade shelfie on this machine"
    }
  }
}

/// A shared folder. Each device writes only into its own subfolder, a file for each journal entry, and reads them all.
///
/// An entry's file is named by the clock and the nonce of its stamp, in hexadecimal:
///
///     laptop-1a2b3c4d/00063a1f5c2e8b40-2f6e0c9d41b7a358.facts
///     laptop-1a2b3c4d/covers/…
struct SyncFolder {
  /// A sync file in the folder.
  struct File {
    let path: String
    /// The name of the subfolder that it is in.
    let device: String
    /// The stamp that the file's name starts with. A sync service may have added "conflicted copy" after it.
    let stamp: Stamp?
    let isIntact: Bool

    /// Whether the file's name gives one of these stamps.
    func isNamed(forAnyOf stamps: Set<Stamp>) -> Bool {
      guard let stamp else { return false }
      return stamps.contains(stamp)
    }

    fileprivate var clock: Int { stamp?.clock ?? 0 }
  }

  /// How many hexadecimal digits each half of a stamp has in a file's name.
  private static let stampDigits: Int = 16
  /// A device's name is up to this many characters of the host's name, and then this many digits of a hash.
  private static let longestHostLabel: Int = 24
  private static let deviceHashDigits: Int = 8

  /// The folder does not exist yet.
  let isNew: Bool
  private let root: String
  private let ownFolder: String
  /// The names of the devices' subfolders.
  private let devices: [String]

  /// Throws if the folder is missing and the path is likely to be wrong. Otherwise a missing folder is made later.
  init(_ root: String, catalog: Catalog) throws {
    self.root = root
    ownFolder = Path.join(root, Self.deviceName(for: catalog.path))
    isNew = !Files.exists(root)

    if isNew {
      // A device with no catalog has nothing to put in a new folder. A missing parent may be a disk that is not
      // mounted.
      guard catalog.exists, Files.isFolder(Path.folder(of: root)) else { throw FileError("list", root, code: ENOENT) }
      devices = []
    } else {
      devices = try Files.names(in: root).filter { name in
        !name.hasPrefix(".") && Files.isFolder(Path.join(root, name))
      }
    }
  }

  /// Every sync file, oldest first. Throws if any is of a newer format.
  func files() throws -> [File] {
    var files: [File] = []
    for device in devices {
      let folder = Path.join(root, device)
      // A folder that cannot be listed, such as lost+found, is no device's.
      guard let names = try? Files.names(in: folder) else { continue }

      for name in names where Self.isSyncFile(name) {
        let path = Path.join(folder, name)
        let isIntact = try Self.isIntact(path)
        files.append(File(path: path, device: device, stamp: Self.stamp(in: name), isIntact: isIntact))
      }
    }
    return files.sorted { ($0.clock, $0.path) < ($1.clock, $1.path) }
  }

  /// Writes an entry's file into this device's subfolder.
  func publish(_ bytes: [UInt8], of stamp: Stamp) throws {
    try Files.makeFolder(ownFolder)
    let name = "\(Self.hexadecimal(stamp.clock))-\(Self.hexadecimal(stamp.nonce)).facts"
    try AtomicFile.write(bytes, to: Path.join(ownFolder, name))
  }

  var ownCovers: CoverStore { Self.covers(in: ownFolder) }
  /// The cover stores of all devices.
  var covers: [CoverStore] { devices.map { Self.covers(in: Path.join(root, $0)) } }

  /// Removes the temporary files that interrupted syncs of this device have left.
  func removeLeftovers() {
    Temporary.removeLeftovers(in: ownFolder)
    Temporary.removeLeftovers(in: ownCovers.folder)
  }

  private static func covers(in deviceFolder: String) -> CoverStore {
    CoverStore(folder: Path.join(deviceFolder, "covers"), isPrivate: false)
  }

  private static func isIntact(_ path: String) throws -> Bool {
    guard let bytes = try? Files.read(path, limit: SyncFile.sizeLimit) else { return false }
    do {
      return try SyncFile.isIntact(bytes)
    } catch let error as SyncFileError {
      throw SyncError.tooNew(path: path, cause: error)
    }
  }

  /// A sync service may add to a name after its extension, as in "….facts (conflicted copy)", so that need not be last.
  private static func isSyncFile(_ name: String) -> Bool {
    let isHiddenOrTemporary = name.hasPrefix(".") || name.hasSuffix(".tmp")
    // In a name such as "facts.txt", the word is no extension.
    if isHiddenOrTemporary || name.hasPrefix("facts") { return false }
    return name.split(separator: ".").contains { $0.hasPrefix("facts") }
  }

  private static func stamp(in name: String) -> Stamp? {
    let clockDigits = name.prefix(stampDigits)
    let nonceDigits = name.dropFirst(stampDigits + 1).prefix(stampDigits)
    guard let clock = Int(clockDigits, radix: 16), let nonce = Int(nonceDigits, radix: 16) else { return nil }
    return Stamp(clock: clock, nonce: nonce)
  }

  private static func hexadecimal(_ number: Int) -> String {
    let digits = String(UInt(bitPattern: number), radix: 16)
    return String(repeating: "0", count: stampDigits - digits.count) + digits
  }

  /// The name of this device's subfolder, such as "laptop-1a2b3c4d".
  ///
  /// It is made from the machine and the catalog's path, and never stored in the catalog, so that a copy gets its own.
  static func deviceName(for catalog: String) -> String {
    let host = hostName()
    let machineID = (try? Files.read("/etc/machine-id", limit: 256)) ?? []
    let hash = SHA256.hex(of: machineID + (host + catalog).utf8).prefix(deviceHashDigits)

    let plainStart = host.prefix { character in
      character.isASCII && (character.isLetter || character.isNumber || character == "-")
    }
    let label = plainStart.prefix(longestHostLabel).lowercased()
    if label.isEmpty { return "device-\(hash)" }
    return "\(label)-\(hash)"
  }

  private static func hostName() -> String {
    var buffer = [CChar](repeating: 0, count: 256)
    gethostname(&buffer, buffer.count - 1)
    let bytes = buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:))
    return String(decoding: bytes, as: UTF8.self)
  }
}
