import Glibc
import Imaging
import Platform

/// A line near the start of a collage's file that says what it was made from and under what name.
package struct Stamp {
  private static let marker: String = "shelfie-collage"
  /// How far into a file it lies at most.
  private static let reach: Int = 256

  let fingerprint: String
  let size: PixelSize
  let owner: String

  var note: ImageNote {
    ImageNote(key: "Software", text: "\(Self.marker) \(fingerprint) \(size.width) \(size.height) \(owner) ")
  }

  /// What the file was made from, if it was written as one of this family under the name that it has now.
  /// A copy is the user's own.
  package static func fingerprint(ofFileAt path: String, in family: String) -> String? {
    Stamp(ofFileAt: path).flatMap { $0.owner == owner(family: family, path: path) ? $0.fingerprint : nil }
  }

  /// Whether the file is a collage, be it whole or cut short.
  package static func isOnFile(at path: String) -> Bool {
    (try? Files.readStart(of: path, count: reach))?.contains(marker.utf8) ?? false
  }

  /// A picture of no family has the same bytes under any name.
  static func owner(family: String?, path: String) -> String {
    family.map { String(SHA256.hex(of: $0 + "/" + Path.name(of: path)).prefix(16)) } ?? "-"
  }
}

extension Stamp {
  /// Nil unless the file is a whole collage.
  init?(ofFileAt path: String) {
    guard let status = Files.status(path), status.st_mode & S_IFMT == S_IFREG else { return nil }
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { return nil }
    defer { close(descriptor) }
    func bytes(_ count: Int, at offset: Int) -> [UInt8] {
      var bytes = [UInt8](repeating: 0, count: count)
      let read = pread(descriptor, &bytes, count, offset)
      return Array(bytes.prefix(max(0, read)))
    }
    // The last bytes of every PNG and of every JPEG.
    guard [[0x60, 0x82], [0xFF, 0xD9]].contains(bytes(2, at: Int(status.st_size) - 2)) else { return nil }
    let words = bytes(Self.reach, at: 0).split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
    let fields = Array(words.drop { !$0.utf8.reversed().starts(with: Self.marker.utf8.reversed()) }.dropFirst())
    guard fields.count >= 4, let width = UInt16(fields[1]), let height = UInt16(fields[2]) else { return nil }
    self.init(fingerprint: fields[0], size: PixelSize(width: Int(width), height: Int(height)), owner: fields[3])
  }
}
