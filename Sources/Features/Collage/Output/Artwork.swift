import Imaging
import Platform

/// A scene with its title and its alt text, ready to become a file.
package struct Artwork: Sendable {
  package let title: String
  package let altText: String
  let scene: Scene
  let maxBytes: Int?
  let covers: CoverCache

  package var size: PixelSize { scene.size }
  /// The theme's name.
  package var theme: String { scene.theme }
  /// Where the picture differs from what was asked, and why.
  package var remarks: [String] { scene.remarks }

  /// Raise this when the same scene would be painted differently, so that existing pictures are made again.
  package static let version: String = "2"

  /// A hash of all that the picture's bytes depend on. Stored covers are named by their content.
  var fingerprint: String {
    var hash = SHA256()
    func add(_ parts: String...) { hash.update(parts.joined(separator: "\0") + "\0") }
    func add(_ book: CollageBook, at rect: PixelRect) {
      add(
        book.lettering, book.cover.map(Path.name) ?? "",
        "\(covers.byteCount(of: book)) \(book.isNumbered) \(rect.x) \(rect.y) \(rect.size)")
    }
    func text(_ rect: Rect) -> String { "\(rect.x) \(rect.y) \(rect.width) \(rect.height)" }
    add(Self.version, title, altText, "\(size) \(scene.unit) \(maxBytes ?? 0)")
    for element in scene.elements {
      switch element {
      case .panel(let panel): add(text(panel.rect), panel.color.hex, "\(panel.fill)")
      case .text(let words): add(words.text, text(words.ink), words.color.hex, words.style.variant)
      case .stars(let stars): add(text(stars.rect), stars.rating.description, stars.color.hex)
      case .spine(let spine):
        add(spine.book, at: spine.rect)
        add(spine.color.hex)
      case .cover(let cover):
        add(cover.book, at: cover.rect)
        if case .plain(let shadow, _, _, _) = cover.finish { add("\(shadow)") } else { add("object \(cover.turn)") }
      }
    }
    return hash.hex
  }
}
