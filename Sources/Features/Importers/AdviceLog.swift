import Books

/// Gathers the advice that many rows of a file have in common, so that the reader gets one warning for all of them.
struct AdviceLog {
  /// Says where the first cell of doubtful names is, and how it was read.
  private var firstDoubtfulNames: String?
  private var doubtfulNamesCount: Int = 0
  /// Says where the first cell that looks like HTML is.
  private var firstHTML: String?

  mutating func add(_ advice: RecordBuilder.Advice, at place: Place) {
    switch advice {
    case .doubtfulNames(let cell, let people):
      doubtfulNamesCount += 1
      guard firstDoubtfulNames == nil else { return }
      var reading = "is read as " + people.map(\.name.quotedForMessage).joined(separator: " and ")
      if people.map(\.name) == [cell.text] {
        reading = "is kept as it was typed"
      }
      firstDoubtfulNames = "\(place): \(cell.heading) \(cell.text.quotedForMessage) \(reading)"
    case .seemsHTML(let cell):
      guard firstHTML == nil else { return }
      firstHTML = "\(place): \(cell.heading) looks like HTML, but is taken as it stands"
    }
  }

  var warnings: [String] {
    var warnings: [String] = []
    if let firstDoubtfulNames {
      var warning = "\(firstDoubtfulNames), but could be read in two ways"
      if doubtfulNamesCount > 1 {
        warning += ", as could " + (doubtfulNamesCount - 1).counting("more cell")
      }
      warning += "; write out each name with ; between people, "
      warning += "or say what a comma means with --name-order first-last or last-first"
      warnings.append(warning)
    }
    if let firstHTML {
      warnings.append(firstHTML + "; --markup html makes plain text of it")
    }
    return warnings
  }
}
