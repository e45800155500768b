import Foundation

/// A command that has been started. One that hangs is stopped, so that it fails its test and not the whole run.
struct ChildProcess {
  /// The files that a command has as its standard streams.
  struct Streams {
    let input: FileHandle
    let output: FileHandle
    let errors: FileHandle
  }

  private static let timeLimitInSeconds: Int = 120

  private let process: Process = Process()
  private let ended: DispatchSemaphore = DispatchSemaphore(value: 0)

  init(starting command: [String], in folder: String, environment: [String: String], streams: Streams) throws {
    process.executableURL = URL(fileURLWithPath: "/usr/bin/timeout")
    process.arguments = ["--foreground", String(Self.timeLimitInSeconds)] + command
    process.environment = environment
    process.currentDirectoryURL = URL(fileURLWithPath: folder)
    process.standardInput = streams.input
    process.standardOutput = streams.output
    process.standardError = streams.errors
    process.terminationHandler = { [ended] _ in ended.signal() }
    try process.run()
  }

  /// Waits for the exit status. As in a shell, a fatal signal gives 128 plus its number.
  func wait() -> Int32 {
    ended.wait()
    if process.terminationReason == .exit { return process.terminationStatus }
    return 128 + process.terminationStatus
  }
}
