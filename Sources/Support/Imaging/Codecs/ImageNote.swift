/// Text kept inside an image file: an iTXt chunk in a PNG, or a comment without the key in a JPEG.
package struct ImageNote: Sendable {
  package let key: String
  /// Only the part before any zero character is written.
  package let text: String

  package init(key: String, text: String) {
    self.key = key
    self.text = text
  }
}
