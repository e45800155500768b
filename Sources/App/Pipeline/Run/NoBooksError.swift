/// Why a run stopped rather than publish an empty library.
package struct NoBooksError: Error, CustomStringConvertible {
  private static let mostProblemsShown: Int = 20

  /// The catalog's path.
  let catalog: String
  let isNewCatalog: Bool
  /// The folder that the run would have written.
  let out: String
  /// Nil if the run was given nothing to import.
  let imported: ImportSummary?

  package var description: String {
    let outcome = "\(catalogState)\(importState), so \(out) was left as it is."
    return (importProblems + passedOver + [outcome, advice]).joined(separator: "\n")
  }

  /// Why files were skipped, or if none was, the import's first problem.
  private var importProblems: [String] {
    guard let imported else { return [] }
    if !imported.skipped.isEmpty { return Array(imported.skipped.prefix(Self.mostProblemsShown)) }
    guard let problem = imported.firstProblem else { return [] }
    return [problem]
  }

  private var passedOver: [String] { imported?.passedOver.lines ?? [] }

  private var catalogState: String {
    if isNewCatalog { return "there is no catalog at \(catalog)" }
    return "the catalog \(catalog) has no books"
  }

  private var importState: String {
    guard let imported else { return "" }
    if imported.files.isEmpty { return ", and no list of books was found to import" }
    return ", and the files brought none"
  }

  private var advice: String {
    if isNewCatalog {
      return "Is its disk mounted, and is --catalog or SHELFIE_CATALOG set here as it is in your shell?"
    }
    return
      "If they were deleted or pruned by mistake, `shelfie history` shows the step and `shelfie undo` takes it back"
  }
}
