import Imaging
import Platform

/// A line near the start of a collage's file that says what it was made from and under what name. With it, a picture
/// that has not changed need not be painted again.
///
/// The line is the file's "Software" note, and reads `shelfie-collage FINGERPRINT WIDTH HEIGHT OWNER`. A WebP file has
/// it at its end instead.
package struct PictureStamp {
  private static let marker: String = "shelfie-collage"
  /// The stamp lies within this many bytes of the start of a file.
  private static let headerLength: Int = 256
  /// The last two bytes of every PNG, which end the checksum of its IEND chunk.
  private static let pngEnding: ArraySlice<UInt8> = [0x60, 0x82]
  /// A JPEG's marker for the end of the image.
  private static let jpegEnding: ArraySlice<UInt8> = [0xFF, 0xD9]

  /// See `Artwork.fingerprint`.
  let fingerprint: String
  let size: PixelSize
  /// The grouping and the file name that the picture was written for, as `owner(grouping:path:)` hashes them.
  let owner: String

  var note: ImageNote {
    ImageNote(key: "Software", text: "\(Self.marker) \(fingerprint) \(size.width) \(size.height) \(owner) ")
  }

  /// Whether the file is a whole picture that was written for this grouping, under the name that it still has.
  /// A copy under another name belongs to the user.
  package static func isOn(_ path: String, grouping: String?) -> Bool {
    PictureStamp(ofFileAt: path)?.owner == owner(grouping: grouping, path: path)
  }

  /// Whether the file starts as a collage and lacks its end, as after a power cut. Such a file is safe to replace.
  package static func isCutShort(_ path: String) -> Bool {
    guard let (start, end) = Files.readEnds(of: path, count: headerLength) else { return false }
    guard isWebP(start) else { return isIn(start: start) && !isEndOfPicture(end) }

    // The four bytes after "RIFF" give the length of the rest.
    let statedSize = 8 + start.dropFirst(4).prefix(4).reversed().reduce(0) { $0 << 8 + Int($1) }
    return statedSize > Files.status(path)?.st_size ?? 0
  }

  /// Whether a file that starts with these bytes is a collage, be it whole or cut short.
  package static func isIn(start: [UInt8]) -> Bool { start.prefix(headerLength).contains(marker.utf8) }

  /// Whether a file with these first and last bytes is a collage.
  package static func isIn(start: [UInt8], end: [UInt8]) -> Bool {
    isIn(start: isWebP(start) ? end.suffix(headerLength) : start)
  }

  private static func isWebP(_ start: [UInt8]) -> Bool { start.dropFirst(8).starts(with: "WEBP".utf8) }

  /// A hash of the grouping, such as "tag", and the file's name. A picture made on its own has "-" instead, so that it
  /// has the same bytes under any name.
  static func owner(grouping: String?, path: String) -> String {
    guard let grouping else { return "-" }
    let hash = SHA256.hex(of: grouping + "/" + Path.name(of: path))
    return String(hash.prefix(16))
  }

  private static func isEndOfPicture(_ bytes: [UInt8]) -> Bool {
    let ending = bytes.suffix(2)
    return ending == pngEnding || ending == jpegEnding
  }
}

extension PictureStamp {
  /// Nil unless the file is a whole collage.
  init?(ofFileAt path: String) {
    guard let (start, end) = Files.readEnds(of: path, count: Self.headerLength) else { return nil }
    guard Self.isWebP(start) || Self.isEndOfPicture(end) else { return nil }

    // No space need precede the marker, so its word may start with part of the file's binary header.
    let words = (Self.isWebP(start) ? end : start).split(separator: UInt8(ascii: " "))
    let marker = Self.marker.utf8
    guard let markerIndex = words.firstIndex(where: { $0.suffix(marker.count).elementsEqual(marker) }) else {
      return nil
    }
    let fields = words[(markerIndex + 1)...].map { String(decoding: $0, as: UTF8.self) }
    guard fields.count >= 4, let width = UInt16(fields[1]), let height = UInt16(fields[2]) else { return nil }
    self.init(fingerprint: fields[0], size: PixelSize(width: Int(width), height: Int(height)), owner: fields[3])
  }
}
