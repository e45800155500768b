import Pipeline

extension Context {
  /// Opens the catalog. Commands that add data pass `creating`; the others fail if there is no catalog.
  func library(creating: Bool = false) throws -> Library {
    let commandName = invocation.path.names.dropFirst().joined(separator: " ")
    let path = try catalogPath()
    let wait = Double(waitSeconds)
    let library = try Library(path: path, creating: creating, job: commandName, wait: wait) { [weak self] message in
      self?.note(Text(message))
    }
    openLibrary = library
    return library
  }
}
