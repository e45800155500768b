/// The progress bars of work in several steps, of which one shows at a time.
final class ProgressBarSequence {
  private let context: Context
  private var current: ProgressBar?

  init(_ context: Context) { self.context = context }

  /// The bar with this label, which takes the place of any other.
  func bar(_ label: String, counting unit: ProgressBar.Unit) -> ProgressBar {
    if let current, current.label == label { return current }
    let bar = context.progress(label, counting: unit)
    current = bar
    return bar
  }

  /// Takes the current bar off the screen, which a bar does when it is released.
  func finish() { current = nil }
}
