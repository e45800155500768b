import Books
import Glibc
import HTTP
import Platform
import Providers

/// Gets a book's PDF, which is downloaded if it is a link and not yet here.
package final class PDFStage: Stage {
  private static let largestPDF: Int = 1 << 30

  /// Returns its absolute path.
  package func run(_ book: Book, over network: Network?, progress: (_ bytes: Int) -> Void) throws -> String {
    guard let link = book.pdf else {
      throw StageError("\(book.displayTitle) has no PDF. `shelfie edit \(book.id) --pdf URL` gives it one")
    }
    guard let address = WebAddress(link) else { return try Self.localPDF(link) }
    let folder = Path.join(Path.folder(of: library.path), "shelfie-pdfs")
    Temporary.removeLeftovers(in: folder)
    // The hash alone finds the file, so it is not fetched again when the title changes.
    let suffix = "-" + SHA256.hex(of: address.text).prefix(16) + ".pdf"
    if let name = try? Files.names(in: folder).first(where: { $0.hasSuffix(suffix) }) { return Path.join(folder, name) }
    guard let network else {
      throw StageError("\(address) has not been downloaded yet, and the network is switched off")
    }

    try Files.makeFolder(folder, mode: 0o700)
    let file = try AtomicFile(
      path: Path.join(folder, FileName.stem(for: book.displayTitle.folded) + suffix), mode: 0o600)
    var head: [UInt8] = []
    var size = 0
    try network.fetcher.download(address, limit: Self.largestPDF) { bytes in
      head += bytes.prefix(Self.headLength - head.count)
      if head.count == Self.headLength { try Self.requirePDF(head, from: address.description) }
      try file.write(bytes)
      size += bytes.count
      progress(size)
    }
    try Self.requirePDF(head, from: address.description)
    try file.commit()
    return file.path
  }

  /// An imported file can name any path, and a viewer would open whatever is there.
  private static func localPDF(_ path: String) throws -> String {
    if !Files.exists(path), let scheme = path.split(separator: "://").dropLast().first {
      throw StageError("only http and https links are followed, not \(scheme)")
    }
    guard access(path, R_OK) == 0 else { throw FileError("read", path) }
    try requirePDF(Files.readEnds(of: path, count: headLength)?.start ?? [], from: path)
    return Path.absolute(path)
  }

  private static let headLength: Int = 64

  /// A byte order mark or blank lines may come first, but no text, since the viewer is chosen by content.
  private static func requirePDF(_ head: [UInt8], from place: String) throws {
    let content = head.drop { $0 <= 32 || [0xEF, 0xBB, 0xBF].contains($0) }
    guard content.starts(with: "%PDF-".utf8) else { throw StageError("\(place) is not a PDF") }
  }
}
