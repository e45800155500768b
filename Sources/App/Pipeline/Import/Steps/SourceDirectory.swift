import Books
import Catalog

/// Finds the sources that a file may belong to.
struct SourceDirectory {
  /// A file is compared with no more than this many sources of its kind, the latest first.
  private static let mostCandidates: Int = 32

  private let job: ImportJob
  private let catalog: Catalog
  private let rules: SourceRules
  /// The sources that earlier files of this import went into, as those files left them.
  private var updated: [String: Source] = [:]

  init(_ context: ImportContext, after earlier: [FileOutcome]) throws {
    job = context.job
    catalog = context.catalog
    rules = try catalog.sourceRules()
    for outcome in earlier {
      updated[outcome.source.name] = outcome.source
    }
  }

  /// The source with this stored name, which need not exist yet.
  func source(storedAs name: String) throws -> Source {
    if let source = updated[name] { return source }

    let history = try FactReader(catalog).history(of: name)
    let places = try catalog.sourceFiles(of: name)
    return Source(name: name, shownName: rules.shownName(of: name), history: history, places: places)
  }

  /// The source that `--source` names.
  func namedSource() throws -> Source? {
    guard let name = job.source else { return nil }
    return try source(storedAs: rules.storedName(of: name))
  }

  /// The file's likely source before it is read: the one that is named, or that last had a file at its path.
  func expectedSource(of file: ImportFile) throws -> Source? {
    if let named = try namedSource() { return named }
    guard !file.isStandardInput else { return nil }
    guard let last = try catalog.sourceFiles(atPathHash: file.pathHash).first else { return nil }
    return try source(storedAs: last.source)
  }

  /// A reader's own sheet is named after its file, and an export after its kind, such as `goodreads-csv`.
  func usualName(for file: ImportFile, kind: SourceKind) -> String {
    kind == .sheet ? file.stem : kind.name
  }

  /// The sources of the file's kind. Those that have had a file at its path come first.
  func candidates(for file: ImportFile, kind: SourceKind) throws -> [Source] {
    let usual = usualName(for: file, kind: kind)
    var names = try catalog.sourceFiles(atPathHash: file.pathHash).map(\.source)
    let namesOfKind = try catalog.sources(ofKind: kind, limit: Self.mostCandidates)
    names.appendMissing([usual, file.stem] + namesOfKind)

    let sources = try names.map(source(storedAs:))
    return sources.filter { source in
      let lastFile = source.history.files.last { file in file.details.age.reason != .sourceRemoved }
      guard let lastFile else { return false }
      if lastFile.details.kind == kind { return true }
      if lastFile.details.kind == .sheet, kind.mayContinueSheet { return true }
      // A source whose last file has no known path is recognized by its name alone.
      return source.name == usual && lastFile.details.path == nil
    }
  }

  /// A name for a new source: the usual name, or that with a number after it, as in `books-2`.
  func freeName(for file: ImportFile, kind: SourceKind) throws -> String {
    let usual = usualName(for: file, kind: kind)
    var name = usual
    var number = 1
    while try isTaken(name) {
      number += 1
      name = "\(usual)-\(number)"
    }
    return name
  }

  private func isTaken(_ name: String) throws -> Bool {
    let namesRenamedSource = rules.storedName(of: name) != name
    if namesRenamedSource { return true }
    return try !source(storedAs: name).history.filesInForce.isEmpty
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

    guard try source(storedAs: name).history.files.isEmpty else { return nil }
    // A fact that names one of its records may have come by sync before any file.
    guard try catalog.records(ofSource: name).isEmpty else { return nil }
    return name
  }
}
