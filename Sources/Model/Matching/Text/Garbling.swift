import Books

extension String {
  /// "Misérables" for "MisÃ©rables", which is its UTF-8 read as Windows-1252, once or twice, and "&" for "&amp;".
  var withoutGarbling: String {
    if has("&"), includes("&amp;") { return replacing("&amp;", with: "&") }
    guard !isASCII, includes("Ã") || includes("â€") || includes("Å") else { return self }

    // In text that was misread twice, a byte that Windows-1252 lacks is often lost.
    let whole = replacing("Ã?Â", with: "Ã").replacing("ã?â", with: "Ã")
    return whole.rereadAsUTF8?.withoutGarbling ?? self
  }
}
