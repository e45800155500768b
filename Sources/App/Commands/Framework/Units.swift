extension Int {
  /// "512 B", "3.4 MB".
  var asByteSize: String {
    guard self >= 1000 else { return "\(self) B" }
    let (unit, size) = self < 1_000_000 ? ("kB", 100) : self < 1_000_000_000 ? ("MB", 100_000) : ("GB", 100_000_000)
    return "\(self / size / 10).\(self / size % 10) \(unit)"
  }

  /// Seconds as "45s", "3m 20s" or "2h 5m".
  var asDuration: String {
    self < 60 ? "\(self)s" : self < 3600 ? "\(self / 60)m \(self % 60)s" : "\(self / 3600)h \(self / 60 % 60)m"
  }
}
