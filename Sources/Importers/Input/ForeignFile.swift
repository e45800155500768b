import Books

/// Names the files that people try to import by mistake, and says what to do instead.
enum ForeignFile {
  private static let saveAsCSV: String = "open it and save the sheet as CSV (UTF-8), then import that"

  /// Judges bytes that have not been decoded.
  static func refuseBinary(_ head: [UInt8]) throws {
    guard let advice = head.withUnsafeBufferPointer(advice(forBinary:)) else { return }
    throw Refusal("this is " + advice)
  }

  /// Judges the start of the text.
  static func refuseText(_ head: [UInt8]) throws {
    let start = head.prefix(4096)
    let controls = start.count { $0 < 32 && $0 != 9 && $0 != 10 && $0 != 27 }
    guard controls < 4 || controls * 25 < start.count else { throw Refusal("this is not a text file") }
    let opening = String(decoding: start, as: UTF8.self).stripped.lowercased()
    if let message = errorMessage(in: String(decoding: start, as: UTF8.self).stripped) {
      throw ServerError.refusal(quoting: message)
    }
    guard opening.hasPrefix("<") || opening.hasPrefix("mime-version:") || opening.hasPrefix("from: <saved") else {
      return
    }
    if opening.includes("<workbook") || opening.includes("<office:document") {
      throw Refusal("this is a spreadsheet workbook; " + saveAsCSV)
    }
    let isFeed = opening.includes("<rss") || opening.includes("<goodreadsresponse")
    let marks: [StaticString] = ["<!doctype html", "<html", "<head>", "<body", "<table", "text/html"]
    if !isFeed, marks.contains(where: opening.includes) {
      throw Refusal("this is a saved web page, not an export; use the site's export function and import that file")
    }
  }

  /// The status line of a reply saved with its headers, of an error page, or of an error that is one line of text.
  private static func errorMessage(in text: String) -> String? {
    let lines = text.pieces(between: "\n")
    guard let first = lines.first, !"{[".contains(first.prefix(1)) else { return nil }
    if first.hasPrefix("HTTP/") { return ServerError.isStatusLine(first) ? first : nil }
    guard first.hasPrefix("<") else {
      return lines.count == 1 && !first.includes(",") && ServerError.isStatusLine(first) ? first : nil
    }
    guard !text.includes("<rss"), !text.includes("<GoodreadsResponse") else { return nil }
    let heading = text.cut(at: "<title>") ?? text.cut(at: "<h1>") ?? text.cut(at: "<Message>")
    let isError = text.includes("<Error>") || text.includes("<problem")
    return heading?.after.cut(at: "<").flatMap { isError || ServerError.isStatusLine($0.before) ? $0.before : nil }
  }

  private static func advice(forBinary bytes: UnsafeBufferPointer<UInt8>) -> String? {
    func starts(_ signature: String) -> Bool {
      bytes.starts(with: signature.unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) })
    }
    if starts("PK\u{3}\u{4}") || starts("PK\u{5}\u{6}") { return advice(forZip: bytes) }
    if starts("\u{D0}\u{CF}\u{11}\u{E0}") { return "an Excel workbook or another Office file; " + saveAsCSV }
    if starts("SQLite format 3") {
      return "an SQLite database; export it as CSV or JSON with the program that made it, then import that"
    }
    if starts("%PDF-") { return "a PDF document, not a list of books; export the list as CSV or JSON" }
    if starts("{\\rtf") { return "a rich text document; save it as plain text, then import that" }
    if ["\u{89}PNG", "\u{FF}\u{D8}\u{FF}", "GIF87a", "GIF89a", "RIFF"].contains(where: starts) {
      return "an image; attach covers with --covers DIR"
    }
    let archives = ["BZh91AY", "\u{FD}7zXZ", "(\u{B5}/\u{FD}", "7z\u{BC}\u{AF}", "Rar!\u{1A}", "\u{1F}\u{8B}"]
    guard archives.contains(where: starts) || bytes.dropFirst(257).starts(with: "ustar".utf8) else { return nil }
    return "an archive; unpack it, then import the files inside"
  }

  private static func advice(forZip bytes: UnsafeBufferPointer<UInt8>) -> String {
    func has(_ name: StaticString) -> Bool { bytes.position(of: name) != nil }
    if has("xl/workbook") || has("xl/worksheets") || has("xl/_rels") { return "an Excel workbook; " + saveAsCSV }
    if has("opendocument.spreadsheet") { return "an OpenDocument workbook; " + saveAsCSV }
    if has("Index/Document.iwa") { return "a Numbers workbook; " + saveAsCSV }
    if has("application/epub+zip") { return "an EPUB book, not a list of books; add it with `shelfie add`" }
    return "a zip archive; unpack it, then import the files inside"
  }
}
