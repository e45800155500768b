import Pipeline

extension Context {
  /// Commands that add data pass `creating`; the others say that there is no catalog.
  func library(creating: Bool = false) throws -> Library {
    let job = invocation.path.names.dropFirst().joined(separator: " ")
    let library = try Library(path: catalogPath(), creating: creating, job: job, wait: Double(waitSeconds)) {
      [weak self] in
      self?.note(Text($0))
    }
    openLibrary = library
    return library
  }
}
