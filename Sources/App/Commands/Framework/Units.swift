extension Int {
  /// "512 B", "3.4 MB".
  var asByteSize: String {
    switch self {
    case ..<1000: "\(self) B"
    case ..<1_000_000: "\(withOneDecimal(dividedBy: 1000)) kB"
    case ..<1_000_000_000: "\(withOneDecimal(dividedBy: 1_000_000)) MB"
    default: "\(withOneDecimal(dividedBy: 1_000_000_000)) GB"
    }
  }

  /// Seconds as "45s", "3m 20s" or "2h 5m".
  var asDuration: String {
    switch self {
    case ..<60: "\(self)s"
    case ..<3600: "\(self / 60)m \(self % 60)s"
    default: "\(self / 3600)h \(self / 60 % 60)m"
    }
  }

  /// The quotient, rounded down to tenths.
  private func withOneDecimal(dividedBy unit: Int) -> String {
    let tenths = self / (unit / 10)
    return "\(tenths / 10).\(tenths % 10)"
  }
}

extension Double {
  var roundedToTenths: Double { (self * 10).rounded() / 10 }
}
