import Arguments
import Glibc

package enum ExitStatus: Int32 {
  case done = 0
  case failed = 1
  case wrongUsage = 2
  case doneInPart = 3
}

/// From a command line to an exit status.
package enum Program {
  package static func run() -> ExitStatus {
    // A closed pipe or a file size limit becomes an error from `write`. Unlike SIG_IGN, a handler is not inherited.
    for number in [SIGPIPE, SIGXFSZ] { signal(number) { _ in } }
    // If a standard stream was closed, the next file to be opened would take its number and receive the output.
    for stream in 0...STDERR_FILENO where fcntl(stream, F_GETFD) < 0 { _ = open("/dev/null", O_RDONLY) }
    do {
      return run(Context(try Shelfie.fullUsage.parse(arguments())))
    } catch {
      return report(error, in: (error as? UsageError)?.command ?? "shelfie", to: Messages())
    }
  }

  /// `CommandLine.arguments` would mend bytes that are not UTF-8, and so name another file.
  private static func arguments() throws -> [String] {
    try UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc)).dropFirst()
      .compactMap { try $0.map { try exactText($0, of: "the argument") } }
  }

  private static func run(_ context: Context) -> ExitStatus {
    do {
      try dispatch(context)
      context.output.flush()
      try context.output.check()
    } catch {
      context.output.flush()
      // A reader such as `head` that has seen enough is no failure.
      let isClosedPipe = context.output.isClosedPipe && error is Output.Failure
      if !isClosedPipe {
        let status = report(error, in: context.invocation.path.fullName, to: context.messages)
        // Status 1 promises that nothing changed.
        return error is Output.Failure && context.openLibrary?.hasCommitted == true ? .doneInPart : status
      }
    }
    return context.isPartial ? .doneInPart : .done
  }

  private static func dispatch(_ context: Context) throws {
    if context.invocation.wantsHelp {
      context.printHelp()
    } else if context[GlobalOptions.version] {
      context.print("shelfie \(Shelfie.version)")
      context.printJSON(["version": Shelfie.version])
    } else {
      try Shelfie.descendant(context.invocation.path.names.dropFirst()).run(context)
    }
  }

  private static func report(_ error: any Error, in command: String, to messages: Messages) -> ExitStatus {
    messages.print("\("shelfie:", .red) \(lines: String(describing: error))")
    switch error {
    case is UsageError, CommandError.usage:
      messages.print("See '\(command) --help'.")
      return .wrongUsage
    default:
      return .failed
    }
  }
}
