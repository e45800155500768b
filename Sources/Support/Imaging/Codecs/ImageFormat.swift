/// A kind of image file that can be read. The raw value is its name in messages.
package enum ImageFormat: String, CaseIterable, Sendable {
  case jpeg = "JPEG"
  case png = "PNG"
  case webp = "WebP"
  case gif = "GIF"
  case avif = "AVIF"

  private static let jpegSignature: [UInt8] = [0xFF, 0xD8]
  /// The first half of a PNG's signature.
  static let pngSignatureStart: [UInt8] = [0x89] + "PNG".utf8

  /// Judges by content, since covers named `.jpg` are often something else.
  package init(of bytes: [UInt8]) throws(ImageError) {
    if bytes.starts(with: Self.jpegSignature) {
      self = .jpeg
    } else if bytes.starts(with: Self.pngSignatureStart) {
      self = .png
    } else if bytes.starts(with: "GIF8".utf8) {
      self = .gif
    } else if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) {
      self = .webp
    } else if bytes.dropFirst(4).starts(with: "ftyp".utf8), bytes.prefix(64).contains("avif".utf8) {
      self = .avif
    } else if bytes.isEmpty {
      throw .empty
    } else if Self.isWebPage(bytes) {
      throw .webPage
    } else {
      throw .unknownFormat
    }
  }

  /// The usual extension, without the dot.
  package var fileExtension: String {
    switch self {
    case .jpeg: "jpg"
    case .png, .webp, .gif, .avif: rawValue.lowercased()
    }
  }

  /// Whether the file opens with the tags of an HTML page. An SVG picture may have a doctype too, and is not one.
  private static func isWebPage(_ bytes: [UInt8]) -> Bool {
    let start = String(decoding: bytes.prefix(1024), as: UTF8.self).lowercased()
    let tags = start.split(separator: "<").map { piece in
      piece.prefix { character in character.isLetter || character == "!" }
    }
    let pageTags: [Substring] = ["!doctype", "html", "head", "body"]
    return tags.contains(where: pageTags.contains) && !tags.contains("svg")
  }
}
