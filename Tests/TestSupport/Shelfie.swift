import Foundation

/// The built program, run offline in a scratch folder with a catalog of its own.
///
/// A run throws unless it ends with the expected status, which is 0 by default. So a bare `try` is itself a test:
///
///     let shelfie = try Shelfie()
///     try shelfie.run("add", "--title", "Emma", "--author", "Jane Austen")
///     XCTAssertEqual(try shelfie.json("show", "emma")["id"].int, 1)
package final class Shelfie {
  /// The path of the program, which is built beside the tests.
  package static let binary: String = URL(fileURLWithPath: CommandLine.arguments[0])
    .deletingLastPathComponent()
    .appendingPathComponent("shelfie")
    .path

  /// The root of the checkout, for samples and docs. This file is in its `Tests/TestSupport`.
  package static let project: String = URL(fileURLWithPath: #filePath)
    .deletingLastPathComponent()
    .deletingLastPathComponent()
    .deletingLastPathComponent()
    .path

  /// The working folder and the home folder of every run.
  package let folder: ScratchFolder
  /// The environment of every run. Nothing is inherited from the test's own.
  package var environment: [String: String]
  /// The path of the catalog.
  package var catalog: String { folder.path("catalog.db") }

  package init() throws {
    folder = try ScratchFolder()
    environment = [
      "HOME": folder.root,
      "PATH": "/usr/bin:/bin",
      "TERM": "xterm",
      "TZ": "UTC",
      "SHELFIE_OFFLINE": "1",
      "SHELFIE_CATALOG": folder.path("catalog.db"),
    ]
  }

  /// Runs a command, and throws its outcome unless it ends with `status`. Nil accepts any status.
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
    var master: Int32 = 0
    var slave: Int32 = 0
    var size = winsize(ws_row: 24, ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
    guard openpty(&master, &slave, nil, nil, &size) == 0 else { throw POSIXError(.ENOTTY) }
    defer { close(master) }

    let command = [Self.binary] + arguments
    let terminal = FileHandle(fileDescriptor: slave)
    let streams = ChildProcess.Streams(input: terminal, output: terminal, errors: terminal)
    let child = try start(command, environment: environment, streams: streams)
    close(slave)

    _ = write(master, keys, keys.utf8.count)
    let output = Self.readToEnd(master).replacingOccurrences(of: "\r\n", with: "\n")
    return try Outcome(command: command, status: child.wait(), output: output, errors: "").expecting(status)
  }

  private static func readToEnd(_ descriptor: Int32) -> String {
    var bytes: [UInt8] = []
    var buffer = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      let count = read(descriptor, &buffer, buffer.count)
      guard count > 0 else { return String(decoding: bytes, as: UTF8.self) }
      bytes += buffer[..<count]
    }
  }

  /// Runs a command with files as its standard streams.
  private func capture(_ command: [String], input: String, environment: [String: String]) throws -> Outcome {
    let files = try ScratchFolder()
    let inputFile = URL(fileURLWithPath: try files.write("in", input))
    let outputFile = URL(fileURLWithPath: try files.write("out", ""))
    let errorsFile = URL(fileURLWithPath: try files.write("errors", ""))
    let streams = ChildProcess.Streams(
      input: try FileHandle(forUpdating: inputFile),
      output: try FileHandle(forUpdating: outputFile),
      errors: try FileHandle(forUpdating: errorsFile))
    // Foundation keeps an ended `Process` and its files, and crashes on the next one once some 1,300 are open.
    defer {
      try? streams.input.close()
      try? streams.output.close()
      try? streams.errors.close()
      withExtendedLifetime(files) {}
    }

    let status = try start(command, environment: environment, streams: streams).wait()
    let output = String(decoding: try Data(contentsOf: outputFile), as: UTF8.self)
    let errors = String(decoding: try Data(contentsOf: errorsFile), as: UTF8.self)
    return Outcome(command: command, status: status, output: output, errors: errors)
  }

  private func start(
    _ command: [String], environment overrides: [String: String], streams: ChildProcess.Streams
  ) throws -> ChildProcess {
    let variables = environment.merging(overrides) { _, override in override }
    return try ChildProcess(starting: command, in: folder.root, environment: variables, streams: streams)
  }
}
