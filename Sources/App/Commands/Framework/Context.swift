import Arguments
import JSON
import Pipeline
import Platform

/// What a command runs in: its arguments, and the ways to show results and problems.
///
/// A command reads its options by subscript, and reports its result both as text and as JSON. The context writes
/// whichever of the two the user asked for:
///
///     let count = try context.library().rebuild()
///     context.print("Rebuilt \(count.counting("book"))")
///     context.printJSON(["books": count])
final class Context {
  private static let widestHelp: Int = 100

  private(set) var invocation: Invocation
  /// Standard output. Use `print`, except for raw data such as an export.
  let output: Output = Output()
  let messages: Messages = Messages()
  /// Set when some of the work failed; the exit status then says so.
  var isPartial: Bool = false
  /// The catalog, once the command has opened it. The exit status depends on whether it was changed.
  var openLibrary: Library?
  private(set) lazy var showsText: Bool = !wantsJSON && !isQuiet

  init(_ invocation: Invocation) { self.invocation = invocation }

  subscript<Value>(parameter: Parameter<Value>) -> Value { invocation[parameter] }

  /// Whether the option is on the command line itself, and does not come from the settings.
  func hasTyped(_ option: some Declared) -> Bool { invocation.hasTyped(option.declaration) }

  /// For an option that makes no sense beside the others. That is wrong usage if it was typed. A setting is there for
  /// the times when it does make sense, and is dropped.
  func ruleOut(_ option: some Declared, because reason: String) throws {
    if hasTyped(option) { throw CommandError.usage(reason) }
    dropSetting(for: option)
  }

  /// Goes on as if the settings did not have the option. If it was typed, it stays.
  func dropSetting(for option: some Declared) {
    if !hasTyped(option) {
      invocation.drop(option.declaration)
    }
  }

  /// A line of the result, left out under `--json` and `--quiet`.
  func print(_ line: Text = "") {
    if showsText { output.print(line) }
  }

  func print(_ table: Table) {
    if showsText { table.forEachLine(fitting: output.terminal.width, output.print) }
  }

  /// The result under `--json`, and otherwise nothing.
  func printJSON(_ document: @autoclosure () throws -> JSONObject) rethrows {
    try printJSON(value: document())
  }

  func printJSON(value document: @autoclosure () throws -> some JSONWritable) rethrows {
    guard wantsJSON else { return }
    var bytes: [UInt8] = []
    try document().appendJSON(to: &bytes)
    output.append(bytes.escapingLayoutControls + [UInt8(ascii: "\n")])
  }

  func printHelp() {
    let available = output.terminal.width ?? Self.widestHelp
    let help = invocation.path.help(width: min(available, Self.widestHelp), isWhole: invocation.wantsAllHelp)
    output.append(help.utf8)
  }

  /// Writes a document, such as the manual, as it is. Under `--json` it is the one member of an object.
  func printDocument(_ text: String, jsonKey: String) {
    if wantsJSON {
      printJSON([jsonKey: text])
    } else {
      output.append(text.utf8)
    }
  }

  /// A remark on standard error, left out under `--quiet`.
  func note(_ line: Text) {
    if !isQuiet { printMessage(line) }
  }

  /// A dim tip, shown only on a terminal.
  func hint(_ line: String) {
    guard let width = output.terminal.width else { return }
    for part in line.wrapped(to: width) {
      print(Text(part, .dim))
    }
  }

  /// A problem on standard error, always shown.
  func warn(_ line: Text) { printMessage("\("warning:", .yellow) \(line)") }

  /// The error that ends a command, on standard error.
  func printError(_ error: any Error) {
    output.flush()
    messages.printError(error)
  }

  /// A bar that shows only on a terminal, and only once the work has taken a moment.
  func progress(_ label: String, counting unit: ProgressBar.Unit) -> ProgressBar {
    output.flush()
    return ProgressBar(label, unit: unit, on: isQuiet ? nil : messages)
  }

  /// Writes to standard error, after any results that are still waiting.
  func printMessage(_ text: Text, terminator: String = "\n") {
    output.flush()
    messages.print(text, terminator: terminator)
  }
}
