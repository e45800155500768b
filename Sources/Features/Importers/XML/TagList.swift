import Platform

/// Reads an XML file of an archive in which only the opening tags matter, such as a workbook's list of sheets.
final class TagList: XMLHandler {
  private let handleTag: (XMLTag) throws -> Void

  /// Calls `handleTag` for each opening tag. A member that is missing has no tags.
  static func read(_ member: ZipArchive.Member?, _ handleTag: (XMLTag) throws -> Void) throws {
    guard let member else { return }

    try withoutActuallyEscaping(handleTag) { handleTag in
      try XMLScanner.scan(member, to: TagList(handleTag: handleTag))
    }
  }

  private init(handleTag: @escaping (XMLTag) throws -> Void) {
    self.handleTag = handleTag
  }

  func begin(_ tag: XMLTag) throws {
    try handleTag(tag)
  }

  func add(text: UnsafeBufferPointer<UInt8>) {}

  func end(_ name: XMLName) {}
}
