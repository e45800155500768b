import Arguments
import JSON
import Pipeline
import Platform

/// What a command runs in: its arguments, and the ways to show results and problems.
final class Context {
  let invocation: Invocation
  /// Standard output. Use `print`, except for raw data such as an export.
  let output: Output = Output()
  let messages: Messages = Messages()
  /// Set when some of the work failed; the exit status then says so.
  var isPartial: Bool = false
  var openLibrary: Library?
  private(set) lazy var showsText: Bool = !wantsJSON && !isQuiet

  init(_ invocation: Invocation) { self.invocation = invocation }

  subscript<Value>(parameter: Parameter<Value>) -> Value { invocation[parameter] }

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

  func printHelp() { output.append(invocation.path.help(width: min(output.terminal.width ?? 100, 100)).utf8) }

  /// A remark on standard error, left out under `--quiet`.
  func note(_ line: Text) {
    if !isQuiet { tell(line) }
  }

  /// A dim tip, shown only on a terminal.
  func hint(_ line: String) {
    for part in output.terminal.width.map(line.wrapped) ?? [] { print(Text(part, .dim)) }
  }

  /// A problem on standard error, always shown.
  func warn(_ line: Text) { tell("\("warning:", .yellow) \(line)") }

  /// A bar that shows only on a terminal, and only once the work has taken a moment.
  func progress(_ label: String, counting unit: ProgressBar.Unit) -> ProgressBar {
    output.flush()
    return ProgressBar(label, unit: unit, on: isQuiet ? nil : messages)
  }

  /// Writes to standard error, after any results that are still waiting.
  func tell(_ text: Text, terminator: String = "\n") {
    output.flush()
    messages.print(text, terminator: terminator)
  }
}
