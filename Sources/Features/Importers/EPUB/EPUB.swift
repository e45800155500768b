import Books
import Platform

/// Reads what an EPUB 2 or 3 book says of itself.
struct EPUB {
  private let archive: ZipArchive
  private let packagePath: String
  private var metadata: [XMLElement] = []
  /// The manifest's items, the spine's references and the guide's.
  private var contents: [XMLElement] = []
  /// The values of EPUB 3's `meta` elements, by the id that they refine and their property.
  private var refinements: [String: [String: [String]]] = [:]

  private static let prefixes: [String: String] = [
    "http://www.idpf.org/2007/opf": "", "http://openebook.org/namespaces/oeb-package/1.0/": "",
    "http://purl.org/dc/elements/1.1/": "dc:", "http://purl.org/dc/elements/1.0/": "dc:",
  ]

  init(_ archive: ZipArchive) throws {
    self.archive = archive
    var package: ZipArchive.Member?
    try TagList.read(archive["META-INF/container.xml"]) { tag in
      if package == nil, (tag["media-type"] ?? "oebps").includes("oebps") {
        package = tag["full-path"].flatMap { archive[$0] }
      }
    }
    guard let package else { throw Refusal("the EPUB is damaged: it has no package file") }
    guard package.size <= Limits.entryBytes else {
      throw Refusal("the EPUB's package file is larger than the limit of \(Limits.spelled(Limits.entryBytes))")
    }
    packagePath = package.name
    let source = try GzipReader(.memory(Self.escapingAmpersands(in: package.bytes(limit: Limits.entryBytes) ?? [])))
    do {
      try XMLStream.read(TextStream(source, first: source.nextChunk(), encoding: nil), prefixes: Self.prefixes) {
        $0.pieces(between: "/").count == 2
      } _: { element, _ in
        guard metadata.count + contents.count < Limits.members else { return }
        // Old books group their metadata once more.
        if element.name == "metadata" {
          metadata += element.children.flatMap { $0.name.hasSuffix("-metadata") ? $0.children : [$0] }
        }
        if ["manifest", "spine", "guide"].contains(element.name) { contents += element.children }
      }
    } catch let refusal as Refusal {
      throw Refusal("\(package.name) in it: \(refusal.cause)")
    }
    for meta in elements("meta") {
      guard let id = meta.attribute("refines")?.trimmingPrefix("#"), let property = meta.attribute("property") else {
        continue
      }
      refinements[String(id), default: [:]][property, default: []].append(meta.text.stripped)
    }
  }

  /// Nothing is emitted unless all of the book can be read.
  func read(into collector: Collector) throws {
    var builder = RecordBuilder(style: Style(isAllHTML: false))
    addTitle(to: &builder)
    addPeople(to: &builder)
    addSeries(to: &builder)
    addEdition(to: &builder)
    for subject in elements("dc:subject") { builder.add(.subjects, subject.text, from: "subject", isOneItem: true) }
    builder.add(.description, elements("dc:description").first?.text, from: "description")
    builder.add(.ratingOutOfTen, meta(named: "calibre:rating"), from: "rating")
    var trial = builder
    if case .rejected = trial.finish() { throw Refusal("the EPUB gives no title or ISBN") }
    let cover = try EPUBCover(
      archive: archive, packagePath: packagePath, contents: contents, named: meta(named: "cover")
    ).bytes()
    try collector.detect(Detection(format: "epub", source: "epub"))
    if let cover { try collector.send(.cover(cover)) }
    try collector.add(&builder, at: .entry(1), text: "")
  }

  /// Many a book has a bare "&" or HTML's "&nbsp;" in its metadata, which readers' devices forgive.
  private static func escapingAmpersands(in bytes: [UInt8]) -> [UInt8] {
    guard !bytes.contains(0), bytes.withUnsafeBufferPointer({ $0.position(of: "<![CDATA[") }) == nil else {
      return bytes
    }
    let known = ["amp;", "lt;", "gt;", "quot;", "apos;", "#"]
    let pieces = bytes.split(separator: UInt8(ascii: "&"), omittingEmptySubsequences: false)
    return pieces.prefix(1).flatMap { $0 }
      + pieces.dropFirst().flatMap { piece in
        Array((known.contains { piece.starts(with: $0.utf8) } ? "&" : "&amp;").utf8) + piece
      }
  }

  private func elements(_ name: String) -> [XMLElement] { metadata.filter { $0.name.lowercased() == name } }

  private func meta(named name: String) -> String? {
    let meta = elements("meta").first { $0.attribute("name") == name || $0.attribute("property") == name }
    return meta.map { $0.attribute("content") ?? $0.text }
  }

  /// As EPUB 2 has it in an attribute, or EPUB 3 in elements of their own.
  private func values(_ property: String, of element: XMLElement) -> [String] {
    (element.attribute(property).map { [$0] } ?? [])
      + (element.attribute("id").flatMap { refinements[$0]?[property] } ?? [])
  }

  private func addTitle(to builder: inout RecordBuilder) {
    let titles = elements("dc:title").filter { !$0.text.stripped.isEmpty && $0.text.stripped != "Unknown" }
    func title(ofType type: String) -> String? { titles.first { values("title-type", of: $0).contains(type) }?.text }
    builder.add(.title, title(ofType: "main") ?? titles.first?.text, from: "title")
    builder.add(.subtitle, title(ofType: "subtitle"), from: "subtitle")
  }

  /// By MARC's codes. Those who made the file, its cover or its typefaces have others, and are left out.
  private static let roles: [(code: String, column: Column)] = [
    ("aut", .authors), ("edt", .editors), ("trl", .translators), ("ill", .illustrators), ("pht", .photographers),
    ("nrt", .narrators),
  ]

  private func addPeople(to builder: inout RecordBuilder) {
    func place(_ person: XMLElement) -> Int { values("display-seq", of: person).first.flatMap { Int($0) } ?? .max }
    let creators = elements("dc:creator").prefix(200).sorted { place($0) < place($1) }
    let people = creators + elements("dc:contributor").prefix(200)
    for (code, column) in Self.roles {
      let unstated =
        code == "aut" ? creators.filter { values("role", of: $0).allSatisfy { ["", "cre"].contains($0) } } : []
      for person in people.filter({ values("role", of: $0).contains(code) }) + unstated {
        // A sort form shows that the element is one person, whatever commas the name has.
        let isOne =
          !values("file-as", of: person).isEmpty && person.text.count { "&;,".contains($0) } == 1
          && person.text.has(",")
        builder.add(column, person.text, from: "creator", isOneItem: isOne)
      }
    }
  }

  private func addSeries(to builder: inout RecordBuilder) {
    let series = elements("meta").first { meta in
      meta.attribute("property") == "belongs-to-collection" && meta.attribute("refines") == nil
        && values("collection-type", of: meta).allSatisfy { $0 == "series" }
    }
    guard let name = series?.text ?? meta(named: "calibre:series") else { return }
    builder.add(.series, name, from: "series", isOneItem: true)
    let number = series.flatMap { values("group-position", of: $0).first } ?? meta(named: "calibre:series_index")
    builder.add(.seriesIndex, number.map { SheetCell.number($0) }, from: "series number")
  }

  private func addEdition(to builder: inout RecordBuilder) {
    for element in elements("dc:identifier").prefix(50) {
      let text = element.text.stripped
      let scheme = (element.attribute("scheme") ?? text.cut(at: ":")?.before).flatMap(RecordBuilder.scheme(named:))
      if let scheme, scheme != .isbn, scheme != .own {
        builder.add(
          identifier: element.attribute("scheme") == nil ? text.cut(at: ":")?.after ?? text : text, as: scheme)
      } else if scheme == .isbn || text.utf8.count >= 10, element.attribute("scheme")?.lowercased() != "calibre" {
        builder.add(identifier: text, as: .isbn)
      }
    }
    let dates = elements("dc:date").filter { LooseNumber.year($0.text.stripped) != nil && !$0.text.stripped.isNoDate }
    func date(of event: String?) -> String? { dates.first { $0.attribute("event") == event }?.text }
    builder.add(.year, date(of: "original-publication"), from: "date")
    let issued = date(of: "publication") ?? date(of: nil) ?? date(of: "ops-publication")
    // The recent date of a free edition of an old book is the file's, and would pass for the book's.
    let isFree = elements("dc:rights").contains { $0.text.lowercased().includes("public domain") }
    let isOfFile = isFree && issued.flatMap { LooseNumber.year($0.stripped) } ?? 0 > 1970
    builder.add(
      isOfFile ? .kept : .editionYear, isOfFile ? issued.map { String($0.stripped.prefix(10)) } : issued,
      from: "e-book released")
    builder.add(.publisher, elements("dc:publisher").first?.text, from: "publisher")
    builder.add(.language, elements("dc:language").first { $0.text.lowercased() != "und" }?.text, from: "language")
    builder.add(.format, "ebook", from: "format")
  }
}
