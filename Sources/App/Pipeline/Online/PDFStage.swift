import Books
import Glibc
import HTTP
import Platform
import Providers

/// Gets a book's PDF. A link is downloaded once, into `shelfie-pdfs` beside the catalog.
package final class PDFStage: Stage {
  private static let largestPDF: Int = 1 << 30
  /// How many bytes at the start of a file decide whether it is a PDF.
  private static let headLength: Int = 64
  /// How many digits of the hash of its link a downloaded file has in its name.
  private static let hashLength: Int = 16
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  /// Returns the PDF's absolute path. `network` is nil if the network is switched off.
  package func run(_ book: Book, over network: Network?, progress: (_ bytes: Int) -> Void) throws -> String {
    guard let link = book.pdf else {
      throw StageError("\(book.displayTitle) has no PDF. `shelfie edit \(book.id) --pdf URL` gives it one")
    }
    guard let address = WebAddress(link) else { return try Self.localPDF(link) }

    let folder = Path.join(Path.folder(of: library.path), "shelfie-pdfs")
    Temporary.removeLeftovers(in: folder)

    // The hash alone finds the file, so it is not fetched again when the title changes.
    let hash = SHA256.hex(of: address.text).prefix(Self.hashLength)
    let suffix = "-\(hash).pdf"
    let downloadedNames = (try? Files.names(in: folder)) ?? []
    if let name = downloadedNames.first(where: { $0.hasSuffix(suffix) }) { return Path.join(folder, name) }

    guard let network else {
      throw StageError("\(address) has not been downloaded yet, and the network is switched off")
    }
    try Files.makeFolder(folder, mode: 0o700)
    let name = FileName.stem(for: book.displayTitle.folded) + suffix
    let file = try AtomicFile(path: Path.join(folder, name), mode: 0o600)
    try Self.download(address, to: file, over: network, progress: progress)
    try file.commit()
    return file.path
  }

  /// Stops as soon as the start of the download shows that it is not a PDF.
  private static func download(
    _ address: WebAddress, to file: AtomicFile, over network: Network, progress: (_ bytes: Int) -> Void
  ) throws {
    var head: [UInt8] = []
    var size = 0
    try network.fetcher.download(address, limit: largestPDF) { bytes in
      head += bytes.prefix(headLength - head.count)
      if head.count == headLength {
        try requirePDF(head, from: address.description)
      }
      try file.write(bytes)
      size += bytes.count
      progress(size)
    }
    // A file that is shorter than a whole head has not been checked yet.
    try requirePDF(head, from: address.description)
  }

  /// Checks that the path is a PDF. An imported file can name any path, and a viewer would open whatever is there.
  private static func localPDF(_ path: String) throws -> String {
    let urlParts = path.split(separator: "://")
    if !Files.exists(path), urlParts.count > 1 {
      throw StageError("only http and https links are followed, not \(urlParts[0])")
    }
    guard access(path, R_OK) == 0 else { throw FileError("read", path) }

    let head = Files.readEnds(of: path, count: headLength)?.start ?? []
    try requirePDF(head, from: path)
    return Path.absolute(path)
  }

  /// A byte order mark or blank lines may come first, but no text, since the viewer is chosen by content.
  private static func requirePDF(_ head: [UInt8], from place: String) throws {
    let content = head.drop { $0 <= UInt8(ascii: " ") || byteOrderMark.contains($0) }
    guard content.starts(with: "%PDF-".utf8) else { throw StageError("\(place) is not a PDF") }
  }
}
