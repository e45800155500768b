import Books
import Platform

/// The package file of an EPUB 2 or 3, which has the book's metadata and lists its files.
///
/// The two versions qualify an element differently. EPUB 2 writes `<dc:creator opf:role="trl">`. EPUB 3 gives the
/// creator an id, and adds a refinement: `<meta refines="#id" property="role">trl</meta>`. `values` reads both.
struct EPUBPackage {
  /// The file's path in the archive.
  let path: String
  /// The manifest's items, and the references of the spine and the guide.
  private(set) var contents: [XMLElement] = []
  private var metadata: [XMLElement] = []
  /// The values of the refinements, by the id that they refine and then by their property.
  private var refinements: [String: [String: [String]]] = [:]

  /// The prefix that each namespace is given, whichever the file uses.
  private static let prefixes: [String: String] = [
    "http://www.idpf.org/2007/opf": "", "http://openebook.org/namespaces/oeb-package/1.0/": "",
    "http://purl.org/dc/elements/1.1/": "dc:", "http://purl.org/dc/elements/1.0/": "dc:",
  ]

  init(in archive: ZipArchive) throws {
    guard let file = try Self.find(in: archive) else { throw Refusal("the EPUB is damaged: it has no package file") }
    guard file.size <= Limits.entryBytes else {
      throw Refusal("the EPUB's package file is larger than the limit of \(Limits.spelled(Limits.entryBytes))")
    }
    path = file.name

    let bytes = try file.bytes(limit: Limits.entryBytes) ?? []
    let source = try GzipReader(.memory(Self.escapingAmpersands(in: bytes)))
    do {
      let text = try TextStream(source, first: source.nextChunk(), encoding: nil)
      try XMLStream.read(text, prefixes: Self.prefixes, wanting: Self.isSection) { section, _ in
        add(section: section)
      }
    } catch let refusal as Refusal {
      throw Refusal("\(file.name) in it: \(refusal.cause)")
    }
    collectRefinements()
  }

  /// The elements of the metadata that have this name, which is given in lower case.
  func elements(_ name: String) -> [XMLElement] {
    metadata.filter { $0.name.lowercased() == name }
  }

  /// The value of the first `meta` element with this name or property.
  func meta(named name: String) -> String? {
    let meta = elements("meta").first { $0.attribute("name") == name || $0.attribute("property") == name }
    return meta?.attribute("content") ?? meta?.text
  }

  /// The values that an element has for a property, from its attribute and then from its refinements.
  func values(_ property: String, of element: XMLElement) -> [String] {
    var values: [String] = []
    if let value = element.attribute(property) {
      values.append(value)
    }
    if let id = element.attribute("id"), let refined = refinements[id]?[property] {
      values += refined
    }
    return values
  }

  // MARK: Reading the file

  /// The first package file that the archive's container file names, and that is there.
  private static func find(in archive: ZipArchive) throws -> ZipArchive.Member? {
    var file: ZipArchive.Member?
    try TagList.read(archive["META-INF/container.xml"]) { tag in
      guard file == nil, let path = tag["full-path"] else { return }
      if let type = tag["media-type"], !type.includes("oebps") { return }
      file = archive.member(at: path, from: "")
    }
    return file
  }

  /// Many a book has a bare "&" or HTML's "&nbsp;" in its metadata, which readers' devices forgive.
  private static func escapingAmpersands(in bytes: [UInt8]) -> [UInt8] {
    // Zero bytes are a sign of UTF-16, and in a CDATA section a bare "&" is right.
    let hasCDATA = bytes.withUnsafeBufferPointer { $0.position(of: "<![CDATA[") != nil }
    guard !bytes.contains(0), !hasCDATA else { return bytes }

    let validStarts = ["amp;", "lt;", "gt;", "quot;", "apos;", "#"]
    var escaped: [UInt8] = []
    for (index, byte) in bytes.enumerated() {
      escaped.append(byte)
      guard byte == UInt8(ascii: "&") else { continue }

      let rest = bytes[(index + 1)...]
      if !validStarts.contains(where: { rest.starts(with: $0.utf8) }) {
        escaped += "amp;".utf8
      }
    }
    return escaped
  }

  /// Whether a path is that of a child of the root, such as "package/metadata".
  private static func isSection(_ path: String) -> Bool {
    path.pieces(between: "/").count == 2
  }

  private mutating func add(section: XMLElement) {
    guard metadata.count + contents.count < Limits.members else { return }

    switch section.name {
    case "metadata":
      for child in section.children {
        // Old books group their metadata once more, in "dc-metadata" and "x-metadata".
        metadata += child.name.hasSuffix("-metadata") ? child.children : [child]
      }
    case "manifest", "spine", "guide":
      contents += section.children
    default:
      break
    }
  }

  private mutating func collectRefinements() {
    for meta in elements("meta") {
      guard let target = meta.attribute("refines"), let property = meta.attribute("property") else { continue }
      let id = String(target.trimmingPrefix("#"))
      refinements[id, default: [:]][property, default: []].append(meta.text.stripped)
    }
  }
}
