import Books
import Platform

/// Finds the picture that an EPUB has for its cover.
struct EPUBCover {
  let archive: ZipArchive
  let packagePath: String
  /// The manifest's items, the spine's references and the guide's.
  let contents: [XMLElement]
  /// The id or the address that `<meta name="cover">` gives.
  let named: String?

  func bytes() throws -> [UInt8]? {
    let items = contents.filter { $0.name == "item" }
    func item(_ name: String?) -> XMLElement? {
      name.flatMap { name in items.first { $0.attribute("id") == name } ?? items.first { $0.attribute("href") == name }
      }
    }
    let marked = items.first { $0.attribute("properties")?.pieces(between: " ").contains("cover-image") == true }
    let guide = contents.first { $0.name == "reference" && $0.attribute("type") == "cover" }
    let opening = item(contents.first { $0.name == "itemref" }?.attribute("idref"))
    let found = [marked, item(named), guide, opening, item("cover")].compactMap {
      member(at: $0?.attribute("href"), from: packagePath)
    }
    // Any first page may have an ornament, so only one that is called a cover gives its picture.
    let page = found.first {
      $0.name != member(at: opening?.attribute("href"), from: packagePath)?.name || guide != nil
        || $0.name.lowercased().includes("cover")
    }
    guard let picture = found.first(where: Self.isPicture) ?? page.flatMap(firstPicture), try !isEncrypted(picture)
    else { return nil }
    return try picture.bytes(limit: Limits.coverBytes)
  }

  private static func isPicture(_ member: ZipArchive.Member) -> Bool {
    ["jpg", "jpeg", "png", "gif", "webp", "avif"].contains(Path.fileExtension(of: member.name))
  }

  private func firstPicture(in page: ZipArchive.Member) -> ZipArchive.Member? {
    var picture: ZipArchive.Member?
    // A page that is not well-formed after its picture still has one.
    try? TagList.read(page) { tag in
      guard "img" ~= tag.name || "image" ~= tag.name else { return }
      picture = member(at: tag["src"] ?? tag["href"], from: page.name)
      throw XMLScanner.Enough()
    }
    return picture.flatMap { Self.isPicture($0) ? $0 : nil }
  }

  private func isEncrypted(_ picture: ZipArchive.Member) throws -> Bool {
    var isListed = false
    try TagList.read(archive["META-INF/encryption.xml"]) {
      isListed = isListed || member(at: $0["URI"], from: "")?.name == picture.name
    }
    return isListed
  }

  private func member(at address: String?, from base: String) -> ZipArchive.Member? {
    guard let address = address?.pieces(between: "#").first else { return nil }
    return [Self.percentDecoded(address), address].lazy.compactMap {
      ZipArchive.path($0, from: base).flatMap { archive[$0] }
    }.first
  }

  private static func percentDecoded(_ address: String) -> String {
    let parts = address.utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    let bytes =
      parts.prefix(1).flatMap { $0 }
      + parts.dropFirst().flatMap { part -> [UInt8] in
        UInt8(String(decoding: part.prefix(2), as: UTF8.self), radix: 16).map { [$0] + part.dropFirst(2) } ?? [
          UInt8(ascii: "%")
        ] + part
      }
    return String(decoding: bytes, as: UTF8.self)
  }
}
