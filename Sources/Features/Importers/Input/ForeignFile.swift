import Books
import Platform

/// Names the files that people try to import by mistake, and says what to do instead.
enum ForeignFile {
  private static let saveAgain: String = "open it and save it as .xlsx, .ods or CSV, then import that"

  static let encrypted: Refusal = Refusal(
    "this workbook has a password; open it, save a copy without the password, then import that")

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
      throw Refusal("this is a workbook in plain XML; " + saveAgain)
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
    if starts("\u{D0}\u{CF}\u{11}\u{E0}") {
      return
        "an old Excel workbook (.xls), or one with a password; open it and save it as .xlsx without a password, then import that"
    }
    if starts("SQLite format 3") {
      return
        "an SQLite database, and not a Calibre library on disk; export it as CSV or JSON with the program that made it, then import that"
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

  /// Nil unless the archive is the document of a program whose format shelfie does not read.
  static func refusal(of archive: ZipArchive) -> Refusal? {
    if archive["Index/Document.iwa"] != nil || archive["Index.zip"] != nil {
      return Refusal("this is a Numbers workbook; choose File, Export To, Excel or CSV in Numbers, then import that")
    }
    if archive["xl/workbook.bin"] != nil { return Refusal("this is a binary Excel workbook (.xlsb); " + saveAgain) }
    if archive["encrypted-package"] != nil { return encrypted }
    guard archive["[Content_Types].xml"] != nil || archive["content.xml"] != nil else { return nil }
    return Refusal("this is a document, not a workbook; paste its table into a spreadsheet, then import that")
  }
}
