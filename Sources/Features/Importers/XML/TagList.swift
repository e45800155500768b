import Platform

/// Reads a document in which only the opening tags matter.
final class TagList: XMLHandler {
  private let take: (XMLTag) throws -> Void

  /// A member that is not there has no tags.
  static func read(_ member: ZipArchive.Member?, _ take: (XMLTag) throws -> Void) throws {
    guard let member else { return }
    try withoutActuallyEscaping(take) { try XMLScanner.scan(member, to: TagList(take: $0)) }
  }

  private init(take: @escaping (XMLTag) throws -> Void) { self.take = take }

  func begin(_ tag: XMLTag) throws { try take(tag) }
  func add(text: UnsafeBufferPointer<UInt8>) {}
  func end(_ name: XMLName) {}
}
