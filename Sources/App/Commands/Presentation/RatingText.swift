import Arguments
import Books
import JSON

extension Rating {
  /// The flag of every command that shows ratings.
  static let emoji = Option.flag("emoji", "Show ratings as faces rather than stars")

  /// "★★★½☆ 3.5" or "🙂 3.5", in red under two stars.
  func text(asEmoji: Bool) -> Text {
    let picture = asEmoji ? face : starRow
    if wholeStars < 2 { return Text("\(picture) \(self)", .red) }
    return "\(picture, .yellow) \(self)"
  }

  private var wholeStars: Int { hundredths / 100 }

  private var face: String {
    let facesByWholeStars = ["😖", "😖", "😕", "😐", "🙂", "😍"]
    return facesByWholeStars[wholeStars]
  }

  /// Five places, filled to the nearest quarter of a star.
  private var starRow: String {
    let hundredthsInQuarter = 25
    let quarters = (hundredths + hundredthsInQuarter / 2) / hundredthsInQuarter
    let fractions = ["", "¼", "½", "¾"]
    let filled = String(repeating: "★", count: quarters / 4) + fractions[quarters % 4]
    return filled + String(repeating: "☆", count: 5 - filled.count)
  }
}

extension Rating: JSONLiteral {}
