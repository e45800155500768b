/// How a writer behaves when another holds the catalog.
package struct WaitPolicy {
  /// It keeps a huge or infinite wait within the range of an integer.
  private static let mostSecondsShown: Double = 1e9

  /// The command that this writer is running, such as "import". Writers that wait for this one show it.
  package var job: String
  /// How long to wait before giving up.
  package var seconds: Double
  /// Gets a message for the reader when a wait takes a while.
  package var onWait: (String) -> Void

  package init(job: String, seconds: Double, onWait: @escaping (String) -> Void = { _ in }) {
    self.job = job
    self.seconds = seconds
    self.onWait = onWait
  }

  package func reportWait(for otherWriter: String, holding thing: String) {
    let shownSeconds = Int(min(seconds, Self.mostSecondsShown))
    onWait("waiting up to \(shownSeconds) s for \(otherWriter), which holds \(thing)")
  }
}
