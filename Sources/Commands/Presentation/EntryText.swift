import Books
import Glibc
import JSON

extension JournalEntry {
  var text: Text { isUndone ? "\("(undone)", .yellow) \(summary, .dim)" : Text(summary) }
  var localTime: String { formattedTime("%Y-%m-%d %H:%M", localtime_r) }

  var json: JSONObject {
    [
      "number": number, "time": formattedTime("%Y-%m-%dT%H:%M:%SZ", gmtime_r), "kind": kind.rawValue,
      "summary": summary,
      "device": device, "undone": isUndone,
    ]
  }

  private func formattedTime(
    _ format: String, _ split: (UnsafePointer<time_t>, UnsafeMutablePointer<tm>) -> UnsafeMutablePointer<tm>?
  ) -> String {
    var (seconds, parts) = (time, tm())
    guard split(&seconds, &parts) != nil else { return "" }
    var text = [UInt8](repeating: 0, count: 64)
    let length = strftime(&text, text.count, format, &parts)
    return String(decoding: text[..<length], as: UTF8.self)
  }
}
