import CZlib

/// A zip archive of these members, deflated.
package func zipped(_ members: [(name: String, bytes: [UInt8])]) -> [UInt8] {
  func little(_ value: Int, _ count: Int) -> [UInt8] {
    (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
  var (body, directory) = ([UInt8](), [UInt8]())
  for (name, bytes) in members {
    var size = compressBound(uLong(bytes.count))
    var stream = [UInt8](repeating: 0, count: Int(size))
    compress(&stream, &size, bytes, uLong(bytes.count))
    let packed = stream[2..<(Int(size) - 4)]
    let sum = Int(crc32(0, bytes, uInt(bytes.count)))
    let fields = [
      (20, 2), (0x800, 2), (8, 2), (0, 4), (sum, 4), (packed.count, 4), (bytes.count, 4), (name.utf8.count, 4),
    ]
    let common = fields.flatMap(little)
    directory += [[0x50, 0x4B, 1, 2, 20, 0], common, little(0, 10), little(body.count, 4), Array(name.utf8)].joined()
    body += [[0x50, 0x4B, 3, 4], common, Array(name.utf8), Array(packed)].joined()
  }
  let end = [(0, 4), (members.count, 2), (members.count, 2), (directory.count, 4), (body.count, 4), (0, 2)]
  return body + directory + [0x50, 0x4B, 5, 6] + end.flatMap(little)
}

package func zipped(texts: [(name: String, text: String)]) -> [UInt8] { zipped(texts.map { ($0, Array($1.utf8)) }) }

/// An EPUB with this inside its package's metadata.
package func epub(_ metadata: String, contents: String = "", files: [(name: String, bytes: [UInt8])] = []) -> [UInt8] {
  let container = #"<container><rootfiles><rootfile full-path="text/book.opf"/></rootfiles></container>"#
  let package = """
    <package xmlns="http://www.idpf.org/2007/opf" xmlns:o="http://www.idpf.org/2007/opf">
    <metadata xmlns:d="http://purl.org/dc/elements/1.1/">\(metadata)</metadata>\(contents)</package>
    """
  let texts = [("mimetype", "application/epub+zip"), ("META-INF/container.xml", container), ("text/book.opf", package)]
  return zipped(texts.map { ($0, Array($1.utf8)) } + files)
}
