import Arguments
import Glibc
import Pipeline
import Platform

enum OpenCommand: Command {
  static let book = Operand.required(.book, "An id, an ISBN or words of a title")

  static let usage: Usage = Usage(
    "open", "Open a book's PDF",
    details: """
      A PDF that is a link is downloaded once, checked, and kept beside the catalog. It opens in the system's \
      viewer, through xdg-open. When there is no viewer, its path is printed instead.
      """,
    parameters: [book], examples: ["shelfie open 'pro git'"])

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

/// The desktop's program for a kind of file.
private enum Viewer {
  /// False if there is none. `path` must start with "/" or "./", so that it cannot pass for an option.
  static func open(_ path: String) -> Bool {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    // The viewer outlives this program, and must not hold its pipes open.
    for stream in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] {
      posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0)
    }
    let arguments = [strdup("xdg-open"), strdup(path), nil]
    defer {
      posix_spawn_file_actions_destroy(&actions)
      for argument in arguments { free(argument) }
    }
    var child: pid_t = 0
    guard posix_spawnp(&child, "xdg-open", &actions, nil, arguments, environ) == 0 else { return false }
    // xdg-open fails quickly if it finds no viewer. If it is still running, it has become the viewer.
    var status: Int32 = 0
    for _ in 0..<100 {
      if waitpid(child, &status, WNOHANG) == child { return status == 0 }
      usleep(20_000)
    }
    return true
  }
}
