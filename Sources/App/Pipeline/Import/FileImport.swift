import Books
import Catalog
import Importers

/// Imports one file. A source is a list, and a file is a snapshot of it.
struct FileImport {
  private let context: ImportContext
  private let sources: SourceDirectory
  private let name: ImportedFile.Name

  /// `earlier` are the files that this import has stored already.
  init(_ context: ImportContext, after earlier: [FileOutcome]) throws {
    self.context = context
    sources = try SourceDirectory(context, after: earlier)
    name = ImportedFile.Name(entry: context.entry.stamp, part: earlier.count)
  }

  /// The steps, in order. `ImportEnding` derives the books once every file is in, and `ImportSummary` is the report.
  func run(on file: ImportFile) throws -> FileOutcome {
    let reader = SnapshotReader(context, sources: sources, part: name.part)
    let aligner = Aligner(context)

    let firstReading = try reader.read(file)
    let choice = try SourceChooser(context, sources: sources).choose(for: firstReading)
    let secondReading = try reader.readAgain(firstReading, withOptionsOf: choice.source)
    let snapshot = secondReading ?? firstReading
    let alignment = try aligner.align(snapshot, with: choice, isReadAgain: secondReading != nil)
    if file.isReadToHide, alignment.showsMore {
      let cause = StageError("it was imported with options that are no longer known")
      throw SnapshotReader.Failure(cause: cause, hasStoredRows: snapshot.headStart != nil)
    }

    let placement = try Placement(of: alignment, as: name, in: context)
    let stored = try SnapshotStore(context).store(alignment, at: placement)
    return try FileOutcome(of: alignment, placement: placement, stored: stored, in: context)
  }
}
