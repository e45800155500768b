extension String {
  /// With an ellipsis for what may be secret in a web address, however mistyped: a password, and a query such as
  /// `?key=abc`.
  var withoutSecrets: String {
    guard utf8.contains(UInt8(ascii: "?")) || utf8.contains(UInt8(ascii: "@")) else { return self }
    return replacing(/\?[\w.-]{1,64}=[^\s'"]*/, with: "?…").replacing(/:\/\/[^\s\/@]{1,512}@/, with: "://…@")
  }
}
