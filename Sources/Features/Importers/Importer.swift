import Books
import Platform

/// Turns a file of any known format into a stream of events, in bounded memory.
///
///     try Importer.read(ImportInput(path: "books.csv"), options: ReadOptions()) { event in
///       if case .record(let record) = event { records.append(record) }
///     }
///
/// The file's first bytes choose its reader. Each reader hands what it finds to a `Collector`, which has
/// `RecordBuilder` make the records and emits the events.
///
/// These terms are used throughout the module:
///
/// - An *entry* is what a file has for one book: a row, an XML element, a JSON or YAML value, or a note. It is not a
///   journal's entry.
/// - A *list* is a run of entries that have the same columns: a whole file, or one sheet of a workbook.
/// - The *extras* of a record are the values that no field takes. They are kept under their headings.
/// - A *homemade* file was written by no known service, so its values call for the most guessing.
/// - A *verbatim* file is shelfie's own export, whose values are taken exactly as they are.
package enum Importer {
  /// A file inside a zip archive, with a digest of its content.
  package typealias ArchiveMember = (input: ImportInput, digest: String)

  private typealias Emit = (ImportEvent) throws -> Void

  package static var formatNames: [String] { Format.all.map(\.name) }

  /// A throw refuses the whole file, whatever was emitted before it. Errors from `emit` pass through unchanged.
  package static func read(_ input: ImportInput, options: ReadOptions, emit: (ImportEvent) throws -> Void) throws {
    try options.validate()
    try namingFileInErrors(input) {
      try withoutActuallyEscaping(emit) { emit in
        try readFile(input, options: options, emit: emit)
      }
    }
  }

  /// The members of a zip archive that `isWanted` takes by name. Nil for any other file, even a workbook or an EPUB.
  ///
  /// Each of those members is unpacked once here, so that damage to one refuses the whole archive.
  package static func members(ofArchive path: String, isWanted: (String) -> Bool) throws -> [ArchiveMember]? {
    guard let head = Files.readEnds(of: path, count: 4)?.start, ZipArchive.starts(head) else { return nil }

    let input = ImportInput(path: path)
    return try namingFileInErrors(input) {
      let (archive, _) = try Container.open(input, GzipReader(input.origin), first: head)
      guard case .files = try Container(archive) else { return nil }
      if archive.members.contains(where: DatabaseExport.isManifest) { throw DatabaseExport.refusal }

      let isAmazons = archive.members.contains { AmazonArchive.isOfArchive($0.name) }
      let wanted = archive.members.filter { isAmazons ? AmazonArchive.isRead($0.name) : isWanted($0.name) }
        .sorted { $0.name < $1.name }
      guard !wanted.isEmpty else { throw refusal(ofArchiveWithoutLists: archive) }

      return try wanted.map { member in
        var hash = SHA256()
        try member.forEachChunk { chunk in hash.update(UnsafeRawBufferPointer(chunk)) }
        return (ImportInput(member, of: archive, at: path), hash.hex)
      }
    }
  }

  /// Whether a file is YAML that is not plainly a list of books, such as a site's `_config.yml`.
  package static func isOtherYAML(_ input: ImportInput) -> Bool {
    guard let source = try? GzipReader(input.origin), let first = try? source.nextChunk() else { return false }
    guard let text = try? TextStream(source, first: first, encoding: nil) else { return false }
    let detection = YAMLDetection(head: text.head, name: input.name)
    return detection.isYAML && !detection.isAboutBooks
  }

  private static func refusal(ofArchiveWithoutLists archive: ZipArchive) -> Refusal {
    if archive.members.contains(where: { Path.name(of: $0.name) == "metadata.db" }) {
      return Refusal("unpack this Calibre library, then import its folder")
    }
    if archive.members.count(where: { NoteFolder.isNote($0.name) }) > 1 {
      return Refusal(
        "the archive has no lists of books; for its notes, unpack it and import the folder with --markdown")
    }
    return Refusal("the archive has no lists of books")
  }

  /// Reads the file as a folder of notes, as a zip archive, as a database or as text.
  private static func readFile(_ input: ImportInput, options: ReadOptions, emit: @escaping Emit) throws {
    if let notes = input.notes {
      try NoteReader(name: Path.name(of: Path.absolute(notes.path)), options: options, emit: emit).read(notes)
      return
    }

    let source = try GzipReader(input.origin)
    let first = try source.nextChunk()

    if ZipArchive.starts(first) {
      let (archive, size) = try Container.open(input, source, first: first)
      try readArchive(archive, named: input.name, storedSize: size, options: options, emit: emit)
      return
    }
    if case .file(let path) = input.origin {
      let isDatabase = try KnownDatabase.read(path: path, head: first) {
        try Collector(name: input.name, options: options, emit: emit)
      }
      if isDatabase { return }
    }

    guard Path.fileExtension(of: input.name) != "epub" else {
      throw Refusal("the EPUB is damaged: it is no zip archive")
    }
    try ForeignFile.refuseBinary(first)

    var encoding = options.encoding
    if options.isEncodingRemembered, Encoding.isPlainlyUnicode(first) {
      // The file has been saved anew since that encoding was given.
      encoding = nil
    }
    let text = try TextStream(source, first: first, encoding: encoding)
    let emit = input.archive == nil ? emit : unpackingCovers(of: input, emit)
    try readText(text, of: input, options: options, emit: emit)
  }

  private static func readArchive(
    _ archive: ZipArchive, named name: String, storedSize: Int, options: ReadOptions, emit: @escaping Emit
  ) throws {
    switch try Container(archive) {
    case .excel(let path):
      let workbook = try ExcelWorkbook(archive, mainPart: path)
      try WorkbookReader.read(named: name, storedSize: storedSize, options: options, emit: emit, rows: workbook.read)
    case .openDocument:
      try WorkbookReader.read(named: name, storedSize: storedSize, options: options, emit: emit) { reader in
        try OpenDocumentWorkbook.read(archive, into: reader)
      }
    case .epub:
      try EPUB(archive).read(into: Collector(name: "", options: options, emit: emit))
    case .files:
      if archive.members.contains(where: DatabaseExport.isManifest) { throw DatabaseExport.refusal }
      throw Refusal("this is a zip archive of files; import it as a file of its own, or unpack it")
    }
  }

  private static func readText(_ text: TextStream, of input: ImportInput, options: ReadOptions, emit: @escaping Emit)
    throws
  {
    try ForeignFile.refuseText(text.head)
    let collector = try Collector(name: Path.name(of: input.name), options: options, emit: emit)
    collector.progress = { text.progress }

    let format = try options.chosenFormat() ?? Format(detectedIn: text.head, name: input.name)
    switch format.syntax {
    case .table(let dialect): try DelimitedText.read(text, as: dialect, into: collector)
    case .xml: try GoodreadsXML.read(text, into: collector)
    case .json(let family):
      let shelf = options.shelf ?? OpenLibraryEntry.shelf(inName: input.name)
      try JSONReader(family: family, shelf: shelf, isReply: options.isReply, collector: collector).read(text)
    case .yaml:
      try JSONReader(family: nil, shelf: options.shelf, isReply: false, collector: collector).read(with: YAMLList(text))
    case .note:
      try NoteReader(name: Path.name(of: input.name), options: options, emit: emit).read(text, of: input)
      return
    case .dump: try OpenLibraryDump.read(text, into: collector)
    case .clippings: try Clippings.read(text, into: collector)
    case .isbnList: try ISBNList.read(text, into: collector)
    }
    try collector.finish(notice: text.encodingNotice)
  }

  /// Wraps `emit`, so that a cover that lies in the same archive as the input is sent just before its record.
  private static func unpackingCovers(of input: ImportInput, _ emit: @escaping Emit) -> Emit {
    { event in
      if case .record(var record) = event, let cover = try record.coverPath.flatMap(input.packedCover) {
        record.coverPath = nil
        try emit(.cover(cover))
        try emit(.record(record))
      } else {
        try emit(event)
      }
    }
  }

  /// Runs `body`, and turns a refusal or damage to the packed data into an `ImportError` with the file's name.
  private static func namingFileInErrors<Result>(_ input: ImportInput, _ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let refusal as Refusal {
      throw ImportError(file: input.name, place: refusal.place?.description, cause: refusal.cause)
    } catch let error where error is GzipReader.Damage || error is ZipArchive.Damage {
      throw ImportError(file: input.name, place: nil, cause: "\(error)")
    }
  }
}
