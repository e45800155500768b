import Books
import Catalog
import Collage
import Exporters
import Platform
import Synchronization

/// What a job did to files.
package struct FileChanges: Sendable {
  package var written: Int = 0
  package var unchanged: Int = 0
  /// Those that the job no longer makes.
  package var removed: [String] = []
  /// Those that showed a book which is now hidden or gone, whichever job made them.
  package var withdrawn: [String] = []
  /// Cards of other years that were painted again without such a book.
  package var repainted: [String] = []
  /// Those that stay as they are, because they are the reader's.
  package var blocked: [OverwriteRefusal] = []

  package var allRemoved: [String] { removed + withdrawn }
  package var isAnyChange: Bool { written + removed.count + withdrawn.count + repainted.count > 0 }

  mutating func count(changed: Bool) {
    if changed { written += 1 } else { unchanged += 1 }
  }
}

/// A folder while one job writes into it. Every file goes through here, so that the manifest lists it first and no file
/// of the reader's is replaced. Any thread may write. `Library.fill` makes one, and tidies up afterwards.
final class OutputFolder: Sendable {
  enum Outcome { case written, unchanged, blocked }

  /// A file that is about to be made.
  struct Plan: Sendable {
    let name: String
    let mark: FileMark
    let books: [BookKey]
    var recipe: String = ""
    /// Nil for the job that has the folder.
    var maker: Maker?
  }

  private struct State {
    let manifest: Manifest
    /// Hashes of the names that this job has made or tried to, which take less memory than the names.
    var handled: Set<Int> = []
    var preparedFolders: Set<String> = []
    var changes: FileChanges = FileChanges()
  }

  let path: String
  let maker: Maker
  /// Without one, only the marks inside the files tell which are shelfie's.
  let hadManifest: Bool
  private let knownInputs: Set<String>
  private let presentInputs: [String]
  private let state: Mutex<State>

  /// `knownInputs` are hashes of the paths that the catalog has imported from, and `presentInputs` the job's own files.
  init(_ path: String, maker: Maker, knownInputs: Set<String>, presentInputs: [String]) throws {
    self.path = path
    self.maker = maker
    self.knownInputs = knownInputs
    self.presentInputs = presentInputs
    let manifest = try Manifest(in: path)
    hadManifest = manifest.wasFound
    state = Mutex(State(manifest: manifest))
  }

  func path(of name: String) -> String { Path.join(path, name) }
  func entry(named name: String) -> ManifestEntry? { state.withLock { $0.manifest.entries[name] } }

  /// The files of earlier jobs that this one has not made so far, by name.
  var earlierFiles: [(name: String, entry: ManifestEntry)] {
    let files = state.withLock { state in
      state.manifest.entries.compactMap { state.handled.contains($0.key.hashValue) ? nil : ($0.key, $0.value) }
    }
    return files.sorted { $0.0 < $1.0 }
  }

  /// What has happened since the last call.
  func takeChanges() -> FileChanges {
    state.withLock { state in
      defer { state.changes = FileChanges() }
      return state.changes
    }
  }

  // MARK: Writing

  /// For one of many small files, which are not worth a wait for the disk.
  @discardableResult
  func write(_ bytes: [UInt8], as plan: Plan) throws -> Outcome {
    try write(plan, flushing: false) { try $0(bytes) }
  }

  /// `produce` hands the file's bytes, piece by piece, to the function that it is given.
  @discardableResult
  func write(_ plan: Plan, flushing: Bool = true, produce: (([UInt8]) throws -> Void) throws -> Void) throws -> Outcome
  {
    let path = try prepare(plan.name)
    if let refusal = Self.refusal(forKindOf: path) { return block(refusal) }
    let file = try AtomicFile(path: path)
    var builder = FileDigest.Builder()
    try produce { bytes in
      builder.add(bytes)
      try file.write(bytes)
    }
    if file.wouldChange, let refusal = refusal(toReplace: plan.name, mark: plan.mark) { return block(refusal) }
    return try commit(file, as: plan, digest: builder.digest, flushing: flushing)
  }

  /// Paints only if the file does not hold the picture yet. Nil if a file of the reader's is in the way.
  func write(_ artwork: Artwork, in format: PictureFormat, grouping: String?, as plan: Plan) throws
    -> (picture: Picture, isChanged: Bool)?
  {
    let path = path(of: plan.name)
    if let picture = artwork.picture(heldBy: path, grouping: grouping), try keep(plan) { return (picture, false) }
    var picture: Picture?
    let outcome = try write(plan) { picture = try artwork.paint(for: path, as: format, grouping: grouping, write: $0) }
    guard let picture, outcome != .blocked else { return nil }
    return (picture, outcome == .written)
  }

  /// For a file that need not be made again. False if it has to be looked at after all.
  func keep(_ plan: Plan) throws -> Bool {
    let path = path(of: plan.name)
    guard !Files.isLink(path) else { return false }
    let digest = try entry(named: plan.name)?.digest ?? FileDigest(ofFile: path)
    guard digest.fitsSize(of: path) else { return false }
    try noteUnchanged(plan, digest: digest)
    return true
  }

  /// For a file that has rules of its own about what may be replaced, as a note has.
  @discardableResult
  func commit(_ file: AtomicFile, as plan: Plan, digest: FileDigest, flushing: Bool) throws -> Outcome {
    guard file.wouldChange else {
      try noteUnchanged(plan, digest: digest)
      return .unchanged
    }
    try state.withLock { try $0.manifest.announce(entry(for: plan, digest: digest), named: plan.name) }
    try file.commit(flushing: flushing)
    state.withLock { $0.changes.written += 1 }
    return .written
  }

  func noteUnchanged(_ plan: Plan, digest: FileDigest) throws {
    try prepare(plan.name)
    state.withLock { state in
      state.manifest.entries[plan.name] = entry(for: plan, digest: digest)
      state.changes.unchanged += 1
    }
  }

  /// Returns the file's path, in a folder that is now there.
  @discardableResult
  func prepare(_ name: String) throws -> String {
    let path = path(of: name)
    let folder = Path.folder(of: path)
    try state.withLock { state in
      state.handled.insert(name.hashValue)
      guard state.preparedFolders.insert(folder).inserted else { return }
      try Files.makeFolder(folder)
      Temporary.removeLeftovers(in: folder)
    }
    return path
  }

  @discardableResult
  func block(_ refusal: OverwriteRefusal) -> Outcome {
    state.withLock { $0.changes.blocked.append(refusal) }
    return .blocked
  }

  // MARK: Earlier files

  /// Tells the manifest of a file that this job has not made. With nil, the manifest forgets it.
  func list(_ name: String, as entry: ManifestEntry?) { state.withLock { $0.manifest.entries[name] = entry } }

  /// Takes a file that no manifest lists for shelfie's, as it is now.
  func adopt(_ name: String, madeBy maker: Maker, recipe: String = "") throws {
    let path = path(of: name)
    guard entry(named: name) == nil, Files.isRegular(path), !Files.isLink(path), !isKnownInput(path) else { return }
    list(name, as: ManifestEntry(maker: maker, digest: try FileDigest(ofFile: path), books: nil, recipe: recipe))
  }

  /// Removes a listed file unless it is the reader's, and tells whether it did.
  func remove(_ name: String) throws -> Bool {
    let path = path(of: name)
    guard Self.refusal(forKindOf: path) == nil, refusal(toReplace: name, mark: .unmarked) == nil else { return false }
    try Files.remove(path)
    Files.removeEmptyFolders(from: Path.folder(of: path), upTo: self.path)
    list(name, as: nil)
    return true
  }

  func saveManifest() throws { try state.withLock { try $0.manifest.save() } }

  // MARK: Whose a file is

  private static func refusal(forKindOf path: String) -> OverwriteRefusal? {
    if Files.isLink(path) { return .link(path: path) }
    return Files.exists(path) && !Files.isRegular(path) ? .foreign(path: path) : nil
  }

  private func refusal(toReplace name: String, mark: FileMark) -> OverwriteRefusal? {
    let path = path(of: name)
    guard Files.hasContent(path) else { return nil }
    if presentInputs.contains(where: { Files.areOneFile($0, path) }) { return .input(path: path) }
    let listed = entry(named: name)
    let isAsWritten = listed?.digest.fits(path) == true
    // An export for others that is still as it was written holds nothing that the catalog lacks.
    if isAsWritten, listed?.maker.audience.isReader == false { return nil }
    if isKnownInput(path) { return .input(path: path) }
    if isAsWritten || PictureStamp.isCutShort(path) { return nil }
    if listed != nil { return .changed(path: path) }
    return mark.isOn(path) ? nil : .foreign(path: path)
  }

  private func isKnownInput(_ path: String) -> Bool {
    !knownInputs.isEmpty && knownInputs.contains(Catalog.hash(ofPath: path))
  }

  private func entry(for plan: Plan, digest: FileDigest) -> ManifestEntry {
    ManifestEntry(maker: plan.maker ?? maker, digest: digest, books: plan.books, recipe: plan.recipe)
  }
}
