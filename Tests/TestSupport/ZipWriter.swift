import CZlib

/// A zip archive of these members, deflated.
package func zipped(_ members: [(name: String, bytes: [UInt8])]) -> [UInt8] {
  var writer = ZipWriter()
  for member in members {
    writer.add(name: member.name, bytes: member.bytes)
  }
  return writer.archive
}

/// A zip archive of these text files, in UTF-8.
package func zipped(texts: [(name: String, text: String)]) -> [UInt8] {
  zipped(texts.map { ($0.name, Array($0.text.utf8)) })
}

/// An EPUB whose package document, `text/book.opf`, has this metadata and then `contents`, such as a manifest.
package func epub(_ metadata: String, contents: String = "", files: [(name: String, bytes: [UInt8])] = []) -> [UInt8] {
  let container = #"<container><rootfiles><rootfile full-path="text/book.opf"/></rootfiles></container>"#
  let packageDocument = """
    <package xmlns="http://www.idpf.org/2007/opf" xmlns:o="http://www.idpf.org/2007/opf">
    <metadata xmlns:d="http://purl.org/dc/elements/1.1/">\(metadata)</metadata>\(contents)</package>
    """
  let requiredFiles = [
    ("mimetype", Array("application/epub+zip".utf8)),
    ("META-INF/container.xml", Array(container.utf8)),
    ("text/book.opf", Array(packageDocument.utf8)),
  ]
  return zipped(requiredFiles + files)
}

/// Builds a zip archive: each member's header and data, then a directory of the members, then an end record.
private struct ZipWriter {
  private static let memberSignature: Int = 0x0403_4B50
  private static let directorySignature: Int = 0x0201_4B50
  private static let endSignature: Int = 0x0605_4B50
  private static let formatVersion: Int = 20
  private static let utf8NameFlag: Int = 0x800
  private static let deflateMethod: Int = 8

  private var members: [UInt8] = []
  private var directory: [UInt8] = []
  private var memberCount: Int = 0

  mutating func add(name: String, bytes: [UInt8]) {
    let packed = Self.deflated(bytes)
    let checksum = Int(crc32(0, bytes, uInt(bytes.count)))

    // The fields that a member's header and its entry in the directory share.
    var fields: [UInt8] = []
    fields.append(Self.formatVersion, byteCount: 2)
    fields.append(Self.utf8NameFlag, byteCount: 2)
    fields.append(Self.deflateMethod, byteCount: 2)
    fields.append(0, byteCount: 4)  // The time and date.
    fields.append(checksum, byteCount: 4)
    fields.append(packed.count, byteCount: 4)
    fields.append(bytes.count, byteCount: 4)
    fields.append(name.utf8.count, byteCount: 2)
    fields.append(0, byteCount: 2)  // The length of the extra fields.

    directory.append(Self.directorySignature, byteCount: 4)
    directory.append(Self.formatVersion, byteCount: 2)
    directory += fields
    directory.append(0, byteCount: 10)  // The length of the comment, the disk number and the attributes.
    directory.append(members.count, byteCount: 4)  // Where the member starts.
    directory += name.utf8

    members.append(Self.memberSignature, byteCount: 4)
    members += fields
    members += name.utf8
    members += packed
    memberCount += 1
  }

  var archive: [UInt8] {
    var end: [UInt8] = []
    end.append(Self.endSignature, byteCount: 4)
    end.append(0, byteCount: 4)  // Two disk numbers.
    end.append(memberCount, byteCount: 2)  // On this disk.
    end.append(memberCount, byteCount: 2)  // On all disks.
    end.append(directory.count, byteCount: 4)
    end.append(members.count, byteCount: 4)  // Where the directory starts.
    end.append(0, byteCount: 2)  // The length of the comment.
    return members + directory + end
  }

  /// Raw deflate data, which is a zlib stream without its header of 2 bytes and its checksum of 4.
  private static func deflated(_ bytes: [UInt8]) -> ArraySlice<UInt8> {
    var size = compressBound(uLong(bytes.count))
    var stream = [UInt8](repeating: 0, count: Int(size))
    compress(&stream, &size, bytes, uLong(bytes.count))
    return stream.prefix(Int(size)).dropFirst(2).dropLast(4)
  }
}

extension [UInt8] {
  /// Appends a number with its lowest byte first.
  fileprivate mutating func append(_ number: Int, byteCount: Int) {
    for index in 0..<byteCount {
      append(UInt8(truncatingIfNeeded: number >> (8 * index)))
    }
  }
}
