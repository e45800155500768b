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
  /// The compiler writes the scene's encoding, so whatever is added to a scene is part of the hash at once.
  var fingerprint: String {
    get throws {
      let encoder = JSONEncoder()
      encoder.outputFormatting = .sortedKeys
      encoder.nonConformingFloatEncodingStrategy = .convertToString(
        positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
      return SHA256.hex(of: Array(try encoder.encode(Inputs(of: self))))
    }
  }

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

/// In a scene, a book stands for its cover or its spine. So only what those show is encoded: its id or its folder may
/// differ on another machine, and the picture is still the same.
extension CollageBook: Encodable {
  private struct Appearance: Encodable {
    let lettering: String
    let coverName: String?
    let isNumbered: Bool
  }

  package func encode(to encoder: any Encoder) throws {
    try Appearance(lettering: lettering, coverName: cover.map(Path.name), isNumbered: isNumbered).encode(to: encoder)
  }
}
