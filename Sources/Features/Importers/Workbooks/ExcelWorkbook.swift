import Books
import Glibc
import Platform

/// An .xlsx file: its list of sheets, and the strings and number formats that they share.
struct ExcelWorkbook {
  private let archive: ZipArchive
  private let path: String
  /// By id, the last word of each part's type, and its path.
  private let parts: [String: (type: String, path: String)]

  /// The path of the workbook's main part, if the archive has one.
  static func mainPart(of archive: ZipArchive) throws -> String? {
    let main = try parts(namedBy: "", in: archive).values.first { $0.type == "officeDocument" }?.path
    return [main, "xl/workbook.xml"].compactMap { $0 }.first {
      Path.name(of: $0).hasPrefix("workbook") && $0.hasSuffix(".xml") && archive[$0] != nil
    }
  }

  init(_ archive: ZipArchive, mainPart path: String) throws {
    (self.archive, self.path) = (archive, path)
    parts = try Self.parts(namedBy: path, in: archive)
  }

  func read(into reader: WorkbookReader) throws {
    var sheets: [(name: String, id: String, isHidden: Bool)] = []
    try TagList.read(archive[path]) { tag in
      if "workbookPr" ~= tag.name, tag["date1904"]?.flag == true { reader.epoch = WorkbookReader.epochOf1904 }
      guard "sheet" ~= tag.name else { return }
      guard sheets.count < Limits.sheets else { throw Limits.tooManySheets }
      sheets.append((tag["name"] ?? "", tag["id"] ?? "", (tag["state"] ?? "visible") != "visible"))
    }
    let (strings, formats) = (try SharedStrings(part(ofType: "sharedStrings")), try formats())
    let total = Double(
      max(1, parts.values.filter { $0.type == "worksheet" }.reduce(0) { $0 + (archive[$1.path]?.size ?? 0) }))
    var done = 0
    var seen: Set<String> = []
    for sheet in sheets
    where parts[sheet.id].map({ $0.type == "worksheet" && seen.insert($0.path.lowercased()).inserted }) ?? true {
      guard let member = parts[sheet.id].flatMap({ archive[$0.path] }) else {
        throw Refusal("the workbook is damaged: it lacks the sheet \(sheet.name.cited)")
      }
      defer { done += member.size }
      guard reader.begin(sheet: sheet.name, isHidden: sheet.isHidden) else { continue }
      let handler = ExcelSheet(strings: strings, formats: formats, merges: try Self.merges(in: member), reader: reader)
      try XMLScanner.scan(member, to: handler) { reader.share = Double(done + $0) / total }
      try reader.endSheet()
    }
  }

  private func part(ofType type: String) -> ZipArchive.Member? {
    parts.values.filter { $0.type == type }.map(\.path).min().flatMap { archive[$0] }
  }

  /// By the number of the cell's style.
  private func formats() throws -> [NumberFormat] {
    var (codes, formats, isOfCells) = ([Int: NumberFormat](), [NumberFormat](), false)
    try TagList.read(part(ofType: "styles")) { tag in
      let id = tag["numFmtId"].flatMap { Int($0) } ?? 0
      switch tag.name {
      case "numFmt" where codes.count < Limits.styles: codes[id] = NumberFormat(code: tag["formatCode"] ?? "")
      case "cellXfs", "cellStyleXfs": isOfCells = "cellXfs" ~= tag.name
      case "xf" where isOfCells && formats.count < Limits.styles: formats.append(codes[id] ?? NumberFormat(builtIn: id))
      default: break
      }
    }
    return formats
  }

  private static func parts(namedBy owner: String, in archive: ZipArchive) throws -> [String: (
    type: String, path: String
  )] {
    var parts: [String: (type: String, path: String)] = [:]
    let list = ZipArchive.path("_rels/\(owner.isEmpty ? "" : Path.name(of: owner)).rels", from: owner)
    try TagList.read(list.flatMap { archive[$0] }) { tag in
      guard parts.count < Limits.members, let id = tag["Id"], let type = tag["Type"],
        let path = tag["Target"].flatMap({ ZipArchive.path($0, from: owner) })
      else { return }
      parts[id] = (Path.name(of: type), path)
    }
    return parts
  }

  /// By its capital, which is rare in a sheet, so that the search runs at the speed of `memchr`.
  private static func mentionsMerges(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    var rest = bytes[...]
    while let base = bytes.baseAddress, let found = memchr(base + rest.startIndex, 67, rest.count) {
      let index = UnsafeRawPointer(found) - UnsafeRawPointer(base)
      if index >= 5, bytes[(index - 5)...].starts(with: "mergeCell ".utf8) { return true }
      rest = bytes[(index + 1)...]
    }
    return false
  }

  /// They are listed after the rows. Searching the bytes first spares most sheets a second parse.
  private static func merges(in sheet: ZipArchive.Member) throws -> [ExcelSheet.Address: (columns: Int, rows: Int)] {
    var (hasMerges, seam) = (false, [UInt8]())
    try sheet.forEachChunk { chunk in
      seam += chunk.prefix(10)
      hasMerges = hasMerges || mentionsMerges(chunk) || seam.withUnsafeBufferPointer(mentionsMerges)
      seam = Array(chunk.suffix(10))
    }
    var merges: [ExcelSheet.Address: (columns: Int, rows: Int)] = [:]
    try TagList.read(hasMerges ? sheet : nil) { tag in
      guard "mergeCell" ~= tag.name, let (start, end) = tag["ref"]?.cut(at: ":") else { return }
      guard merges.count < Limits.merges else {
        throw Refusal("a sheet has more than \(Limits.merges.grouped) merged cells")
      }
      let (first, last) = (start.withBytes(ExcelSheet.Address.init), end.withBytes(ExcelSheet.Address.init))
      merges[first] = (max(1, last.column - first.column + 1), max(1, last.row - first.row + 1))
    }
    return merges
  }
}
