/// Why a run stopped rather than publish nothing.
package struct NoBooks: Error, CustomStringConvertible {
  let catalog: String
  let isNewCatalog: Bool
  let out: String
  /// Nil if the run was given nothing to import.
  let imported: ImportSummary?

  package var description: String {
    let state = isNewCatalog ? "there is no catalog at \(catalog)" : "the catalog \(catalog) has no books"
    let input = imported.map {
      $0.files.isEmpty ? ", and no list of books was found to import" : ", and the files brought none"
    }
    let cause =
      isNewCatalog
      ? "Is its disk mounted, and is --catalog or SHELFIE_CATALOG set here as it is in your shell?"
      : "If they were deleted or pruned by mistake, `shelfie history` shows the step and `shelfie undo` takes it back"
    var problems: [String] = imported.map { Array($0.skipped.prefix(20)) } ?? []
    if problems.isEmpty, let first = imported?.firstProblem { problems = [first] }
    return (problems + ["\(state)\(input ?? ""), so \(out) was left as it is.", cause])
      .joined(separator: "\n")
  }
}
