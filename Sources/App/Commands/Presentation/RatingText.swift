import Arguments
import Books

extension Rating {
  /// The flag of every command that shows ratings.
  static let emoji = Option.flag("emoji", "Show ratings as faces rather than stars")

  /// "★★★½☆ 3.5" or "🙂 3.5", in red under two stars.
  func text(asEmoji: Bool) -> Text {
    let picture = asEmoji ? face : starRow
    return hundredths < 200 ? Text("\(picture) \(self)", .red) : "\(picture, .yellow) \(self)"
  }

  private var face: String { ["😖", "😖", "😕", "😐", "🙂", "😍"][hundredths / 100] }

  private var starRow: String {
    let quarters = (hundredths + 12) / 25
    let filled = String(repeating: "★", count: quarters / 4) + ["", "¼", "½", "¾"][quarters % 4]
    return filled + String(repeating: "☆", count: 5 - filled.count)
  }
}
