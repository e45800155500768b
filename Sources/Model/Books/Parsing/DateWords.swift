/// The words that may occur in a date, folded.
enum DateWords {
  /// Words that add nothing to a date, such as weekdays and time zones. The empty word is what a sign folds to.
  static let fillers: Set<String> = Set(
    """
    ,t,z,st,nd,rd,th,er,of,de,at,in,on,am,pm,utc,gmt,est,edt,cst,cdt,mst,mdt,pst,pdt,bst,cet,cest,年,月,日,년,월,일,\
    mon,tue,tues,wed,thu,thur,thurs,fri,sat,sun,monday,tuesday,wednesday,thursday,friday,saturday,sunday
    """.pieces(between: ",", keepingEmpty: true))

  /// Words for a part of a year or of a month.
  static let vagueWords: Set<String> = Set(
    """
    spring,summer,autumn,fall,winter,early,mid,late,sometime,fruhling,fruhjahr,sommer,herbst,anfang,mitte,ende,\
    printemps,ete,automne,hiver,primavera,verano,otono,invierno,estate,autunno,inverno,verao,outono,lente,zomer,herfst
    """.pieces(between: ","))

  /// English, German, French, Spanish, Italian, Portuguese and Dutch.
  static let months: [String: Int] = wordTable([
    (1, "jan, january, januar, janner, janv, janvier, ene, enero, gen, gennaio, janeiro, januari"),
    (2, "feb, february, februar, fev, fevr, fevrier, febrero, febbraio, fevereiro, februari"),
    (3, "mar, march, marz, mrz, mars, marzo, marco, mrt, maart"),
    (4, "apr, april, avr, avril, abr, abril, aprile"),
    (5, "may, mai, mayo, mag, maggio, maio, mei"),
    (6, "jun, june, juni, juin, junio, giu, giugno, junho"),
    (7, "jul, july, juli, juil, juillet, julio, lug, luglio, julho"),
    (8, "aug, august, aout, ago, agosto, augustus"),
    (9, "sep, sept, september, septembre, septiembre, set, settembre, setembro"),
    (10, "oct, october, okt, oktober, octobre, octubre, ott, ottobre, out, outubro"),
    (11, "nov, november, novembre, noviembre, novembro"),
    (12, "dec, december, dez, dezember, decembre, dic, diciembre, dicembre, dezembro"),
  ])
}
