import Foundation

extension String {
  /// The text's bytes in an encoding.
  ///
  /// Swift 6.0's Foundation cannot write Windows-1252, so this does, for Latin-1 and three more characters.
  func saved(in encoding: Encoding) -> Data? {
    guard encoding == .windowsCP1252 else { return data(using: encoding) }
    let beyondLatin1: [Unicode.Scalar: UInt8] = ["€": 0x80, "’": 0x92, "œ": 0x9C]
    return Data(unicodeScalars.map { beyondLatin1[$0] ?? UInt8($0.value) })
  }
}
