import Books
import JSON

/// What `stats` and `year` say about the time spent on books.
extension Statistics {
  var timeLines: [String] {
    var lines: [String] = []
    if time.minutesRead > 0 {
      lines.append("Time read: \(LooseLength.text(ofMinutes: time.minutesRead))")
    }
    if time.minutesListened > 0 {
      lines.append("Time listened: \(LooseLength.text(ofMinutes: time.minutesListened))")
    }
    if time.daysRead > 0 {
      lines.append(
        "Days read: \(time.daysRead.grouped), with a longest streak of \(time.longestStreak.counting("day"))")
    }
    if !lines.isEmpty, let log, time.countTimed(in: log) < log.books {
      let timed = time.countTimed(in: log)
      lines.append("The time is known for \(timed.grouped) of the \(log.books.counting("book")) finished.")
    }
    return lines
  }

  var timeJSON: JSONObject {
    [
      "hours_read": (Double(time.minutesRead) / 60).roundedToTenths,
      "hours_listened": (Double(time.minutesListened) / 60).roundedToTenths,
      "minutes_read": time.minutesRead,
      "minutes_listened": time.minutesListened,
      "days_read": time.daysRead,
      "longest_streak": time.longestStreak,
      "books": time.shares.count,
    ]
  }
}
