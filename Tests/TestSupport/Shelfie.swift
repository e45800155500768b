import Foundation

/// The built program, run offline in a scratch folder with a catalog of its own.
package final class Shelfie {
  package static let binary: String = URL(fileURLWithPath: CommandLine.arguments[0]).deletingLastPathComponent()
    .appendingPathComponent("shelfie").path
  /// The root of the checkout, for samples and docs.
  package static let project: String = (0..<3).reduce(URL(fileURLWithPath: #filePath)) { url, _ in
    url.deletingLastPathComponent()
  }.path

  /// The working folder and the home folder of every run.
  package let folder: ScratchFolder
  /// All that the program sees of an environment.
  package var environment: [String: String]
  package var catalog: String { folder.path("catalog.db") }

  package init() throws {
    folder = try ScratchFolder()
    environment = [
      "HOME": folder.root, "PATH": "/usr/bin:/bin", "TERM": "xterm", "TZ": "UTC", "SHELFIE_OFFLINE": "1",
      "SHELFIE_CATALOG": folder.path("catalog.db"),
    ]
  }

  /// Runs a command that has to end with `status`; nil accepts any.
  @discardableResult
  package func run(
    _ arguments: String..., input: String = "", environment: [String: String] = [:], status: Int32? = 0
  ) throws -> Outcome {
    try run(arguments, input: input, environment: environment, status: status)
  }

  @discardableResult
  package func run(
    _ arguments: [String], input: String = "", environment: [String: String] = [:], status: Int32? = 0
  ) throws -> Outcome {
    try capture([Self.binary] + arguments, input: input, environment: environment).expecting(status)
  }

  /// Runs a bash script, in which `shelfie` is the built program.
  @discardableResult
  package func shell(_ script: String, status: Int32? = 0) throws -> Outcome {
    let script = "shelfie() { '\(Self.binary)' \"$@\"; }; set -o pipefail; " + script
    return try capture(["/bin/bash", "-c", script], input: "", environment: [:]).expecting(status)
  }

  /// The document that a command prints under `--json`.
  package func json(_ arguments: String..., status: Int32? = 0) throws -> JSONDocument {
    try run(["--json"] + arguments, status: status).json()
  }

  /// Runs a command on a pseudo-terminal. All that it shows is in `output`, with plain line ends.
  @discardableResult
  package func runInTerminal(
    _ arguments: String..., columns: Int = 80, typing keys: String = "", environment: [String: String] = [:],
    status: Int32? = 0
  ) throws -> Outcome {
    var (master, slave): (Int32, Int32) = (0, 0)
    var size = winsize(ws_row: 24, ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
    guard openpty(&master, &slave, nil, nil, &size) == 0 else { throw POSIXError(.ENOTTY) }
    defer { close(master) }
    let terminal = FileHandle(fileDescriptor: slave)
    let command = [Self.binary] + arguments
    let wait = try start(command, environment: environment, streams: [terminal, terminal, terminal])
    close(slave)
    _ = write(master, keys, keys.utf8.count)
    var shown: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while case let count = read(master, &chunk, chunk.count), count > 0 { shown += chunk[..<count] }
    let output = String(decoding: shown, as: UTF8.self).replacingOccurrences(of: "\r\n", with: "\n")
    return try Outcome(command: command, status: wait(), output: output, errors: "").expecting(status)
  }

  private func capture(_ command: [String], input: String, environment: [String: String]) throws -> Outcome {
    let files = try ScratchFolder()
    let streams = try [("in", input), ("out", ""), ("errors", "")].map { name, text in
      try FileHandle(forUpdating: URL(fileURLWithPath: files.write(name, text)))
    }
    // Foundation keeps an ended `Process` and its files, and crashes on the next one once some 1,300 are open.
    defer { for stream in streams { try? stream.close() } }
    let status = try start(command, environment: environment, streams: streams)()
    func text(_ name: String) throws -> String {
      String(decoding: try Data(contentsOf: URL(fileURLWithPath: files.path(name))), as: UTF8.self)
    }
    return try Outcome(command: command, status: status, output: text("out"), errors: text("errors"))
  }

  /// Returns a function that waits for the exit status, which is 128 plus the number of a fatal signal.
  private func start(_ command: [String], environment: [String: String], streams: [FileHandle]) throws -> () -> Int32 {
    let process = Process()
    // A command that hangs fails its test rather than the whole run.
    process.executableURL = URL(fileURLWithPath: "/usr/bin/timeout")
    process.arguments = ["--foreground", "120"] + command
    process.environment = self.environment.merging(environment) { $1 }
    process.currentDirectoryURL = URL(fileURLWithPath: folder.root)
    (process.standardInput, process.standardOutput, process.standardError) = (streams[0], streams[1], streams[2])
    let ended = DispatchSemaphore(value: 0)
    process.terminationHandler = { _ in ended.signal() }
    try process.run()
    return {
      ended.wait()
      return process.terminationStatus + (process.terminationReason == .exit ? 0 : 128)
    }
  }
}
