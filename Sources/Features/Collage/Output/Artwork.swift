import FoundationEssentials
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

  /// A hash of all that the picture's bytes depend on.
  ///
  /// The scene is hashed through its synthesized `Encodable` conformance, so a new property is hashed at once.
  /// So are the names of its properties and cases: renaming one makes every existing picture out of date.
  var fingerprint: String {
    get throws {
      let encoder = JSONEncoder()
      encoder.outputFormatting = .sortedKeys
      encoder.nonConformingFloatEncodingStrategy = .convertToString(
        positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
      return SHA256.hex(of: Array(try encoder.encode(Inputs(of: self))))
    }
  }

  /// What the fingerprint is a hash of.
  private struct Inputs: Encodable {
    let version: String
    let title: String
    let altText: String
    let scene: Scene
    let maxBytes: Int?
    /// A cover is named by its content, but its file may since have been lost or cut short.
    let coverByteCounts: [Int]

    init(of artwork: Artwork) {
      version = Artwork.version
      title = artwork.title
      altText = artwork.altText
      scene = artwork.scene
      maxBytes = artwork.maxBytes
      let books = scene.covers.map(\.book) + scene.spines.map(\.book)
      coverByteCounts = books.map(artwork.covers.byteCount)
    }
  }
}

/// A scene shows only a book's cover or its spine, so only what those depend on is encoded. The book's id and the
/// folder of its cover may differ on another machine, and the picture is still the same.
extension CollageBook: Encodable {
  /// The part of a book that goes into a fingerprint.
  private struct Appearance: Encodable {
    let lettering: String
    let coverName: String?
    let isNumbered: Bool
  }

  package func encode(to encoder: any Encoder) throws {
    try Appearance(lettering: lettering, coverName: cover.map(Path.name), isNumbered: isNumbered).encode(to: encoder)
  }
}
