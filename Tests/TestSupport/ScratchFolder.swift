import Foundation

/// A temporary folder that is removed when this object is released.
package final class ScratchFolder: Sendable {
  package let root: String

  package init() throws {
    root = NSTemporaryDirectory() + "shelfie-test-" + UUID().uuidString
    try FileManager.default.createDirectory(atPath: root, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  package func path(_ name: String) -> String { root + "/" + name }

  /// Writes a file, makes the folders that lead to it, and returns its full path.
  @discardableResult
  package func write(_ name: String, _ text: String) throws -> String {
    try write(name, bytes: Array(text.utf8))
  }

  /// Writes a file, makes the folders that lead to it, and returns its full path.
  @discardableResult
  package func write(_ name: String, bytes: [UInt8]) throws -> String {
    let file = URL(fileURLWithPath: path(name))
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(bytes).write(to: file)
    return file.path
  }

  package func read(_ name: String) throws -> String {
    try String(contentsOfFile: path(name), encoding: .utf8)
  }
}
