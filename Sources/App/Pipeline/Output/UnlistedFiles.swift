import Books
import Collage
import Exporters
import Platform

/// Finds shelfie's files in a folder that has no manifest, and adopts them: it lists them as shelfie's.
///
/// Such a folder was written by version 1, or copied without its hidden files. An adopted file may later be removed, so
/// its mark is not enough: its name too has to be one that shelfie chooses. `tags.html` with shelfie's mark is adopted,
/// and the reader's copy of it, `tags.old.html`, is not.
struct UnlistedFiles {
  /// Version 1 listed the files of each `--by` export in a file such as `.shelfie-tag-csv.list`.
  private static let listPrefix: String = ".shelfie-"
  private static let listSuffix: String = ".list"
  /// The formats in which a run of version 1 wrote the reader's private notes.
  private static let formatsWithNotes: [ExportFormat] = [.json, .jsonl, .csv, .goodreads]
  /// How many digits of its hash a cover has in its name in the cover store.
  private static let storedCoverNameLength: Int = 32

  private let folder: OutputFolder

  init(in folder: OutputFolder) { self.folder = folder }

  // MARK: Pictures and version 1's lists

  /// Adopts the files that any job can recognize: pictures, which have their own name in their stamp, and the files in
  /// version 1's lists.
  func adoptPicturesAndLists() throws {
    for name in try names(in: "") {
      if PictureFormat(ofPath: name) != nil {
        try adopt(picture: name)
      }
      if let job = Self.job(ofList: name) {
        try adoptFiles(inList: name, of: job)
      }
    }
  }

  /// Removes version 1's lists. The manifest has taken their place, and they may name what is private.
  func removeLists() throws {
    for name in try Files.names(in: folder.path, startingWith: Self.listPrefix) where Self.job(ofList: name) != nil {
      try Files.remove(folder.path(of: name))
    }
  }

  private func adopt(picture name: String) throws {
    let path = folder.path(of: name)
    let grouping = Grouping.allCases.first { PictureStamp.isOn(path, grouping: $0.rawValue) }

    if let grouping {
      try adopt([name], job: CollageNames(grouping: grouping).job)
    } else if PictureStamp.isOn(path, grouping: YearCards.stampGrouping) {
      let maker = Maker(job: YearStage.job, catalog: nil, audience: .others())
      let recipe = CardRecipe(fileName: name)?.text ?? ""
      try folder.adopt(name, madeBy: maker, recipe: recipe)
    }
  }

  /// A list's job is a grouping and a format, as in "tag-csv".
  private func adoptFiles(inList list: String, of job: String) throws {
    guard let (groupingName, formatName) = job.cut(at: "-") else { return }
    guard Grouping(rawValue: groupingName) != nil, let format = ExportFormat(rawValue: formatName) else { return }

    var names: [String] = []
    try Files.forEachLine(of: folder.path(of: list)) { line in
      names.append(String(decoding: line, as: UTF8.self))
    }

    // A CSV of chosen columns has no mark, so for CSV the list alone has to do.
    let recognized = names.filter { format == .csv || hasMark(.export(format), $0) }
    try adopt(recognized.filter(ManifestLine.isInsideFolder), job: job)
  }

  /// Returns nil unless the name is that of a list.
  private static func job(ofList name: String) -> String? {
    guard name.hasPrefix(listPrefix), name.hasSuffix(listSuffix) else { return nil }
    return String(name.dropFirst(listPrefix.count).dropLast(listSuffix.count))
  }

  // MARK: A site

  /// Adopts a site's pages, and if there are any, its pictures, covers and assets. A site that is listed needs none of
  /// it.
  func adoptSite() throws {
    guard folder.earlierFiles(ofJob: GalleryWriter.job).isEmpty else { return }

    let pages = try sitePages()
    let pictures = try sitePictures()
    guard !pages.isEmpty else { return }

    let covers = try names(in: "covers/").filter(CoverCopy.isName)
    let searchIndex = try names(in: "assets/").filter { $0.hasPrefix(SearchIndex.pathStart) }
    let assets = Gallery.assets.map(\.path) + searchIndex
    try adopt(pages + pictures + covers + assets, job: GalleryWriter.job)
  }

  private func sitePages() throws -> [String] {
    let topStems = ["index"] + Grouping.allCases.map(\.plural)
    var candidates = try names(in: "").filter { name in
      let stem = String(name.prefix { character in character != "." })
      return name == Gallery.feedPath || topStems.contains(stem)
    }
    for grouping in Grouping.allCases {
      candidates += try names(in: grouping.plural + "/")
    }
    candidates += try names(in: "books/").filter { BookAddresses.isAddress(Path.stem(of: $0)) }

    return candidates.filter { Self.isPageName($0) && hasMark(.export(.html), $0) }
  }

  private func sitePictures() throws -> [String] {
    let candidates = try names(in: "collages/") + names(in: "years/")
    return candidates.filter { name in
      ["jpg", "webp"].contains(Path.fileExtension(of: name)) && PictureStamp.isOn(folder.path(of: name), grouping: nil)
    }
  }

  /// True for "tags.html" and "tags.page-2.html", but not for a copy such as "tags.old.html".
  private static func isPageName(_ name: String) -> Bool {
    let parts = Path.name(of: name).pieces(between: ".")
    guard name == Gallery.feedPath || parts.last == "html" else { return false }

    let isFirstPage = parts.count == 2
    let isLaterPage = parts.count == 3 && parts[1].hasPrefix("page-")
    return isFirstPage || isLaterPage
  }

  // MARK: Exports

  /// Adopts `books.json`, `books.csv` and a run's other exports of one file. A run always writes those two, so without
  /// them the folder's exports are not a run's.
  func adoptExportsOfRun() throws {
    guard !folder.hadManifest else { return }

    let found = ExportRequest.allOfOneFile.filter { hasMark($0.mark, $0.usualName) }
    let formats = Set(found.map(\.format))
    guard formats.isSuperset(of: [.json, .csv]) else { return }

    for request in found {
      let hasNotes = Self.formatsWithNotes.contains(request.format)
      try adopt([request.usualName], job: request.job, audience: .others(seesNotes: hasNotes))
    }
  }

  /// Adopts the files of a `--by` export. `names` are those that its groups would have.
  func adopt(groupFiles names: [String], of request: ExportRequest) throws {
    let marked = names.filter { hasMark(request.mark, $0) }
    try adopt(marked, job: request.job)
  }

  // MARK: Notes

  /// Adopts the notes and their covers. One that the reader has written in is listed as changed, and so is never removed.
  ///
  /// This is for a run that writes no notes. One that does has `NotesWriter`, which finds notes by their keys.
  func adoptNotesOfRun() throws {
    guard !folder.hadManifest else { return }

    for name in try names(in: "") {
      guard name.hasSuffix(".md"), hasMark(.export(.obsidian), name) else { continue }
      let bytes = try Files.read(folder.path(of: name), limit: NoteFinder.mostBytes)
      guard let note = NoteFile(bytes) else { continue }

      let maker = Maker(job: NotesWriter.job, catalog: nil, audience: .others(seesNotes: note.hasPrivateSection))
      if note.isEditedByReader {
        let digest = ManifestEntry.digestOfNoFile
        folder.list(name, as: ManifestEntry(maker: maker, digest: digest, books: nil, recipe: ""))
      } else {
        try folder.adopt(name, madeBy: maker)
      }
    }
    try adoptCoversOfNotes { _ in true }
  }

  /// Adopts the covers that version 1 copied from the cover store as they were, with the photo's metadata.
  ///
  /// Such a file is named after the hash of its bytes. `isOwn` is given the name that it would have in the store.
  func adoptCoversOfNotes(isOwn: (_ storedName: String) -> Bool) throws {
    for name in try names(in: "covers/") {
      guard folder.entry(named: name) == nil, CoverCopy.isName(name) else { continue }
      guard let hash = try? SHA256.hex(ofFile: folder.path(of: name)) else { continue }
      guard hash.hasPrefix(Path.stem(of: name)) else { continue }

      let storedName = "\(hash.prefix(Self.storedCoverNameLength)).\(Path.fileExtension(of: name))"
      guard isOwn(storedName) else { continue }
      // Metadata is as personal as notes are.
      try adopt([name], job: NotesWriter.job, audience: .others(seesNotes: true))
    }
  }

  // MARK: Shared steps

  private func adopt(_ names: [String], job: String, audience: Audience = .others()) throws {
    let maker = Maker(job: job, catalog: nil, audience: audience)
    for name in names {
      try folder.adopt(name, madeBy: maker)
    }
  }

  private func hasMark(_ mark: FileMark, _ name: String) -> Bool { mark.isOn(folder.path(of: name)) }

  /// The names in a subfolder, as paths from the folder. `subfolder` ends in a slash, or is empty for the folder
  /// itself.
  private func names(in subfolder: String) throws -> [String] {
    let path = folder.path(of: subfolder)
    guard Files.isFolder(path) else { return [] }
    return try Files.names(in: path).map { subfolder + $0 }
  }
}
