import Books
import Catalog

/// Stores a file as its difference from an earlier one of the source, so that a nightly import costs what changed.
final class FileDelta {
  let file: ImportedFile.Name
  /// The records that the file holds, of those that were there before it or that its waiting rows went to.
  var held: Set<Int> = []
  private let path: String?
  private let run: ImportRun
  private let source: String
  private let base: ImportedFile?
  private let lineage: Set<ImportedFile.Name>
  /// Of the records that the file holds: those that the base holds too, and those for which it has the same row.
  private var shared: Set<Int> = []
  private var inherited: Set<Int> = []

  /// The base is the file most likely to be alike: the last from this path on this device.
  init(_ file: ImportedFile.Name, source: String, path: String?, in run: ImportRun) throws {
    self.file = file
    self.run = run
    self.source = source
    let history = try run.reader.history(of: source)
    let usable = history.files.filter { !$0.isUndone && $0.details.rows != nil }
    base = usable.last { $0.isLocal && $0.details.path == path } ?? usable.last(where: \.isLocal) ?? usable.last
    self.path = path
    lineage = base.map { history.lineage(of: $0.name) } ?? []
  }

  /// Whether the file is at the base's path, and one of the two is too short to show that it is another list.
  func mayContinueBase(rows: Int) -> Bool {
    base.map { $0.isLocal && $0.details.path == path && min(rows, $0.details.rows ?? 0) < 2 } ?? true
  }

  /// `versions` are the record's stored ones. A second row for a record replaces the first.
  func add(_ body: [UInt8], for record: Int, having versions: [StoredVersion]) throws {
    held.insert(record)
    let before = bodyInBase(versions)
    if before != nil { shared.insert(record) }
    if before == body, !versions.contains(where: { $0.place.file == file }) {
      inherited.insert(record)
    } else {
      inherited.remove(record)
      try run.entry.addVersion(body, of: record, part: file.part, mode: .full)
    }
  }

  /// The file's row for a record that has been added.
  func body(in versions: [StoredVersion]) -> [UInt8]? {
    versions.first { $0.place.file == file }?.body ?? bodyInBase(versions)
  }

  /// Notes the records of the base that the file lacks, and returns the base. If that would take more rows than it
  /// saves, the file is stored whole and has none.
  func finish() throws -> ImportedFile.Name? {
    guard let base, !inherited.isEmpty else { return nil }
    let missing = (base.details.rows ?? 0) - shared.count
    var absent: [Int] = []
    if missing > 0, missing < inherited.count {
      try run.catalog.forEachRecord(ofSource: source) { id, _ in
        if !held.contains(id), try bodyInBase(run.reader.versions(of: id).versions) != nil { absent.append(id) }
      }
    }
    // The two differ as well when some of the base's own history has not arrived by sync.
    guard absent.count == missing else {
      for record in inherited.sorted() {
        guard let body = try bodyInBase(run.reader.versions(of: record).versions) else { continue }
        try run.entry.addVersion(body, of: record, part: file.part, mode: .full)
      }
      return nil
    }
    let nothing = RecordCoding.encode(Record())
    for record in absent { try run.entry.addVersion(nothing, of: record, part: file.part, mode: .absent) }
    return base.name
  }

  private func bodyInBase(_ versions: [StoredVersion]) -> [UInt8]? {
    let last = versions.filter { lineage.contains($0.place.file) }.max { $0.place.file < $1.place.file }
    return last?.place.mode == .full ? last?.body : nil
  }
}
