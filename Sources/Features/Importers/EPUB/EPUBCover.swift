import Books
import Platform

/// Finds the picture that an EPUB has for its cover.
///
/// A book may point to its cover in five ways, and each may lead to a picture or to a page. The first picture wins.
/// Failing that, the cover is the first picture on the first such page, as with a "cover.xhtml" that has one `img`.
struct EPUBCover {
  let archive: ZipArchive
  let package: EPUBPackage

  /// Nil if the book has no cover, or only one that is encrypted or too large.
  func bytes() throws -> [UInt8]? {
    guard let picture = findPicture(), try !isEncrypted(picture) else { return nil }
    return try picture.bytes(limit: Limits.coverBytes)
  }

  private func findPicture() -> ZipArchive.Member? {
    let markedItem = items.first { $0.attribute("properties")?.pieces(between: " ").contains("cover-image") == true }
    let namedItem = item(package.meta(named: "cover"))
    let guideReference = package.contents.first { $0.name == "reference" && $0.attribute("type") == "cover" }
    let firstInSpine = package.contents.first { $0.name == "itemref" }
    let openingItem = item(firstInSpine?.attribute("idref"))

    let candidates = [markedItem, namedItem, guideReference, openingItem, item("cover")].compactMap(file)
    if let picture = candidates.first(where: Self.isPicture) { return picture }

    // Any first page may have an ornament, so it counts only if it is called a cover or the guide names one.
    let openingPath = file(of: openingItem)?.name
    let page = candidates.first { page in
      page.name != openingPath || guideReference != nil || page.name.lowercased().includes("cover")
    }
    guard let page else { return nil }
    return firstPicture(in: page)
  }

  /// The items of the manifest.
  private var items: [XMLElement] { package.contents.filter { $0.name == "item" } }

  /// The item with this id, or else with this address.
  private func item(_ name: String?) -> XMLElement? {
    guard let name else { return nil }
    return items.first { $0.attribute("id") == name } ?? items.first { $0.attribute("href") == name }
  }

  /// The file that an item or a reference points to.
  private func file(of element: XMLElement?) -> ZipArchive.Member? {
    archive.member(at: element?.attribute("href"), from: package.path)
  }

  private static func isPicture(_ file: ZipArchive.Member) -> Bool {
    ["jpg", "jpeg", "png", "gif", "webp", "avif"].contains(Path.fileExtension(of: file.name))
  }

  private func firstPicture(in page: ZipArchive.Member) -> ZipArchive.Member? {
    var picture: ZipArchive.Member?
    // A page that is not well-formed after its picture still has one.
    try? TagList.read(page) { tag in
      guard tag.name.matches("img") || tag.name.matches("image") else { return }
      picture = archive.member(at: tag["src"] ?? tag["href"], from: page.name)
      throw XMLScanner.Stop()
    }

    guard let picture, Self.isPicture(picture) else { return nil }
    return picture
  }

  private func isEncrypted(_ picture: ZipArchive.Member) throws -> Bool {
    var isListed = false
    try TagList.read(archive["META-INF/encryption.xml"]) { tag in
      guard !isListed else { return }
      isListed = archive.member(at: tag["URI"], from: "")?.name == picture.name
    }
    return isListed
  }
}
