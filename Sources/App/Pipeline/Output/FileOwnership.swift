import Catalog
import Collage
import Platform

/// Decides whether a file in an output folder is shelfie's to replace or remove.
///
/// A `books.csv` that is as the manifest lists it is shelfie's. Once the reader has edited it or imported from it, it is
/// theirs. A file that no manifest lists is shelfie's only if it bears the mark of its format.
struct FileOwnership: Sendable {
  /// Hashes of all the paths that the catalog has imported from.
  let inputHashes: Set<String>
  /// The paths that the run in progress has imported from.
  let runInputs: [String]

  /// Refuses anything but an ordinary file: a link, a folder, a pipe or a device.
  static func refusal(forKindOf path: String) -> OverwriteRefusal? {
    if Files.isLink(path) { return .link(path: path) }
    if Files.exists(path), !Files.isRegular(path) { return .foreign(path: path) }
    return nil
  }

  /// Why an ordinary file must not be replaced or removed, or nil if it may be. The first rule that fits decides.
  func refusal(toReplace path: String, listedAs listed: ManifestEntry?, mark: FileMark) -> OverwriteRefusal? {
    guard Files.hasContent(path) else { return nil }

    let isInputOfRun = runInputs.contains { Files.areOneFile($0, path) }
    if isInputOfRun { return .input(path: path) }

    let isAsWritten = listed?.digest.fits(path) == true
    let isForOthers = listed?.maker.audience.isReader == false
    // An untouched export for others holds nothing that the catalog lacks, even if it was imported back.
    if isAsWritten, isForOthers { return nil }
    if hasBeenImported(path) { return .input(path: path) }
    if isAsWritten { return nil }

    // A picture that a power cut left unfinished is nobody's work.
    if PictureStamp.isCutShort(path) { return nil }
    if listed != nil { return .changed(path: path) }
    if mark.isOn(path) { return nil }
    return .foreign(path: path)
  }

  func hasBeenImported(_ path: String) -> Bool {
    !inputHashes.isEmpty && inputHashes.contains(Catalog.hash(ofPath: path))
  }
}
