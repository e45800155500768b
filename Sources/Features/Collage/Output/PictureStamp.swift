import Imaging
import Platform

/// A line near the start of a collage's file that says what it was made from and under what name. It spares an
/// unchanged picture from being painted again.
package struct PictureStamp {
  private static let marker: String = "shelfie-collage"
  /// How far into a file it lies at most.
  private static let reach: Int = 256
  /// The last bytes of every PNG and of every JPEG.
  fileprivate static let pictureEnds: [ArraySlice<UInt8>] = [[0x60, 0x82], [0xFF, 0xD9]]

  let fingerprint: String
  let size: PixelSize
  let owner: String

  var note: ImageNote {
    ImageNote(key: "Software", text: "\(Self.marker) \(fingerprint) \(size.width) \(size.height) \(owner) ")
  }

  /// Whether the file is a whole picture that was written for this grouping, under the name that it has now.
  /// A copy is the user's own.
  package static func isOn(_ path: String, grouping: String?) -> Bool {
    PictureStamp(ofFileAt: path)?.owner == owner(grouping: grouping, path: path)
  }

  /// Whether the file starts as a collage and lacks its end, as after a power cut. That is nobody's work.
  package static func isCutShort(_ path: String) -> Bool {
    guard let (start, end) = Files.readEnds(of: path, count: reach) else { return false }
    return isIn(start: start) && !pictureEnds.contains(end.suffix(2))
  }

  /// Whether a file that starts with these bytes is a collage, be it whole or cut short.
  package static func isIn(start: [UInt8]) -> Bool { start.prefix(reach).contains(marker.utf8) }

  /// A hash of the grouping, such as "tag", and the file's name. A picture made on its own has none, so that it has the
  /// same bytes under any name.
  static func owner(grouping: String?, path: String) -> String {
    grouping.map { String(SHA256.hex(of: $0 + "/" + Path.name(of: path)).prefix(16)) } ?? "-"
  }
}

extension PictureStamp {
  /// Nil unless the file is a whole collage.
  init?(ofFileAt path: String) {
    guard let (start, end) = Files.readEnds(of: path, count: Self.reach) else { return nil }
    guard Self.pictureEnds.contains(end.suffix(2)) else { return nil }
    let words = start.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
    let fields = Array(words.drop { !$0.utf8.reversed().starts(with: Self.marker.utf8.reversed()) }.dropFirst())
    guard fields.count >= 4, let width = UInt16(fields[1]), let height = UInt16(fields[2]) else { return nil }
    self.init(fingerprint: fields[0], size: PixelSize(width: Int(width), height: Int(height)), owner: fields[3])
  }
}
