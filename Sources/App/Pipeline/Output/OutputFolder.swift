import Books
import Collage
import Exporters
import Platform
import Synchronization

/// A folder while one job writes into it. `Library.fill` makes one, and tidies up afterwards.
///
/// Every file is written through here, so that the manifest lists it first and no file of the reader's is replaced. Say
/// the job writes `gothic.csv`. If the file there has the same bytes, it is left untouched. If it is as the manifest
/// lists it, it is replaced. If the reader has edited it, it stays, the refusal is noted in `FileChanges.blocked`, and
/// the job goes on with its other files.
///
/// A file's name is its path from the folder, such as `covers/a.jpg`. Any thread may write.
final class OutputFolder: Sendable {
  /// What came of writing one file.
  enum Outcome {
    case written
    case unchanged
    /// A file of the reader's has the name.
    case blocked
  }

  /// A file that is about to be made.
  struct Plan: Sendable {
    let name: String
    /// How to recognize an unlisted file of that name as shelfie's.
    let mark: FileMark
    /// The books that the file shows or counts.
    let books: [BookKey]
    var recipe: String = ""
    /// Whom the manifest names as its maker. Nil stands for the job that is writing.
    var maker: Maker?
  }

  /// A picture that a file in the folder holds.
  struct WrittenPicture: Sendable {
    let picture: Picture
    /// False if the file held it already.
    let isChanged: Bool
  }

  /// All that the writing threads change.
  private struct State {
    let manifest: Manifest
    /// Hashes of the names that this job has made or tried to make. They take less memory than the names.
    var handledNames: Set<Int> = []
    var preparedFolders: Set<String> = []
    var changes: FileChanges = FileChanges()
  }

  let path: String
  let maker: Maker
  /// Without a manifest, only the marks inside the files show which are shelfie's.
  let hadManifest: Bool
  /// When the manifest was last written, before this job.
  private let manifestTime: Duration?
  private let ownership: FileOwnership
  private let state: Mutex<State>

  init(_ path: String, maker: Maker, ownership: FileOwnership) throws {
    self.path = path
    self.maker = maker
    self.ownership = ownership

    let manifest = try Manifest(in: path)
    hadManifest = manifest.wasFound
    manifestTime = Files.status(Path.join(path, Manifest.fileName))?.modificationTime
    state = Mutex(State(manifest: manifest))
  }

  /// Whether the job is a site or a part of `shelfie run`. Those name no catalog as their maker, and take over the
  /// files that name none.
  var isFilledBySiteOrRun: Bool { maker.catalog == nil }

  func path(of name: String) -> String { Path.join(path, name) }

  /// The inverse of `path(of:)`.
  func name(ofFileAt filePath: String) -> String {
    let folderWithSlash = path.utf8.last == UInt8(ascii: "/") ? path : path + "/"
    return String(filePath.dropFirst(folderWithSlash.count))
  }

  func entry(named name: String) -> ManifestEntry? { state.withLock { $0.manifest.entries[name] } }

  /// Returns what has happened to files since the last call.
  func takeChanges() -> FileChanges {
    state.withLock { state in
      let changes = state.changes
      state.changes = FileChanges()
      return changes
    }
  }

  // MARK: Writing

  /// Writes one of many small files, which are not worth a wait for the disk.
  @discardableResult
  func write(_ bytes: [UInt8], as plan: Plan) throws -> Outcome {
    try write(plan, flushing: false) { sink in try sink(bytes) }
  }

  /// Writes a file whose bytes `produce` hands to `sink`, piece by piece.
  @discardableResult
  func write(
    _ plan: Plan, flushing: Bool = true, produce: (_ sink: ([UInt8]) throws -> Void) throws -> Void
  ) throws -> Outcome {
    let path = try prepare(plan.name)
    if let refusal = FileOwnership.refusal(forKindOf: path) {
      report(refusal)
      return .blocked
    }

    let file = try AtomicFile(path: path)
    var digestBuilder = FileDigest.Builder()
    try produce { bytes in
      digestBuilder.add(bytes)
      try file.write(bytes)
    }

    if file.wouldChange, let refusal = refusal(toReplace: plan.name, mark: plan.mark) {
      // With no recipe it is looked at again next time, however old the reader's change is by then.
      if maker.job == GalleryWriter.job {
        state.withLock { $0.manifest.entries[plan.name]?.recipe = "" }
      }
      report(refusal)
      return .blocked
    }
    return try commit(file, as: plan, digest: digestBuilder.digest, flushing: flushing)
  }

  /// Paints a picture, unless the file holds it already. Returns nil if a file of the reader's is in the way.
  func write(_ artwork: Artwork, in format: PictureFormat, grouping: String?, as plan: Plan) throws -> WrittenPicture? {
    let path = path(of: plan.name)
    if let picture = artwork.picture(existingAt: path, grouping: grouping), try keep(plan) {
      return WrittenPicture(picture: picture, isChanged: false)
    }

    var picture: Picture?
    let outcome = try write(plan) { sink in
      picture = try artwork.paint(for: path, as: format, grouping: grouping, write: sink)
    }
    guard let picture, outcome != .blocked else { return nil }
    return WrittenPicture(picture: picture, isChanged: outcome == .written)
  }

  /// Counts a file that need not be made again as unchanged.
  ///
  /// Returns false, and counts nothing, if it is a link or does not have its listed size. It then has to be written.
  func keep(_ plan: Plan) throws -> Bool {
    let path = path(of: plan.name)
    guard !Files.isLink(path) else { return false }

    let digest = try entry(named: plan.name)?.digest ?? FileDigest(ofFile: path)
    guard digest.matchesSize(of: path) else { return false }
    try recordUnchanged(plan, digest: digest)
    return true
  }

  /// Counts files as unchanged, if this job made all of them by this recipe and nobody has touched them since.
  func keep(_ names: [String], madeBy recipe: String) throws -> Bool {
    let areCurrent = names.allSatisfy { name in
      guard let entry = entry(named: name), entry.recipe == recipe, entry.maker == maker else { return false }
      return isUntouched(name, entry)
    }
    guard areCurrent else { return false }

    for name in names {
      try prepare(name)
    }
    state.withLock { $0.changes.unchanged += names.count }
    return true
  }

  /// Whether it is an ordinary file of its listed size, and no newer than the manifest.
  func isUntouched(_ name: String, _ entry: ManifestEntry) -> Bool {
    guard let status = Files.statusOfLink(path(of: name)), let manifestTime else { return false }
    return status.isRegularFile && status.st_size == entry.digest.size && status.modificationTime <= manifestTime
  }

  /// Lists a file and puts it in place, without asking whose file it replaces.
  ///
  /// Call it directly only for a file that has its own rules about that, as a note has.
  @discardableResult
  func commit(_ file: AtomicFile, as plan: Plan, digest: FileDigest, flushing: Bool) throws -> Outcome {
    guard file.wouldChange else {
      try recordUnchanged(plan, digest: digest)
      return .unchanged
    }

    let entry = entry(for: plan, digest: digest)
    try state.withLock { try $0.manifest.append(entry, named: plan.name) }
    try file.commit(flushing: flushing)
    state.withLock { $0.changes.written += 1 }
    return .written
  }

  /// Lists and counts a file that already holds what the job would write.
  func recordUnchanged(_ plan: Plan, digest: FileDigest) throws {
    try prepare(plan.name)
    state.withLock { state in
      state.manifest.entries[plan.name] = entry(for: plan, digest: digest)
      state.changes.unchanged += 1
    }
  }

  /// Takes the name out of `earlierFiles`, makes the file's folder, and returns the file's path.
  @discardableResult
  func prepare(_ name: String) throws -> String {
    let path = path(of: name)
    let folder = Path.folder(of: path)
    try state.withLock { state in
      state.handledNames.insert(name.hashValue)
      guard state.preparedFolders.insert(folder).inserted else { return }
      try Files.makeFolder(folder)
      Temporary.removeLeftovers(in: folder)
    }
    return path
  }

  /// Adds a refusal to the changes, so that the reader hears of it.
  func report(_ refusal: OverwriteRefusal) {
    state.withLock { $0.changes.blocked.append(refusal) }
  }

  // MARK: Earlier files

  /// The listed files that this job has not made or tried to make so far, sorted by name.
  var earlierFiles: [ListedFile] {
    let files = state.withLock { state in
      var files: [ListedFile] = []
      for (name, entry) in state.manifest.entries where !state.handledNames.contains(name.hashValue) {
        files.append(ListedFile(name: name, entry: entry))
      }
      return files
    }
    return files.sorted { $0.name < $1.name }
  }

  /// Those of `earlierFiles` that a job of this name made, from any catalog.
  func earlierFiles(ofJob job: String) -> [ListedFile] {
    earlierFiles.filter { $0.entry.maker.job == job }
  }

  /// Lists a file that this job has not made.
  func list(_ name: String, as entry: ManifestEntry) {
    state.withLock { $0.manifest.entries[name] = entry }
  }

  /// Takes a file out of the manifest, and leaves it on the disk.
  func unlist(_ name: String) {
    state.withLock { $0.manifest.entries[name] = nil }
  }

  /// Lists an unlisted file as shelfie's, with the bytes that it has now. A link or an input is never adopted.
  func adopt(_ name: String, madeBy maker: Maker, recipe: String = "") throws {
    let path = path(of: name)
    guard entry(named: name) == nil else { return }
    guard Files.isRegular(path), !Files.isLink(path), !ownership.hasBeenImported(path) else { return }

    let digest = try FileDigest(ofFile: path)
    list(name, as: ManifestEntry(maker: maker, digest: digest, books: nil, recipe: recipe))
  }

  /// Removes a listed file unless it is the reader's, and returns whether it did.
  func remove(_ name: String) throws -> Bool {
    let path = path(of: name)
    guard FileOwnership.refusal(forKindOf: path) == nil else { return false }
    guard refusal(toReplace: name, mark: .unmarked) == nil else { return false }

    try Files.remove(path)
    Files.removeEmptyFolders(from: Path.folder(of: path), upTo: self.path)
    unlist(name)
    return true
  }

  func saveManifest() throws { try state.withLock { try $0.manifest.save() } }

  private func refusal(toReplace name: String, mark: FileMark) -> OverwriteRefusal? {
    ownership.refusal(toReplace: path(of: name), listedAs: entry(named: name), mark: mark)
  }

  private func entry(for plan: Plan, digest: FileDigest) -> ManifestEntry {
    ManifestEntry(maker: plan.maker ?? maker, digest: digest, books: BookKeyList(plan.books), recipe: plan.recipe)
  }
}
