import Books
import Glibc
import Platform

/// An .xlsx file: its list of sheets, and the strings and number formats that they share.
///
/// The file is a zip archive of XML parts. The main part, usually "xl/workbook.xml", lists the sheets by id. Its
/// relationships file, "xl/_rels/workbook.xml.rels", gives the type and the path of the part that each id stands for.
struct ExcelWorkbook {
  /// One entry of a relationships file.
  private struct Part {
    /// The last word of the type's address, such as "worksheet" or "styles".
    let type: String
    let path: String

    var isWorksheet: Bool { type == "worksheet" }
  }

  /// A sheet as the main part lists it.
  private struct ListedSheet {
    let name: String
    let partID: String
    let isHidden: Bool
  }

  private let archive: ZipArchive
  private let mainPath: String
  /// By id.
  private let parts: [String: Part]

  /// The path of the workbook's main part, if the archive has one.
  static func mainPart(of archive: ZipArchive) throws -> String? {
    let rootParts = try parts(relatedTo: "", in: archive)
    let listed = rootParts.values.filter { $0.type == "officeDocument" }
    let candidates = listed.map(\.path).sorted() + ["xl/workbook.xml"]

    return candidates.first { path in
      Path.name(of: path).hasPrefix("workbook") && path.hasSuffix(".xml") && archive[path] != nil
    }
  }

  init(_ archive: ZipArchive, mainPart path: String) throws {
    self.archive = archive
    mainPath = path
    parts = try Self.parts(relatedTo: path, in: archive)
  }

  func read(into reader: WorkbookReader) throws {
    let sheets = try readMainPart(into: reader)
    let strings = try SharedStrings(member(ofType: "sharedStrings"))
    let formats = try numberFormats()

    let totalBytes = Double(max(1, worksheetBytes))
    var finishedBytes = 0
    var seenPaths: Set<String> = []

    for sheet in sheets {
      let part = parts[sheet.partID]
      if let part {
        // A chart is listed as a sheet too. A part that is listed twice is read once.
        guard part.isWorksheet, seenPaths.insert(part.path.lowercased()).inserted else { continue }
      }
      guard let part, let member = archive[part.path] else {
        throw Refusal("the workbook is damaged: it lacks the sheet \(sheet.name.quotedForMessage)")
      }

      defer { finishedBytes += member.size }
      guard reader.beginSheet(named: sheet.name, isHidden: sheet.isHidden) else { continue }

      let merges = try Self.merges(in: member)
      let handler = ExcelSheet(strings: strings, formats: formats, merges: merges, reader: reader)
      try XMLScanner.scan(member, to: handler) { bytesRead in
        reader.progress = Double(finishedBytes + bytesRead) / totalBytes
      }
      try reader.endSheet()
    }
  }

  // MARK: Parts

  /// Returns the sheets in order, and sets the reader's epoch if the workbook counts its days from 1904.
  private func readMainPart(into reader: WorkbookReader) throws -> [ListedSheet] {
    var sheets: [ListedSheet] = []
    try TagList.read(archive[mainPath]) { tag in
      switch tag.name {
      case "workbookPr" where tag["date1904"]?.flag == true:
        reader.epoch = WorkbookReader.epochOf1904
      case "sheet":
        guard sheets.count < Limits.sheets else { throw Limits.tooManySheets }
        let state = tag["state"] ?? "visible"
        sheets.append(ListedSheet(name: tag["name"] ?? "", partID: tag["id"] ?? "", isHidden: state != "visible"))
      default:
        break
      }
    }
    return sheets
  }

  /// The unpacked size of all the sheets.
  private var worksheetBytes: Int {
    var total = 0
    for part in parts.values where part.isWorksheet {
      total += archive[part.path]?.size ?? 0
    }
    return total
  }

  /// The part of this type. Of several, it is the one whose path sorts first.
  private func member(ofType type: String) -> ZipArchive.Member? {
    let paths = parts.values.filter { $0.type == type }.map(\.path)
    guard let path = paths.min() else { return nil }
    return archive[path]
  }

  /// The number format of each cell style, in the order of the styles.
  private func numberFormats() throws -> [NumberFormat] {
    var customFormats: [Int: NumberFormat] = [:]
    var formats: [NumberFormat] = []
    // Named styles are `xf` elements too, but cells refer only to those under `cellXfs`.
    var isInCellStyles = false

    try TagList.read(member(ofType: "styles")) { tag in
      let id = tag["numFmtId"].flatMap { Int($0) } ?? 0
      switch tag.name {
      case "numFmt" where customFormats.count < Limits.styles:
        customFormats[id] = NumberFormat(code: tag["formatCode"] ?? "")
      case "cellXfs":
        isInCellStyles = true
      case "cellStyleXfs":
        isInCellStyles = false
      case "xf" where isInCellStyles && formats.count < Limits.styles:
        formats.append(customFormats[id] ?? NumberFormat(builtIn: id))
      default:
        break
      }
    }
    return formats
  }

  /// The parts, by id, in the relationships file of `owner`. An empty `owner` stands for the archive itself.
  private static func parts(relatedTo owner: String, in archive: ZipArchive) throws -> [String: Part] {
    let ownerName = owner.isEmpty ? "" : Path.name(of: owner)
    guard let listPath = ZipArchive.path("_rels/\(ownerName).rels", from: owner) else { return [:] }

    var parts: [String: Part] = [:]
    try TagList.read(archive[listPath]) { tag in
      guard parts.count < Limits.members else { return }
      guard let id = tag["Id"], let type = tag["Type"], let target = tag["Target"] else { return }
      guard let path = ZipArchive.path(target, from: owner) else { return }
      parts[id] = Part(type: Path.name(of: type), path: path)
    }
    return parts
  }

  // MARK: Merged cells

  /// The sheet's merged ranges, by their top left cells.
  ///
  /// They are listed after the rows, so they take a parse of their own. A search of the bytes avoids that for most
  /// sheets.
  private static func merges(in sheet: ZipArchive.Member) throws -> [ExcelSheet.Address: TableCell.Span] {
    guard try hasMergeTag(sheet) else { return [:] }

    var merges: [ExcelSheet.Address: TableCell.Span] = [:]
    try TagList.read(sheet) { tag in
      // A range is written as "A1:C2".
      guard tag.name.matches("mergeCell"), let range = tag["ref"]?.cut(at: ":") else { return }
      guard merges.count < Limits.merges else {
        throw Refusal("a sheet has more than \(Limits.merges.grouped) merged cells")
      }

      let first = range.before.withBytes(ExcelSheet.Address.init)
      let last = range.after.withBytes(ExcelSheet.Address.init)
      merges[first] = TableCell.Span(
        columns: max(1, last.column - first.column + 1),
        rows: max(1, last.row - first.row + 1))
    }
    return merges
  }

  private static let mergeTag: String = "mergeCell "

  private static func hasMergeTag(_ sheet: ZipArchive.Member) throws -> Bool {
    var isFound = false
    // The end of one chunk and the start of the next, since the tag may lie across them.
    var seam: [UInt8] = []

    try sheet.forEachChunk { chunk in
      seam += chunk.prefix(mergeTag.utf8.count)
      if !isFound {
        isFound = containsMergeTag(chunk) || seam.withUnsafeBufferPointer(containsMergeTag)
      }
      seam = Array(chunk.suffix(mergeTag.utf8.count))
    }
    return isFound
  }

  /// Looks for the tag's capital C, which is rare in a sheet, so that the search runs at the speed of `memchr`.
  private static func containsMergeTag(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    guard let base = bytes.baseAddress else { return false }

    var searched = 0
    while let found = memchr(base + searched, Int32(UInt8(ascii: "C")), bytes.count - searched) {
      let capital = UnsafeRawPointer(found) - UnsafeRawPointer(base)
      let start = capital - "merge".utf8.count
      if start >= 0, bytes[start...].starts(with: mergeTag.utf8) { return true }
      searched = capital + 1
    }
    return false
  }
}
