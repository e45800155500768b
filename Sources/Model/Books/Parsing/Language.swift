/// Reads the names and codes of languages.
package enum Language {
  /// The ISO 639-1 code for "eng", "en-US", "English" or "Deutsch". A language not listed here keeps its spelling,
  /// and the codes for "unknown" give nil.
  package static func code(for text: String) -> String? {
    let name = text.folded
    if let code = codes[name] { return code }
    if namesForUnknown.contains(name) { return nil }

    // The first word decides in "English (US)" and "en-US".
    guard let firstWord = name.pieces(between: " ").first else { return nil }
    if let code = codes[firstWord] { return code }
    if firstWord.utf8.count == 2 { return firstWord }
    return text.lowercased()
  }

  private static let namesForUnknown: Set<String> = wordSet("und xxx zxx unknown undetermined all")

  /// By folded name.
  private static let codes: [String: String] = wordTable([
    ("af", "afr, afrikaans"), ("ar", "ara, arabic, العربية"), ("be", "bel, belarusian"), ("bg", "bul, bulgarian"),
    ("bn", "ben, bengali"), ("bo", "tib, bod, tibetan"), ("bs", "bos, bosnian"), ("ca", "cat, catalan, catala"),
    ("cs", "cze, ces, czech, cestina"), ("cy", "wel, cym, welsh"), ("da", "dan, danish, dansk"),
    ("de", "ger, deu, german, deutsch, allemand, aleman, tedesco, duits, alemao"), ("el", "gre, ell, greek"),
    ("en", "eng, english, englisch, anglais, ingles, inglese, engels"), ("eo", "epo, esperanto"),
    ("es", "spa, spanish, espanol, castellano, spanisch, espagnol, spagnolo, spaans, espanhol"),
    ("et", "est, estonian"), ("eu", "baq, eus, basque"), ("fa", "per, fas, persian, farsi"),
    ("fi", "fin, finnish, suomi"), ("fr", "fre, fra, french, francais, franzosisch, frances, francese, frans"),
    ("ga", "gle, irish"), ("gd", "gla, gaelic"), ("gl", "glg, galician"), ("gu", "guj, gujarati"),
    ("grc", "ancient greek, greek ancient"), ("he", "heb, hebrew"), ("hi", "hin, hindi"), ("hr", "hrv, scr, croatian"),
    ("hu", "hun, hungarian, magyar"), ("hy", "arm, hye, armenian"), ("id", "ind, indonesian"),
    ("is", "ice, isl, icelandic"), ("it", "ita, italian, italiano, italienisch, italien"),
    ("ja", "jpn, japanese, 日本語"), ("ka", "geo, kat, georgian"), ("kn", "kan, kannada"), ("ko", "kor, korean, 한국어"),
    ("la", "lat, latin, latein"), ("lt", "lit, lithuanian"), ("lv", "lav, latvian"), ("mk", "mac, mkd, macedonian"),
    ("ml", "mal, malayalam"), ("mr", "mar, marathi"), ("ms", "may, msa, malay"), ("nb", "nob"), ("nn", "nno"),
    ("nl", "dut, nld, dutch, nederlands"), ("no", "nor, norwegian, norsk"), ("pa", "pan, punjabi"),
    ("pl", "pol, polish, polski"), ("pt", "por, portuguese, portugues"), ("ro", "rum, ron, romanian"),
    ("ru", "rus, russian, русскии"), ("sa", "san, sanskrit"), ("sk", "slo, slk, slovak"), ("sl", "slv, slovenian"),
    ("sq", "alb, sqi, albanian"), ("sr", "srp, scc, serbian"), ("sv", "swe, swedish, svenska"), ("sw", "swa, swahili"),
    ("ta", "tam, tamil"), ("te", "tel, telugu"), ("th", "tha, thai"), ("tl", "tgl, tagalog"),
    ("tr", "tur, turkish, turkce"), ("uk", "ukr, ukrainian"), ("ur", "urd, urdu"), ("vi", "vie, vietnamese"),
    ("yi", "yid, yiddish"), ("zh", "chi, zho, chinese, 中文"),
  ])
}
