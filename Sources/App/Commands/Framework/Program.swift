import Arguments
import Glibc

/// How the program ended. `failed` promises that nothing was changed.
package enum ExitStatus: Int32 {
  case done = 0
  case failed = 1
  case wrongUsage = 2
  case doneInPart = 3
}

/// From a command line to an exit status.
package enum Program {
  package static func run() -> ExitStatus {
    turnWriteSignalsIntoErrors()
    fillClosedStandardStreams()
    Download.announceFiles()
    do {
      return run(Context(try invocation()))
    } catch {
      let command = (error as? UsageError)?.command ?? "shelfie"
      return report(error, in: command, to: Messages())
    }
  }

  /// The command line, with settings for what it leaves open.
  private static func invocation() throws -> Invocation {
    var invocation = try Shelfie.fullUsage.read(arguments())
    let names = invocation.path.names.dropFirst()

    let isAboutProgram = invocation.wantsHelp || invocation[GlobalOptions.version]
    if !isAboutProgram, Shelfie.descendant(names).readsSettings {
      for layer in try Settings(for: invocation).layers(for: names.first) {
        invocation.fill(from: layer)
      }
    }
    let quiet = GlobalOptions.quiet.declaration
    if Shelfie.descendant(names).onlyShows, !invocation.hasTyped(quiet) {
      invocation.drop(quiet)
    }
    try invocation.checkWhole()
    return invocation
  }

  /// A closed pipe or a file size limit becomes an error from `write`. Unlike SIG_IGN, a handler is not inherited.
  private static func turnWriteSignalsIntoErrors() {
    for number in [SIGPIPE, SIGXFSZ] {
      signal(number) { _ in }
    }
  }

  /// If a standard stream was closed, the next file to be opened would take its number and receive the output.
  private static func fillClosedStandardStreams() {
    for stream in STDIN_FILENO...STDERR_FILENO where fcntl(stream, F_GETFD) < 0 {
      _ = open("/dev/null", O_RDONLY)
    }
  }

  /// `CommandLine.arguments` would repair bytes that are not UTF-8, and so name another file.
  private static func arguments() throws -> [String] {
    let pointers = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
    var arguments: [String] = []
    for case let pointer? in pointers.dropFirst() {
      arguments.append(try exactText(pointer, of: "the argument"))
    }
    return arguments
  }

  private static func run(_ context: Context) -> ExitStatus {
    do {
      try dispatch(context)
      context.output.flush()
      try context.output.check()
      return statusOnCompletion(of: context)
    } catch {
      context.output.flush()
      return handle(error, in: context)
    }
  }

  private static func statusOnCompletion(of context: Context) -> ExitStatus {
    context.isPartial ? .doneInPart : .done
  }

  private static func handle(_ error: any Error, in context: Context) -> ExitStatus {
    let isOutputFailure = error is Output.Failure
    // It is no failure if a program such as `head` closes the pipe once it has read enough.
    if isOutputFailure, context.output.isClosedPipe { return statusOnCompletion(of: context) }

    let status = report(error, in: context.invocation.path.fullName, to: context.messages)
    // Status 1 promises that nothing changed.
    if isOutputFailure, context.openLibrary?.hasCommitted == true { return .doneInPart }
    return status
  }

  private static func dispatch(_ context: Context) throws {
    if context.invocation.wantsHelp {
      context.printHelp()
    } else if context[GlobalOptions.version] {
      context.print("shelfie \(Shelfie.version)")
      context.printJSON(["version": Shelfie.version])
    } else {
      let command = Shelfie.descendant(context.invocation.path.names.dropFirst())
      try command.run(context)
    }
  }

  private static func report(_ error: any Error, in command: String, to messages: Messages) -> ExitStatus {
    messages.printError(error)
    switch error {
    case is UsageError, CommandError.usage:
      messages.print("See '\(command) --help'.")
      return .wrongUsage
    case is SettingsError:
      return .wrongUsage
    default:
      return .failed
    }
  }
}
