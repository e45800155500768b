import Imaging

package enum CollageError: Error, Hashable, CustomStringConvertible {
  case noSuchPage(Int, pageCount: Int)
  case noRoom(books: Int, canvas: PixelSize)
  case tooManyBytes(limit: Int, smallest: Int)

  package var description: String {
    switch self {
    case .noSuchPage(let page, let count):
      "there is no page \(page): the books fill \(count == 1 ? "one page" : "\(count) pages")"
    case .noRoom(let books, let canvas):
      "no room for \(books == 1 ? "a cover" : "\(books) covers") in \(canvas) pixels; "
        + "try a larger size, a smaller gap or fewer books a page"
    case .tooManyBytes(let limit, let smallest):
      "the picture cannot be made to fit in \(limit) bytes; its smallest form takes \(smallest)"
    }
  }
}

/// A flaw in a picture that was painted all the same.
package enum CollageWarning: Hashable, Sendable, CustomStringConvertible {
  case unusableCover(title: String, reason: String)
  case missingFont(package: String)

  package var description: String {
    switch self {
    case .unusableCover(let title, let reason): "\"\(title)\" gets a generated cover: \(reason)"
    case .missingFont(let name): "no installed font can draw some characters; install the package \(name)"
    }
  }

  var isAboutCover: Bool { if case .unusableCover = self { true } else { false } }

  static func about(missing glyphs: Set<Unicode.Scalar>) -> [CollageWarning] {
    Set(glyphs.map(fontPackage)).sorted().map(missingFont)
  }

  private static func fontPackage(for scalar: Unicode.Scalar) -> String {
    switch scalar.value {
    case _ where scalar.isSetUpright: "fonts-noto-cjk"
    case 0x2600...: scalar.properties.isEmoji ? "fonts-noto-color-emoji" : "fonts-noto-core"
    default: "fonts-noto-core"
    }
  }
}

extension Unicode.Scalar {
  /// Whether it is Chinese, Japanese or Korean.
  var isSetUpright: Bool {
    switch value {
    case 0x1100...0x11FF, 0x2E80...0x9FFF, 0xAC00...0xD7FF, 0xF900...0xFAFF, 0xFF00...0xFFEF, 0x20000...0x3FFFF: true
    default: false
    }
  }
}
