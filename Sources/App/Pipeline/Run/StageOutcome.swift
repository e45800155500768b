/// What a stage of a run did. Nil stands for a stage that was not asked for.
package enum StageOutcome {
  case `import`(ImportSummary?)
  case dedupe(DedupeSummary)
  case enrich(EnrichReport?)
  case genres(GenresSummary)
  case collage(CollageReport)
  case year(YearReport)
  /// What was taken out of the subfolders that this run does not write.
  case withdraw(FileChanges)
  case export(RunExports)
}

/// One export that a run has written.
package struct FinishedExport {
  package let request: ExportRequest
  package let path: String
  package let report: ExportReport
}

/// What the export stage of a run did.
package struct RunExports {
  /// The exports in the order in which they were asked for.
  package var finished: [FinishedExport] = []
  /// What was taken out of the folder itself, and the refusal of a site that could not be written.
  package var tidied: FileChanges = FileChanges()
  package var pruning: DatedPath.Pruning = DatedPath.Pruning()
  package var dropped: DroppedBooks = DroppedBooks()
}
