import Arguments
import Pipeline
import Platform

/// `shelfie open` hands a book's PDF to the desktop's viewer.
enum OpenCommand: Command {
  static let book = Operand.required(.book, "An id, an ISBN or words of a title")

  static let usage: Usage = Usage(
    "open", "Open a book's PDF",
    details: """
      A PDF that is a link is downloaded once, checked, and kept beside the catalog. It opens in the system's \
      viewer, through xdg-open. When there is no viewer, its path is printed instead.
      """,
    parameters: [book],
    examples: ["shelfie open 'pro git'"])

  static func run(_ context: Context) throws {
    let library = try context.library()
    let book = try library.book(named: context[book])

    let bar = context.progress("Downloading", counting: .bytes)
    // On Ctrl-C the half-written file is removed first.
    let path = try Interruption.deferring {
      defer { bar.finish() }
      return try PDFStage(library).run(book, over: context.network()) { bar.update($0, of: nil) }
    }

    let isOpened = Viewer.open(path)
    context.print(isOpened ? "Opened \(path)" : Text(path))
    context.printJSON(["id": book.id, "path": path, "opened": isOpened])
  }
}
