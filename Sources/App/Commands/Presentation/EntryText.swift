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
    return String(unsafeUninitializedCapacity: 64) { text in
      text.withMemoryRebound(to: CChar.self) { $0.baseAddress.map { strftime($0, 64, format, &parts) } ?? 0 }
    }
  }
}
