import Books
import Collage
import FoundationEssentials
import Imaging

/// A way to draw a picture in a terminal.
enum PictureProtocol: String, CaseIterable {
  case kitty, iterm, sixel
  /// Two coloured pixels a character.
  case blocks
  case never

  /// Judged by the environment: asking the terminal would cost a wait, and swallow keys typed ahead.
  init(detectingOn terminal: Terminal) {
    let name = environment("TERM") ?? ""
    let program = environment("TERM_PROGRAM") ?? environment("LC_TERMINAL") ?? ""
    let isMultiplexer = environment("TMUX") != nil || name.hasPrefix("screen") || name.hasPrefix("tmux")
    let hasManyColors = Self.hasTrueColor || name.hasSuffix("256color")
    let fallback: PictureProtocol = hasManyColors ? .blocks : .never

    if !terminal.hasColor {
      self = .never
    } else if isMultiplexer {
      self = fallback
    } else if ["xterm-kitty", "xterm-ghostty"].contains(name) {
      self = .kitty
    } else if ["iTerm.app", "iTerm2", "WezTerm", "mintty"].contains(program) {
      self = .iterm
    } else if ["foot", "mlterm", "contour"].contains(where: name.hasPrefix) {
      self = .sixel
    } else {
      self = fallback
    }
  }

  /// The escape sequences that draw a book's cover and move to the line below. Empty if the cover cannot be read.
  func drawing(of book: Book, columns: Int) throws -> String {
    guard self != .never, book.cover != nil else { return "" }
    let size = largestCover(columns: columns)
    let cover = try CoverPicture(of: book, width: size.width, height: size.height)
    guard !cover.isGenerated else { return "" }

    let pixels = Pixels(rgb: cover.bitmap.rgb, width: cover.bitmap.width, height: cover.bitmap.height)
    return switch self {
    case .kitty: Self.kitty(try cover.bitmap.png())
    case .iterm: Self.iterm(try cover.bitmap.png())
    case .sixel: pixels.sixels
    case .blocks, .never: pixels.halfBlocks(inTrueColor: Self.hasTrueColor)
    }
  }

  /// A column is one pixel wide with blocks, and is taken to be eight pixels wide otherwise.
  private func largestCover(columns: Int) -> PixelSize {
    if self == .blocks { return PixelSize(width: min(columns, 28), height: 36) }
    return PixelSize(width: min(columns * 8, 240), height: 320)
  }

  private static var hasTrueColor: Bool { ["truecolor", "24bit"].contains(environment("COLORTERM")) }

  /// Kitty takes a file in pieces of at most 4096 characters of base 64, which hold this many bytes.
  private static let kittyPieceSize: Int = 3072

  private static func kitty(_ png: [UInt8]) -> String {
    var text = ""
    for start in stride(from: 0, to: png.count, by: kittyPieceSize) {
      let end = min(start + kittyPieceSize, png.count)
      // The first piece says to show a PNG, and `q=2` keeps kitty from answering. `m=1` says that more follows.
      let opening = start == 0 ? "a=T,f=100,q=2," : ""
      let continuation = end < png.count ? "m=1" : "m=0"
      let piece = Data(png[start..<end]).base64EncodedString()
      text += "\u{1B}_G\(opening)\(continuation);\(piece)\u{1B}\\"
    }
    return text + "\n"
  }

  private static func iterm(_ png: [UInt8]) -> String {
    "\u{1B}]1337;File=inline=1;size=\(png.count):\(Data(png).base64EncodedString())\u{7}\n"
  }
}
