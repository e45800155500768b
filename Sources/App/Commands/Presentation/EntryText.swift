import Books
import Glibc
import JSON

extension JournalEntry {
  /// The summary, marked if the entry was undone.
  var text: Text {
    guard isUndone else { return Text(summary) }
    return "\("(undone)", .yellow) \(summary, .dim)"
  }

  var localTime: String { formattedTime("%Y-%m-%d %H:%M", splitBy: localtime_r) }

  var json: JSONObject {
    [
      "number": number,
      "time": formattedTime("%Y-%m-%dT%H:%M:%SZ", splitBy: gmtime_r),
      "kind": kind.rawValue,
      "summary": summary,
      "device": device,
      "undone": isUndone,
    ]
  }

  /// `format` is that of `strftime`, and `split` is `localtime_r` or `gmtime_r`.
  private func formattedTime(
    _ format: String, splitBy split: (UnsafePointer<time_t>, UnsafeMutablePointer<tm>) -> UnsafeMutablePointer<tm>?
  ) -> String {
    var seconds = time
    var parts = tm()
    guard split(&seconds, &parts) != nil else { return "" }

    let capacity = 64
    // With an array of UInt8, Swift 6.0 gives a C function that takes characters the wrong address.
    var text = [CChar](repeating: 0, count: capacity)
    let length = strftime(&text, capacity, format, &parts)
    return String(decoding: text.prefix(length).map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}
