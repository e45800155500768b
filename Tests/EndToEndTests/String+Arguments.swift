extension String {
  /// The words of a command line that has no quoting.
  var asArguments: [String] { split(separator: " ").map(String.init) }
}
