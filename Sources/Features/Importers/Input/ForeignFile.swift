import Books
import Platform

/// Names the files that people try to import by mistake, and says what to do instead.
enum ForeignFile {
  private static let saveAgain: String = "open it and save it as .xlsx, .ods or CSV, then import that"

  static let encrypted: Refusal = Refusal(
    "this workbook has a password; open it, save a copy without the password, then import that")

  /// Judges bytes that have not been decoded.
  static func refuseBinary(_ head: [UInt8]) throws {
    guard let advice = advice(forBinary: head) else { return }
    throw Refusal("this is " + advice)
  }

  /// Judges the start of the text.
  static func refuseText(_ head: [UInt8]) throws {
    let start = head.prefix(4096)
    if hasManyControlCodes(start) { throw Refusal("this is not a text file") }
    if DatabaseExport.isManifest(head) { throw DatabaseExport.refusal }

    let text = String(decoding: start, as: UTF8.self).stripped
    if let message = serverError(in: text) { throw ServerError.refusal(quoting: message) }
    try refuseMarkup(text.lowercased())
  }

  /// At least four, and one byte in 25. Tabs, line feeds and a terminal's colour codes belong in text.
  private static func hasManyControlCodes(_ bytes: ArraySlice<UInt8>) -> Bool {
    let allowed = Array("\t\n\u{1B}".utf8)
    let count = bytes.count { $0 < UInt8(ascii: " ") && !allowed.contains($0) }
    return count >= 4 && count * 25 >= bytes.count
  }

  /// Refuses a workbook in plain XML, and a web page that was saved as HTML or MHTML. The text is in lower case.
  private static func refuseMarkup(_ text: String) throws {
    let isMarkup = ["<", "mime-version:", "from: <saved"].contains(where: text.hasPrefix)
    guard isMarkup else { return }
    if text.includes("<workbook") || text.includes("<office:document") {
      throw Refusal("this is a workbook in plain XML; " + saveAgain)
    }

    let isFeed = text.includes("<rss") || text.includes("<goodreadsresponse")
    let pageMarks: [StaticString] = ["<!doctype html", "<html", "<head>", "<body", "<table", "text/html"]
    if !isFeed, pageMarks.contains(where: text.includes) {
      throw Refusal("this is a saved web page, not an export; use the site's export function and import that file")
    }
  }

  /// The status line of a reply saved with its headers, of an error page, or of an error that is one line of text.
  private static func serverError(in text: String) -> String? {
    let lines = text.pieces(between: "\n")
    guard let first = lines.first else { return nil }
    let isJSON = "{[".contains(first.prefix(1))
    if isJSON { return nil }
    if first.hasPrefix("<") { return errorHeading(ofPage: text) }

    let hasHeaders = first.hasPrefix("HTTP/")
    let isOnePhrase = lines.count == 1 && !first.includes(",")
    guard hasHeaders || isOnePhrase, ServerError.isStatusLine(first) else { return nil }
    return first
  }

  /// Such as "503 Service Unavailable". Nil for a page or an XML document that is no error.
  private static func errorHeading(ofPage text: String) -> String? {
    guard !text.includes("<rss"), !text.includes("<GoodreadsResponse") else { return nil }
    let opening = text.cut(at: "<title>") ?? text.cut(at: "<h1>") ?? text.cut(at: "<Message>")
    guard let heading = opening?.after.cut(at: "<")?.before else { return nil }

    let isErrorDocument = text.includes("<Error>") || text.includes("<problem")
    guard isErrorDocument || ServerError.isStatusLine(heading) else { return nil }
    return heading
  }

  /// What the file is and what to do with it, by the signature that it starts with.
  private static func advice(forBinary bytes: [UInt8]) -> String? {
    /// Each character of a signature stands for one byte.
    func starts(_ signature: String) -> Bool {
      bytes.starts(with: signature.unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) })
    }
    if starts("\u{D0}\u{CF}\u{11}\u{E0}") {
      return
        "an old Excel workbook (.xls), or one with a password; open it and save it as .xlsx without a password, then import that"
    }
    if starts("SQLite format 3") {
      return
        "an SQLite database, and not that of Calibre, a Kobo or KOReader on disk; export it as CSV or JSON with the program that made it, then import that"
    }
    if starts("%PDF-") { return "a PDF document, not a list of books; export the list as CSV or JSON" }
    if starts("{\\rtf") { return "a rich text document; save it as plain text, then import that" }
    if ["\u{89}PNG", "\u{FF}\u{D8}\u{FF}", "GIF87a", "GIF89a", "RIFF"].contains(where: starts) {
      return "an image; attach covers with --covers DIR"
    }
    // bzip2, xz, zstd, 7z, rar, and gzip within gzip.
    let archives = ["BZh91AY", "\u{FD}7zXZ", "(\u{B5}/\u{FD}", "7z\u{BC}\u{AF}", "Rar!\u{1A}", "\u{1F}\u{8B}"]
    let isTar = bytes.dropFirst(257).starts(with: "ustar".utf8)
    guard archives.contains(where: starts) || isTar else { return nil }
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
