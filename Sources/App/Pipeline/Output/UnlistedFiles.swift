import Books
import Collage
import Exporters
import Platform

/// Finds shelfie's files in a folder that has no manifest: one of version 1, or one that was copied without hidden files.
///
/// A file that is adopted may later be removed, so its mark is not enough. Its name has to be one that shelfie chooses.
struct UnlistedFiles {
  private let folder: OutputFolder

  init(in folder: OutputFolder) { self.folder = folder }

  /// What any job can tell: pictures have their own name in their mark, and version 1 kept a list of each `--by` export.
  func adoptPicturesAndLists() throws {
    for name in try names(in: "") {
      if PictureFormat(ofPath: name) != nil { try adopt(picture: name) }
      if let job = Self.job(ofList: name) { try adopt(list: name, of: job) }
    }
  }

  /// The manifest has taken their place, and they may name what is private.
  func removeLists() throws {
    for name in try Files.names(in: folder.path, startingWith: ".shelfie-") where Self.job(ofList: name) != nil {
      try Files.remove(folder.path(of: name))
    }
  }

  func adoptSite() throws {
    guard !folder.earlierFiles.contains(where: { $0.entry.maker.job == GalleryWriter.job }) else { return }
    let lists = ["index"] + Grouping.allCases.map(\.plural)
    var pages = try names(in: "").filter { $0 == Gallery.feedPath || lists.contains(String($0.prefix { $0 != "." })) }
    pages += try Grouping.allCases.flatMap { try names(in: $0.plural + "/") }
    pages += try names(in: "books/").filter { BookAddresses.isAddress(Path.stem(of: $0)) }
    pages = pages.filter { Self.isPageName($0) && FileMark.export(.html).isOn(folder.path(of: $0)) }
    let pictures = try (names(in: "collages/") + names(in: "years/")).filter {
      Path.fileExtension(of: $0) == "jpg" && PictureStamp.isOn(folder.path(of: $0), grouping: nil)
    }
    guard !pages.isEmpty else { return }
    let covers = try names(in: "covers/").filter(CoverCopy.isName)
    let assets = try Gallery.assets.map(\.path) + names(in: "assets/").filter { $0.hasPrefix(SearchIndex.pathStart) }
    try adopt(pages + pictures + covers + assets, job: GalleryWriter.job)
  }

  /// A run always writes the first two, so without them the folder's exports are not a run's.
  func adoptExportsOfRun() throws {
    let marked = ExportFormat.allCases.map(ExportRequest.init).filter { request in
      !request.writesFolder && request.mark.isOn(folder.path(of: request.usualName))
    }
    guard !folder.hadManifest, Set(marked.map(\.format)).isSuperset(of: [.json, .csv]) else { return }
    for request in marked {
      // Version 1 put the private notes into these.
      let hasNotes = [.json, .jsonl, .csv, .goodreads].contains(request.format)
      try adopt([request.usualName], job: request.job, audience: .others(seesNotes: hasNotes))
    }
  }

  /// For a run's folder of notes, when it writes none. `NotesWriter` knows notes by their keys.
  func adoptNotesOfRun() throws {
    guard !folder.hadManifest else { return }
    for name in try names(in: "") where name.hasSuffix(".md") && FileMark.export(.obsidian).isOn(folder.path(of: name))
    {
      guard let note = NoteFile(try Files.read(folder.path(of: name), limit: NoteFinder.mostBytes)), !note.isWrittenIn
      else { continue }
      try adopt([name], job: NotesWriter.job, audience: .others(seesNotes: note.hasPrivateSection))
    }
    try adoptCoversOfNotes { _ in true }
  }

  /// Version 1 copied a stored cover as it was, with the photo's metadata. `isOwn` is given its name in the store.
  func adoptCoversOfNotes(isOwn: (String) -> Bool) throws {
    for name in try names(in: "covers/") where folder.entry(named: name) == nil && CoverCopy.isName(name) {
      guard let hash = try? SHA256.hex(ofFile: folder.path(of: name)), hash.hasPrefix(Path.stem(of: name)),
        isOwn("\(hash.prefix(32)).\(Path.fileExtension(of: name))")
      else { continue }
      // Metadata is as personal as notes are.
      try adopt([name], job: NotesWriter.job, audience: .others(seesNotes: true))
    }
  }

  /// The files of a `--by` export that are named after groups.
  func adopt(groupFiles names: [String], of request: ExportRequest) throws {
    try adopt(names.filter { request.mark.isOn(folder.path(of: $0)) }, job: request.job)
  }

  private func adopt(picture name: String) throws {
    let path = folder.path(of: name)
    if let grouping = Grouping.allCases.first(where: { PictureStamp.isOn(path, grouping: $0.rawValue) }) {
      try adopt([name], job: CollageNames(grouping: grouping).job)
    } else if PictureStamp.isOn(path, grouping: YearCards.stampOwner) {
      let maker = Maker(job: YearStage.job, catalog: nil, audience: .others())
      try folder.adopt(name, madeBy: maker, recipe: CardRecipe(fileName: name)?.text ?? "")
    }
  }

  /// A list's job is a grouping and a format, as in "tag-csv".
  private func adopt(list: String, of job: String) throws {
    guard let (grouping, formatName) = job.cut(at: "-"), Grouping(rawValue: grouping) != nil,
      let format = ExportFormat(rawValue: formatName)
    else { return }
    var names: [String] = []
    try Files.forEachLine(of: folder.path(of: list)) { names.append(String(decoding: $0, as: UTF8.self)) }
    // A CSV of chosen columns has no mark.
    let marked = names.filter { format == .csv || FileMark.export(format).isOn(folder.path(of: $0)) }
    try adopt(marked.filter(ManifestLine.isInsideFolder), job: job)
  }

  private func adopt(_ names: [String], job: String, audience: Audience = .others()) throws {
    let maker = Maker(job: job, catalog: nil, audience: audience)
    for name in names { try folder.adopt(name, madeBy: maker) }
  }

  /// `part` is empty or ends in a slash.
  private func names(in part: String) throws -> [String] {
    Files.isFolder(folder.path(of: part)) ? try Files.names(in: folder.path(of: part)).map { part + $0 } : []
  }

  /// "tags.html" or "tags.page-2.html", but not a copy such as "tags.old.html".
  private static func isPageName(_ name: String) -> Bool {
    let parts = Path.name(of: name).pieces(between: ".")
    guard name == Gallery.feedPath || parts.last == "html" else { return false }
    return parts.count == 2 || (parts.count == 3 && parts[1].hasPrefix("page-"))
  }

  private static func job(ofList name: String) -> String? {
    guard name.hasPrefix(".shelfie-"), name.hasSuffix(".list") else { return nil }
    return String(name.dropFirst(".shelfie-".count).dropLast(".list".count))
  }
}
