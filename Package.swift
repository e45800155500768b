// swift-tools-version: 6.0
import PackageDescription

func module(_ name: String, imports: [Target.Dependency] = [], embedding files: [String] = []) -> Target {
  let resources: [Resource] = files.map { .embedInCode($0) }
  return .target(name: name, dependencies: imports, resources: resources.isEmpty ? nil : resources)
}

func systemLibrary(_ name: String, pkgConfig: String?, apt: String) -> Target {
  .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([apt])])
}

func tests(_ name: String, imports: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: imports + ["TestSupport"])
}

/// Places each target at `Sources/<folder>/<its name>`.
func group(_ folder: String, _ targets: [Target]) -> [Target] {
  for target in targets {
    target.path = "Sources/\(folder)/\(target.name)"
  }
  return targets
}

let app = group(
  "App",
  [
    .executableTarget(name: "shelfie", dependencies: ["Commands"]),
    module(
      "Commands",
      imports: [
        "Pipeline", "Collage", "Exporters", "Importers", "Reconcile", "Matching", "Arguments", "Books", "Imaging",
        "JSON", "YAML", "Platform",
      ]),
    module(
      "Pipeline",
      imports: [
        "Catalog", "Collage", "Exporters", "Importers", "Providers", "Reconcile", "Matching", "Books", "HTTP",
        "Imaging", "Platform",
      ]),
  ])

let features = group(
  "Features",
  [
    module(
      "Importers",
      imports: ["Books", "CSV", "JSON", "Platform", "SQLite", "YAML", "CEncoding", "CUTF8Proc", "CXML"]),
    module("Reconcile", imports: ["Books", "Matching", "Platform", "CGenreModel"], embedding: ["Genres/genres.rules"]),
    module("Catalog", imports: ["Books", "SQLite", "Platform", "CZlib"]),
    module("Providers", imports: ["Books", "HTTP", "JSON", "Matching", "Platform"]),
    module("Collage", imports: ["Books", "Imaging", "Platform"]),
    module(
      "Exporters", imports: ["Books", "CSV", "JSON", "Platform"],
      embedding: ["Gallery/Assets/site.css", "Gallery/Assets/site.js", "Gallery/Assets/icon.svg"]),
  ])

let model = group(
  "Model",
  [
    module("Matching", imports: ["Books"]),
    module("Books", imports: ["CUTF8Proc"]),
  ])

let support = group(
  "Support",
  [
    module("Arguments", imports: ["Platform"]),
    module("CSV"),
    module("HTTP", imports: ["CCurl", "Platform"]),
    // Unoptimized pixel loops are a hundred times slower, which would stall every test that paints.
    .target(
      name: "Imaging", dependencies: ["CCodecs", "CDeflate", "CPango", "CResampling", "CZlib", "Platform"],
      swiftSettings: [.unsafeFlags(["-O"], .when(configuration: .debug))]),
    module("JSON", imports: ["CYAJL", "Platform"]),
    module("Platform", imports: ["CMinizip", "CNettle", "CUTF8Proc", "CZlib"]),
    module("SQLite", imports: ["CSQLite"]),
    module("YAML", imports: ["CYAML", "JSON"]),
  ])

let codecs: Target = .target(
  name: "CCodecs", linkerSettings: ["jpeg", "png", "webp", "webpdemux", "gif", "lcms2"].map { .linkedLibrary($0) })

let cLibraries = group(
  "C",
  [
    .target(name: "CResampling", cSettings: [.unsafeFlags(["-O2"])]),
    .target(name: "CGenreModel", exclude: ["genres.model", "LICENSE"], cSettings: [.headerSearchPath(".")]),
    .target(name: "CCurl"),
    .target(name: "CEncoding", dependencies: ["CICU"]),
    systemLibrary("CDeflate", pkgConfig: nil, apt: "libdeflate-dev"),
    systemLibrary("CICU", pkgConfig: "icu-i18n", apt: "libicu-dev"),
    systemLibrary("CMinizip", pkgConfig: nil, apt: "libminizip-dev"),
    systemLibrary("CNettle", pkgConfig: "nettle", apt: "nettle-dev"),
    systemLibrary("CPango", pkgConfig: "pangocairo", apt: "libpango1.0-dev"),
    systemLibrary("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
    systemLibrary("CUTF8Proc", pkgConfig: "libutf8proc", apt: "libutf8proc-dev"),
    systemLibrary("CXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev"),
    systemLibrary("CYAJL", pkgConfig: nil, apt: "libyajl-dev"),
    systemLibrary("CYAML", pkgConfig: nil, apt: "libyaml-dev"),
    systemLibrary("CZlib", pkgConfig: "zlib", apt: "zlib1g-dev"),
  ])

let testTargets: [Target] = [
  .target(name: "TestSupport", dependencies: ["Books", "Platform", "CZlib"], path: "Tests/TestSupport"),
  tests("ArgumentsTests", imports: ["Arguments"]),
  tests("BooksTests", imports: ["Books"]),
  tests("CatalogTests", imports: ["Catalog"]),
  tests("CollageTests", imports: ["Collage"]),
  tests("CommandsTests", imports: ["Commands"]),
  tests("CSVTests", imports: ["CSV"]),
  tests("ExportersTests", imports: ["Exporters"]),
  tests("HTTPTests", imports: ["HTTP"]),
  tests("ImagingTests", imports: ["Imaging"]),
  tests("ImportersTests", imports: ["Importers"]),
  tests("JSONTests", imports: ["JSON"]),
  tests("MatchingTests", imports: ["Matching"]),
  tests("PipelineTests", imports: ["Pipeline"]),
  tests("PlatformTests", imports: ["Platform"]),
  tests("ProvidersTests", imports: ["Providers"]),
  tests("ReconcileTests", imports: ["Reconcile"]),
  tests("SQLiteTests", imports: ["SQLite"]),
  tests("YAMLTests", imports: ["YAML"]),
  tests("EndToEndTests", imports: ["shelfie", "CSV", "Exporters", "Imaging"]),
]

let swiftModules = app + features + model + support

// Run-time exclusivity checks cost a tenth of a large import. Debug builds, and so all tests, keep them.
let withoutExclusivityChecks = SwiftSetting.unsafeFlags(
  ["-enforce-exclusivity=unchecked"], .when(configuration: .release))
for target in swiftModules {
  target.swiftSettings = (target.swiftSettings ?? []) + [withoutExclusivityChecks]
}

let package = Package(
  name: "shelfie",
  products: [.executable(name: "shelfie", targets: ["shelfie"])],
  targets: swiftModules + [codecs] + cLibraries + testTargets,
  swiftLanguageModes: [.v6]
)

// The fuzzer links only with libFuzzer, so only `make fuzz` asks for it.
if Context.environment["SHELFIE_FUZZ"] != nil {
  package.targets += [
    .executableTarget(name: "fuzz", dependencies: ["Importers", "TestSupport", "CFuzzer"], path: "Tests/Fuzz/Driver"),
    .systemLibrary(name: "CFuzzer", path: "Tests/Fuzz/CFuzzer"),
  ]
}
