// swift-tools-version: 6.0
import PackageDescription

func library(_ name: String, pkgConfig: String?, apt: String) -> Target {
  .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func module(_ name: String, _ imports: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: imports)
}

func tests(_ name: String, _ imports: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: imports + ["TestSupport"])
}

let package = Package(
  name: "shelfie",
  products: [.executable(name: "shelfie", targets: ["shelfie"])],
  targets: [
    .executableTarget(name: "shelfie", dependencies: ["Commands"]),
    module(
      "Commands",
      [
        "Pipeline", "Collage", "Exporters", "Importers", "Reconcile", "Matching", "Arguments", "Books", "Imaging",
        "JSON", "Platform",
      ]),
    module(
      "Pipeline",
      [
        "Catalog", "Collage", "Exporters", "Importers", "Providers", "Reconcile", "Matching", "Books", "HTTP",
        "Imaging", "Platform",
      ]),

    module("Importers", ["Books", "CSV", "JSON", "Platform", "SQLite", "CUchardet", "CUTF8Proc", "CXML"]),
    .target(
      name: "Reconcile", dependencies: ["Books", "Matching", "Platform", "CGenreModel"],
      resources: [.embedInCode("Genres/genres.rules")]),
    .target(
      name: "Exporters", dependencies: ["Books", "CSV", "JSON", "Platform"],
      resources: ["site.css", "site.js", "icon.svg"].map { .embedInCode("Gallery/Assets/\($0)") }),
    module("Catalog", ["Books", "SQLite", "Platform", "CZlib"]),
    module("Providers", ["Books", "HTTP", "JSON", "Matching", "Platform"]),
    module("Collage", ["Books", "Imaging", "Platform"]),

    module("Matching", ["Books"]),
    module("Books", ["CUTF8Proc"]),
    module("Arguments", ["Platform"]),
    module("CSV"),
    module("HTTP", ["CCurl", "Platform"]),
    // Unoptimized pixel loops are a hundred times slower, which would stall every test that paints.
    .target(
      name: "Imaging", dependencies: ["CCodecs", "CDeflate", "CPango", "CResampling", "CZlib", "Platform"],
      swiftSettings: [.unsafeFlags(["-O"], .when(configuration: .debug))]),
    module("JSON", ["CYAJL", "Platform"]),
    module("Platform", ["CMinizip", "CNettle", "CUTF8Proc", "CZlib"]),
    module("SQLite", ["CSQLite"]),

    .target(
      name: "CCodecs",
      linkerSettings: ["jpeg", "png", "webp", "webpdemux", "gif", "lcms2"].map { .linkedLibrary($0) }),
    .target(name: "CResampling", cSettings: [.unsafeFlags(["-O2"])]),
    .target(name: "CGenreModel", exclude: ["genres.model", "LICENSE"], cSettings: [.headerSearchPath(".")]),
    module("CCurl"),
    library("CDeflate", pkgConfig: nil, apt: "libdeflate-dev"),
    library("CMinizip", pkgConfig: nil, apt: "libminizip-dev"),
    library("CNettle", pkgConfig: "nettle", apt: "nettle-dev"),
    library("CPango", pkgConfig: "pangocairo", apt: "libpango1.0-dev"),
    library("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
    library("CUchardet", pkgConfig: "uchardet", apt: "libuchardet-dev"),
    library("CUTF8Proc", pkgConfig: "libutf8proc", apt: "libutf8proc-dev"),
    library("CXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev"),
    library("CYAJL", pkgConfig: nil, apt: "libyajl-dev"),
    library("CZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),

    .target(name: "TestSupport", dependencies: ["Books", "Platform", "CZlib"], path: "Tests/TestSupport"),
    tests("ArgumentsTests", ["Arguments"]),
    tests("BooksTests", ["Books"]),
    tests("CollageTests", ["Collage"]),
    tests("CommandsTests", ["Commands"]),
    tests("CSVTests", ["CSV"]),
    tests("ExportersTests", ["Exporters"]),
    tests("HTTPTests", ["HTTP"]),
    tests("ImagingTests", ["Imaging"]),
    tests("ImportersTests", ["Importers"]),
    tests("JSONTests", ["JSON"]),
    tests("ProvidersTests", ["Providers"]),
    tests("MatchingTests", ["Matching"]),
    tests("PipelineTests", ["Pipeline"]),
    tests("PlatformTests", ["Platform"]),
    tests("ReconcileTests", ["Reconcile"]),
    tests("EndToEndTests", ["shelfie", "Exporters"]),
  ],
  swiftLanguageModes: [.v6]
)

// The fuzzer links only with libFuzzer, so only `make fuzz` asks for it.
if Context.environment["SHELFIE_FUZZ"] != nil {
  package.targets += [
    .executableTarget(name: "fuzz", dependencies: ["Importers", "TestSupport", "CFuzzer"], path: "Tests/Fuzz/Driver"),
    .systemLibrary(name: "CFuzzer", path: "Tests/Fuzz/CFuzzer"),
  ]
}

let inC = ["CCodecs", "CCurl", "CGenreModel", "CResampling"]

// Run-time exclusivity checks cost a tenth of a large import. Debug builds, and so all tests, keep them.
for target in package.targets
where target.type == .regular && !inC.contains(target.name) {
  let unchecked = SwiftSetting.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))
  target.swiftSettings = (target.swiftSettings ?? []) + [unchecked]
}
