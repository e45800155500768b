import Books
import Platform

/// The files of an EPUB refer to one another by URLs.
extension ZipArchive {
  /// The file at an address relative to `base`. The address is tried with its percent escapes decoded, then as it is.
  func member(at address: String?, from base: String) -> Member? {
    guard let address = address?.pieces(between: "#").first else { return nil }

    for spelling in [address.percentDecoded, address] {
      if let path = ZipArchive.path(spelling, from: base), let file = self[path] { return file }
    }
    return nil
  }
}
