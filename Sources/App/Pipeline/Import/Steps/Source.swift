import Books
import Catalog
import Platform
import Reconcile

/// A source as an import finds it.
struct Source {
  /// As in the keys of its records.
  let name: String
  let shownName: String
  let history: SourceHistory
  /// Where this device has found its files, the latest first.
  let places: [Catalog.SourceFile]

  func hasHadFile(atPathHash hash: String) -> Bool { places.contains { $0.pathHash == hash } }

  /// Whether the file that was found under this hash is there no longer.
  func hasLostFile(atPathHash hash: String?) -> Bool {
    guard let path = places.first(where: { $0.pathHash == hash })?.path else { return false }
    return !Files.exists(path)
  }

  /// Whether a sheet of another name has taken over from this file. If both are kept up, they are two lists after all.
  func livesInOtherSheet(than file: ImportFile) -> Bool {
    guard !history.hasSeveralLists, let newest = history.newest?.details, newest.path != file.pathHash,
      let path = places.first(where: { $0.pathHash == newest.path })?.path
    else { return false }
    return Files.exists(path) && SourceFit.Place(of: file.name, beside: newest.fileName ?? "") == .elsewhere
  }

  /// Those of its last file, or if it has several lists, of its last file at this path.
  func options(for file: ImportFile) -> SourceOptions? {
    let files = history.readersFiles
    let atPath = history.hasSeveralLists ? files.last { $0.details.path == file.pathHash } : nil
    return (atPath ?? files.last)?.details.options
  }
}

/// Finds the sources that a file may belong to.
struct SourceDirectory {
  /// A file is compared with no more than this many sources of its kind, the latest first.
  private static let mostCandidates: Int = 32

  private let job: ImportJob
  private let catalog: Catalog
  private let rules: SourceRules
  /// As the earlier files of this import left them.
  private var updated: [String: Source] = [:]

  init(_ context: ImportContext, after earlier: [FileOutcome]) throws {
    job = context.job
    catalog = context.catalog
    rules = try catalog.sourceRules()
    for outcome in earlier { updated[outcome.source.name] = outcome.source }
  }

  /// It need not exist yet.
  func source(storedAs name: String) throws -> Source {
    if let source = updated[name] { return source }
    return Source(
      name: name, shownName: rules.shownName(of: name), history: try FactReader(catalog).history(of: name),
      places: try catalog.sourceFiles(of: name))
  }

  /// The one that `--source` names.
  func namedSource() throws -> Source? { try job.source.map { try source(storedAs: rules.storedName(of: $0)) } }

  /// As far as can be told before the file is read.
  func expectedSource(of file: ImportFile) throws -> Source? {
    if let named = try namedSource() { return named }
    guard !file.isStandardInput, let last = try catalog.sourceFiles(atPathHash: file.pathHash).first else { return nil }
    return try source(storedAs: last.source)
  }

  func usualName(for file: ImportFile, kind: SourceKind) -> String { kind == .sheet ? file.stem : kind.name }

  /// The sources of the file's kind. Those that have had a file at its path come first.
  func candidates(for file: ImportFile, kind: SourceKind) throws -> [Source] {
    let usual = usualName(for: file, kind: kind)
    var names = try catalog.sourceFiles(atPathHash: file.pathHash).map(\.source)
    names.appendMissing([usual] + (try catalog.sources(ofKind: kind, limit: Self.mostCandidates)))
    return try names.map(source(storedAs:)).filter { source in
      guard let last = source.history.files.last(where: { $0.details.age.reason != .sourceRemoved }) else {
        return false
      }
      // A file whose place is not known is told by its name alone.
      return last.details.kind == kind || (source.name == usual && last.details.path == nil)
    }
  }

  /// The usual name, or that with a number after it.
  func freeName(for file: ImportFile, kind: SourceKind) throws -> String {
    let usual = usualName(for: file, kind: kind)
    var name = usual
    var number = 1
    while try rules.storedName(of: name) != name || !source(storedAs: name).history.filesInForce.isEmpty {
      number += 1
      name = "\(usual)-\(number)"
    }
    return name
  }

  /// The name of the source that the file starts, if there is none that it could continue.
  func certainlyNewSource(for file: ImportFile, kind: SourceKind) throws -> String? {
    let name: String
    if let named = try namedSource() {
      name = named.name
    } else if kind.coverage == .someBooks {
      name = kind.name
    } else {
      guard try candidates(for: file, kind: kind).isEmpty else { return nil }
      name = try freeName(for: file, kind: kind)
    }
    // A fact that names one of its records may have come by sync before any file.
    guard try source(storedAs: name).history.files.isEmpty, try catalog.records(ofSource: name).isEmpty else {
      return nil
    }
    return name
  }
}
