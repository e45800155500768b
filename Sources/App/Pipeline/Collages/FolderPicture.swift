import Books
import Collage
import Imaging
import Platform

/// A collage that is laid out, with its place in a folder.
struct FolderPicture: Sendable {
  /// How many pixels the pictures in one batch may have. It bounds memory, however many cores paint at once.
  private static let batchPixels: Int = 32_000_000

  let collage: Collage
  let plan: OutputFolder.Plan
  let format: PictureFormat
  let grouping: Grouping

  /// Paints the pictures on all cores. After each batch, `progress` gets the pictures done and their total.
  static func write(
    _ pictures: [FolderPicture], into folder: OutputFolder, progress: (Int, Int) -> Void
  ) throws -> [CollageReport.Entry] {
    let largestPixelCount = pictures.map(\.pixelCount).max() ?? 1
    let batchSize = max(1, batchPixels / largestPixelCount)

    var entries: [CollageReport.Entry] = []
    var doneCount = 0
    for batch in pictures.batches(of: batchSize) {
      let results = batch.concurrentMap { picture in
        Result { try picture.write(into: folder) }
      }
      entries += try results.compactMap { try $0.get() }
      doneCount += batch.count
      progress(doneCount, pictures.count)
    }
    return entries
  }

  private var pixelCount: Int {
    let size = collage.artwork.size
    return size.width * size.height
  }

  /// Returns nil if a file of the reader's is in the way, which does not stop the other pictures.
  private func write(into folder: OutputFolder) throws -> CollageReport.Entry? {
    guard let written = try folder.write(collage.artwork, in: format, grouping: grouping.rawValue, as: plan) else {
      return nil
    }
    return CollageReport.Entry(
      path: folder.path(of: plan.name), collage: collage, picture: written.picture, isChanged: written.isChanged)
  }
}
