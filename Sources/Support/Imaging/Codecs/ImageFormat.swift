package enum ImageFormat: String, CaseIterable, Sendable {
  case jpeg = "JPEG"
  case png = "PNG"
  case webp = "WebP"
  case gif = "GIF"
  case avif = "AVIF"

  /// Judges by content, since covers named `.jpg` are often something else.
  package init(of bytes: [UInt8]) throws(ImageError) {
    if bytes.starts(with: [0xFF, 0xD8]) {
      self = .jpeg
    } else if bytes.starts(with: [0x89] + "PNG".utf8) {
      self = .png
    } else if bytes.starts(with: "GIF8".utf8) {
      self = .gif
    } else if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) {
      self = .webp
    } else if bytes.dropFirst(4).starts(with: "ftyp".utf8), bytes.prefix(64).contains("avif".utf8) {
      self = .avif
    } else {
      let start = String(decoding: bytes.prefix(1024), as: UTF8.self).lowercased()
      let tags = start.split(separator: "<").map { $0.prefix { $0.isLetter || $0 == "!" } }
      let isPage = tags.contains { ["!doctype", "html", "head", "body"].contains($0) } && !tags.contains("svg")
      throw bytes.isEmpty ? .empty : isPage ? .webPage : .unknownFormat
    }
  }

  /// Without the dot.
  package var fileExtension: String { self == .jpeg ? "jpg" : rawValue.lowercased() }
}
