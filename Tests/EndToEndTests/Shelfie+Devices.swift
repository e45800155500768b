import TestSupport

extension Shelfie {
  /// Makes the database of `Tests/Fixtures/PROGRAM.sql` at a path, and then runs `change` on it.
  func makeDatabase(of program: String, at path: String, change: String = "") throws {
    try folder.write("change.sql", change)
    try shell(
      """
      mkdir -p "$(dirname \(path))" && rm -f \(path)
      cat '\(Self.project)/Tests/Fixtures/\(program).sql' change.sql | sqlite3 -bail \(path)
      """)
  }

  /// Imports a Kindle's clippings of Salt Road: a text for each location.
  func importClippings(_ highlights: KeyValuePairs<String, String>) throws {
    let entries = highlights.map { location, text in
      """
      Salt Road (Mara Quill)
      - Your Highlight on Location \(location) | Added on Saturday, March 2, 2024 9:00:00 PM

      \(text)
      ==========

      """
    }
    try run("import", folder.write("My Clippings.txt", entries.joined()))
  }
}
