/// A failure that a command detects itself, rather than one that a stage throws.
enum CommandError: Error, CustomStringConvertible {
  /// Arguments that parse but make no sense together. The exit status is 2.
  case usage(String)
  /// The exit status is 1, as for any other error.
  case failed(String)

  var description: String {
    switch self {
    case .usage(let message), .failed(let message): message
    }
  }
}
