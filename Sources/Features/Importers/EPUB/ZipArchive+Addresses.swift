import Books
import Platform

/// The files of an EPUB refer to one another by URLs.
extension ZipArchive {
  /// The file at an address relative to `base`. The address is tried with its percent escapes decoded, then as it is.
  func member(at address: String?, from base: String) -> Member? {
    guard let address = address?.pieces(between: "#").first else { return nil }

    for spelling in [Self.percentDecoded(address), address] {
      if let path = ZipArchive.path(spelling, from: base), let file = self[path] { return file }
    }
    return nil
  }

  private static func percentDecoded(_ address: String) -> String {
    let parts = address.utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    var bytes = Array(parts.prefix(1).joined())

    for part in parts.dropFirst() {
      let digits = String(decoding: part.prefix(2), as: UTF8.self)
      if let byte = UInt8(digits, radix: 16) {
        bytes.append(byte)
        bytes += part.dropFirst(2)
      } else {
        bytes.append(UInt8(ascii: "%"))
        bytes += part
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
