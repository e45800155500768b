import Importers
import Platform

extension ImportFile {
  /// The extensions of books that hold little metadata, and of catalogs and unfinished downloads.
  private static let ignoredExtensions: Set<String> = [
    "pdf", "mobi", "azw3", "opf", "db", "db-wal", "db-shm", "sqlite-wal", "sqlite-shm", "sqlite3-wal",
    "sqlite3-shm", "lock", "bak", "new", "tmp", "part", "crdownload",
  ]
  /// A file with one of these is imported, or else reported, whatever it holds.
  private static let extensionsOfLists: Set<String> = ["csv", "tsv", "json", "xml", "xlsx", "ods", "epub", "zip", "db"]

  /// The files to import for a path: the file itself, the lists in a folder or a zip archive, or "-" for standard
  /// input. The notes of a folder are one more file, which comes last.
  static func at(_ path: String) throws -> [ImportFile] {
    if path == "-" { return [ImportFile(input: ImportInput(path: path))] }
    guard Files.exists(path) else { throw FileError("read", withoutQuery(path)) }

    if let library = calibreLibrary(in: path) {
      return [ImportFile(input: ImportInput(path: library), path: library)]
    }
    if Files.isFolder(path) { return try files(inFolder: path) }
    if let members = try members(ofArchive: path) { return members }
    return [ImportFile(input: ImportInput(path: path), path: path)]
  }

  /// Whether it was found in a folder, and is YAML that is not plainly a list of books, such as `_config.yml`.
  var isOtherYAML: Bool {
    guard isFromFolder, !isNotes, !Self.extensionsOfLists.contains(Path.fileExtension(of: name)) else { return false }
    return Importer.isOtherYAML(input)
  }

  /// The path of its database, if the folder is a Calibre library.
  static func calibreLibrary(in folder: String) -> String? {
    let path = Path.join(folder, calibreDatabase)
    return Files.isRegular(path) ? path : nil
  }

  /// The folder's device and inode, which are the same by whichever link it is reached.
  static func identity(ofFolder folder: String) -> String? {
    guard let status = Files.status(folder) else { return nil }
    return "\(status.st_dev) \(status.st_ino)"
  }

  /// A path may have been meant as a feed's URL. Its query may hold a key, which no message may show.
  private static func withoutQuery(_ path: String) -> String {
    guard path.contains("://") else { return path }
    return String(path.prefix { $0 != "?" })
  }

  /// The files come in the order in which they were saved, so that of two exports with one age, the later one wins.
  private static func files(inFolder folder: String) throws -> [ImportFile] {
    var visited: Set<String> = []
    let allPaths = withoutRestOfAmazonsArchive(try paths(under: folder, visited: &visited), in: folder)
    var found: [(saved: Int, path: String)] = []
    for path in allPaths where mayBeList(path) || calibreLibrary(in: Path.folder(of: path)) == path {
      let saved = Files.status(path)?.st_mtim.tv_sec ?? 0
      found.append((saved, path))
    }

    var files: [ImportFile] = []
    for (_, path) in found.sorted(by: <) {
      // An archive that cannot be opened stays whole, so that it is reported like any other file.
      if Path.fileExtension(of: path) == "zip", let members = try? members(ofArchive: path) {
        files += members
      } else {
        files.append(ImportFile(input: ImportInput(path: path), path: path, folder: folder))
      }
    }

    let notes = allPaths.filter(NoteFolder.isNote)
    if !notes.isEmpty {
      let pictures = allPaths.filter { CoverIntake.extensions.contains(Path.fileExtension(of: $0)) }
      let input = ImportInput(notes: NoteFolder(path: folder, notes: notes, pictures: pictures))
      files.append(ImportFile(input: input, path: folder, folder: folder))
    }
    return files
  }

  /// In a folder into which Amazon's archive was unpacked, only its two files are kept, and the reader's own at the top.
  private static func withoutRestOfAmazonsArchive(_ paths: [String], in folder: String) -> [String] {
    let isInArchive = AmazonArchive.isOfArchive(Path.name(of: Path.absolute(folder)))
    func isAmazons(_ path: String) -> Bool {
      isInArchive || AmazonArchive.isOfArchive(String(path.dropFirst(folder.count)))
    }
    guard paths.contains(where: isAmazons) else { return paths }

    return paths.filter { path in
      if AmazonArchive.isRead(path) { return true }
      let isAtTop = Path.join(folder, Path.name(of: path)) == path
      let isNamedAsAmazons = Path.stem(of: path).contains(".") || Path.stem(of: path) == "FileDescriptions"
      return isAtTop && !isAmazons(path) && !isNamedAsAmazons
    }
  }

  /// Returns nil if the file is not a zip archive of lists.
  private static func members(ofArchive path: String) throws -> [ImportFile]? {
    guard let members = try Importer.members(ofArchive: path, isWanted: isWantedMember) else { return nil }
    return members.map { member in
      let packing = Packing(archive: path, digest: member.digest)
      return ImportFile(input: member.input, path: member.input.name, folder: path, packed: packing)
    }
  }

  private static func isWantedMember(_ name: String) -> Bool {
    let hasHiddenPart = name.split(separator: "/").contains { $0 != "." && isHidden(String($0)) }
    return !hasHiddenPart && mayBeList(name)
  }

  private static func paths(under folder: String, visited: inout Set<String>) throws -> [String] {
    guard let identity = identity(ofFolder: folder), visited.insert(identity).inserted else { return [] }
    if let library = calibreLibrary(in: folder) { return [library] }
    let filesOfDevice = MountedDevice.files(in: folder)
    if !filesOfDevice.isEmpty { return filesOfDevice }
    let manifest = Path.join(folder, DatabaseExport.manifestName)
    if DatabaseExport.isManifest(at: manifest) { return [manifest] }

    var found: [String] = []
    for name in try Files.names(in: folder) where !isHidden(name) {
      let path = Path.join(folder, name)
      if Files.isFolder(path) {
        found += try paths(under: path, visited: &visited)
        continue
      }

      // A file whose name cannot be read stays in, so that it is reported.
      let isFile = Files.isRegular(path) || Path.hasReplacementCharacter(name)
      if isFile {
        found.append(path)
      }
    }
    return found
  }

  /// Excel marks an open workbook with "~$" before its name, and macOS adds a folder of its own to an archive. A
  /// site keeps other people's programs in "node_modules".
  private static func isHidden(_ name: String) -> Bool {
    name.hasPrefix(".") || name.hasPrefix("~$") || name == "__MACOSX" || name == "node_modules"
  }

  private static func mayBeList(_ name: String) -> Bool {
    guard !NoteFolder.isNote(name) else { return false }
    let fileExtension = Path.fileExtension(of: name)
    return !ignoredExtensions.contains(fileExtension) && !CoverIntake.extensions.contains(fileExtension)
  }
}
