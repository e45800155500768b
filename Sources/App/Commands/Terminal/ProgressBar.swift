import Books
import Dispatch
import Platform
import Synchronization

/// Shows how far work has come, its rate and the time left. Updates are cheap, from any thread.
final class ProgressBar: Sendable {
  /// What the bar counts.
  enum Unit: Sendable {
    case bytes
    /// A plural such as "books".
    case items(String)
  }

  /// Nanoseconds before the bar first shows, and between drawings.
  private static let firstDelay: UInt64 = 250_000_000
  private static let interval: UInt64 = 100_000_000
  /// The columns that are kept free for the numbers beside the bar.
  private static let numbersWidth: Int = 50
  private static let shortestBar: Int = 5
  private static let longestBar: Int = 30

  let label: String
  private let unit: Unit
  private let messages: Messages?
  private let start: UInt64 = DispatchTime.now().uptimeNanoseconds
  private let nextDrawing: Atomic<UInt64> = Atomic(ProgressBar.firstDelay)

  init(_ label: String, unit: Unit, on messages: Messages?) {
    self.label = label
    self.unit = unit
    let canDraw = messages?.terminal.isInteractive == true
    self.messages = canDraw ? messages : nil
  }

  deinit { finish() }

  /// Without a total there is only the count and the rate.
  func update(_ done: Int, of total: Int?) {
    guard let messages else { return }
    let elapsed = DispatchTime.now().uptimeNanoseconds - start
    guard elapsed >= nextDrawing.load(ordering: .relaxed) else { return }
    nextDrawing.store(elapsed + Self.interval, ordering: .relaxed)

    let width = (messages.terminal.width ?? Terminal.defaultWidth) - 1
    let status = line(done, of: total, seconds: Double(elapsed) / 1e9, width: width)
    messages.setStatus(status.truncated(to: width))
  }

  /// For work whose total is not known: it is estimated from the `share` that is done, from 0 to 1.
  func update(_ done: Int, share: Double?) {
    var estimatedTotal: Int?
    if let share {
      estimatedTotal = Int(exactly: (Double(done) / share).rounded())
    }
    update(done, of: estimatedTotal)
  }

  /// Takes the bar off the screen. Call it before printing the result.
  func finish() { messages?.setStatus("") }

  private func line(_ done: Int, of total: Int?, seconds: Double, width: Int) -> Text {
    let rate = Double(done) / seconds
    guard let total, total > 0 else { return "\(label)  \(amount(done))  \(speed(rate))" }

    let share = min(max(Double(done) / Double(total), 0), 1)
    var numbers = "\(Int(share * 100))%  \(amount(done))  \(speed(rate))"
    if share > 0, let left = Int(exactly: (seconds / share - seconds).rounded(.up)) {
      numbers += "  \(left.asDuration) left"
    }

    let length = min(width - label.displayWidth - Self.numbersWidth, Self.longestBar)
    guard length >= Self.shortestBar else { return "\(label)  \(numbers)" }
    let filled = Int(share * Double(length))
    let full = String(repeating: "█", count: filled)
    let empty = String(repeating: "░", count: length - filled)
    return "\(label)  \(full, .cyan)\(empty, .dim)  \(numbers)"
  }

  private func amount(_ count: Int) -> String {
    switch unit {
    case .bytes: count.asByteSize
    case .items(let name): "\(count.grouped) \(name)"
    }
  }

  private func speed(_ rate: Double) -> String {
    let whole = Int(exactly: rate.rounded()) ?? 0
    if case .bytes = unit { return whole.asByteSize + "/s" }
    if rate < 10 { return String(rate.roundedToTenths) + "/s" }
    return whole.grouped + "/s"
  }
}
