import JSON

/// Gives `JSONReader` the values of a file whose syntax is not JSON.
protocol DocumentParser {
  /// What messages call the syntax, such as "YAML". In lower case it is the name of the format.
  var syntax: String { get }

  /// Offers each value to `claim` as soon as it is complete, as `JSONParser` does.
  func parse(_ claim: @escaping JSONParser.Claim) throws

  /// The line on which an entry of the value that is on offer starts. Entries are asked for in the file's order.
  func line(of entry: JSONValue) -> Int?
}
