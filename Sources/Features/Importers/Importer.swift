import Books
import Platform

/// Turns a file of any known format into a stream of events, in bounded memory.
package enum Importer {
  package static var formatNames: [String] { Format.all.map(\.name) }

  /// A throw refuses the whole file, whatever was emitted before it. Errors from `emit` pass through unchanged.
  package static func read(_ input: ImportInput, options: ReadOptions, emit: (ImportEvent) throws -> Void) throws {
    try options.validate()
    try naming(input) {
      let source = try GzipReader(input.origin)
      let first = try source.nextChunk()
      try withoutActuallyEscaping(emit) { emit in
        if ZipArchive.starts(first) {
          let (archive, size) = try Container.open(input, source, first: first)
          return try read(archive, named: input.name, storedSize: size, options: options, emit: emit)
        }
        if case .file(let path) = input.origin, let library = try CalibreLibrary(path: path, head: first) {
          return try library.read(into: Collector(name: input.name, options: options, emit: emit))
        }
        guard Path.fileExtension(of: input.name) != "epub" else {
          throw Refusal("the EPUB is damaged: it is no zip archive")
        }
        try ForeignFile.refuseBinary(first)
        let isSavedAnew = options.isEncodingRemembered && Encoding.isPlainlyUnicode(first)
        let text = try TextStream(source, first: first, encoding: isSavedAnew ? nil : options.encoding)
        try read(
          text, of: input, options: options, emit: input.archive == nil ? emit : unpackingCovers(of: input, emit))
      }
    }
  }

  /// The members of a zip archive that `isWanted` takes by name, each with a digest of its content. Nil if the file is
  /// no such archive, as a workbook is not. All are unpacked once here, so that damage refuses the whole archive.
  package static func members(ofArchive path: String, isWanted: (String) -> Bool) throws -> [(
    input: ImportInput, digest: String
  )]? {
    let input = ImportInput(path: path)
    guard let head = Files.readEnds(of: path, count: 4)?.start, ZipArchive.starts(head) else { return nil }
    return try naming(input) {
      let (archive, _) = try Container.open(input, GzipReader(input.origin), first: head)
      guard case .files = try Container(archive) else { return nil }
      let members = try archive.members.filter { isWanted($0.name) }.sorted { $0.name < $1.name }.map { member in
        var hash = SHA256()
        try member.forEachChunk { hash.update(UnsafeRawBufferPointer($0)) }
        return (ImportInput(member, of: archive, at: path), hash.hex)
      }
      guard members.isEmpty else { return members }
      let hasLibrary = archive.members.contains { Path.name(of: $0.name) == "metadata.db" }
      throw Refusal(
        hasLibrary ? "unpack this Calibre library, then import its folder" : "the archive has no lists of books")
    }
  }

  private static func read(
    _ archive: ZipArchive, named name: String, storedSize: Int, options: ReadOptions,
    emit: @escaping (ImportEvent) throws -> Void
  ) throws {
    switch try Container(archive) {
    case .excel(let path):
      try WorkbookReader.read(
        named: name, storedSize: storedSize, options: options, emit: emit,
        rows: ExcelWorkbook(archive, mainPart: path).read)
    case .openDocument:
      try WorkbookReader.read(named: name, storedSize: storedSize, options: options, emit: emit) {
        try OpenDocumentWorkbook.read(archive, into: $0)
      }
    case .epub: try EPUB(archive).read(into: Collector(name: "", options: options, emit: emit))
    case .files: throw Refusal("this is a zip archive of files; import it as a file of its own, or unpack it")
    }
  }

  private static func read(
    _ text: TextStream, of input: ImportInput, options: ReadOptions, emit: @escaping (ImportEvent) throws -> Void
  ) throws {
    try ForeignFile.refuseText(text.head)
    let collector = try Collector(name: Path.name(of: input.name), options: options, emit: emit)
    collector.progress = { text.progress }
    let format = try options.chosenFormat() ?? Format(detectedIn: text.head)
    switch format.syntax {
    case .table(let dialect): try TableReader.read(text, as: dialect, into: collector)
    case .xml: try GoodreadsXML.read(text, into: collector)
    case .json(let family):
      let shelf = options.shelf ?? OpenLibraryEntry.shelf(inName: input.name)
      try JSONReader(family: family, shelf: shelf, isReply: options.isReply, collector: collector).read(text)
    case .dump: try OpenLibraryDump.read(text, into: collector)
    case .isbnList: try ISBNList.read(text, into: collector)
    }
    try collector.finish(notice: text.encodingNotice)
  }

  private static func unpackingCovers(of input: ImportInput, _ emit: @escaping (ImportEvent) throws -> Void)
    -> (ImportEvent) throws -> Void
  {
    { event in
      guard case .record(var record) = event, let cover = try record.coverPath.flatMap(input.packedCover) else {
        return try emit(event)
      }
      record.coverPath = nil
      try emit(.cover(cover))
      try emit(.record(record))
    }
  }

  private static func naming<Result>(_ input: ImportInput, _ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let refusal as Refusal {
      throw ImportError(file: input.name, place: refusal.place?.description, cause: refusal.cause)
    } catch  where error is GzipReader.Damage || error is ZipArchive.Damage {
      throw ImportError(file: input.name, place: nil, cause: "\(error)")
    }
  }
}
