/// Common given names, which show that "Conan Doyle, Arthur Ignatius" is one person and not two.
///
/// They add to the names in `NameWords`, whose lists cannot change.
package enum GivenNames {
  /// Whether every word of the text is an initial or a given name.
  package static func areAll(_ text: String) -> Bool {
    let words = text.folded.pieces(between: " ")
    return !words.isEmpty && words.allSatisfy(isInitialOrGivenName)
  }

  /// Whether `areAll` holds and the last word is hardly ever a surname, so that the text is not a whole name.
  ///
  /// It is true for "Mary Ann", and false for "Henry James".
  static func areAllWithoutSurname(_ text: String) -> Bool {
    guard areAll(text), let lastWord = text.folded.pieces(between: " ").last else { return false }
    return !alsoSurnames.contains(lastWord) && !NameWords.isAlsoSurname(lastWord)
  }

  private static func isInitialOrGivenName(_ word: String) -> Bool {
    rarelySurnames.contains(word) || alsoSurnames.contains(word) || NameWords.areGivenNames(word)
  }

  private static let alsoSurnames: Set<String> = wordSet(
    """
    abraham ali allan ambrose ashley aubrey austin barry blake brett brooke cameron carroll cassidy cecil clare clark
    clifford clive cole conrad curtis dale drew duncan dylan earl elliot elliott emerson everett felix fitzgerald floyd
    franklin gene gilbert glen glenn grace grant gray guy harper harvey herman hilary holly hope hunter irving jay jerome
    joy kay kent kirk kyle leigh leon leslie lindsay lloyd logan luke lynn mackenzie madison marion marshall mason may
    miles milton mitchell murray nathan nelson newton noel norman owen percy perry quinn randall reed rex robin rowan
    ruben shannon sidney spencer sydney tara taylor todd tracy travis troy tyler wade wallace warren wayne wesley
    """)

  private static let rarelySurnames: Set<String> = wordSet(
    """
    aaron abby abigail ada adele adolf adolfo adrian adriana adrienne agnes agnieszka agustin aimee akira alain
    alastair aldo aldous aleksandr aleksandra alessandro alexandra alexandre alexei alexis alfonso algernon alicia
    alison allison almudena alphonse alvaro alyssa amelia amelie amos anais anders andrei andres andrzej angelo angie
    anita anja annette annie annika antoine antonia april arkadi arkady arne arturo astrid audrey august auguste
    augustus aurora axel beatrice beatrix beatriz becky belinda benito benoit bernadette bernardo bernhard bertolt
    bertrand bettina beverly bianca billy birgit bjorn bonnie boris brad bram brenda brendan bridget brigitte bruno
    bryan caitlin caleb camilla camille carla carolina carolyn carrie cassandra cathy cecilia celeste celia celine
    cesar cesare chad charlie chiara chip chloe christa christian christie christina christoph christophe chuck cilla
    cindy clara clarice claudia claudio clement colleen colm connie constance cora cormac cornelia courtney cynthia dag
    daisy damian dana daniela danielle danny daphne dario darren dashiell dawn debbie debra delia delphine denis denise
    derek desmond dick didier dieter dirk dmitri dmitry dolores domenico dominic dominique don dora doris dorothea doug
    edgar edmond edmund edna edouard edwin eileen elaine eleanor elfriede elif elin elinor elisa elisabet elise eliza
    ella eloise elsa elvira emil emile emilie emilio emmanuel enid enrico enzo erica erika erin erwin esteban estelle
    esther ethan ethel etienne eugene eugenio eve evelyn evgeny fabio fanny fatima ferdinand fernanda fiona flannery
    flora florence frances francesca franco francoise frederic fredrik frida fritz gabriela gabriele gabrielle gail
    garth gaston gavin genevieve geoff geoffrey georgette georgia georgina geraldine gerard gerhard gertrude giacomo
    gianni gilles gillian gina giorgio gisela giulia gloria gonzalo gordon graeme greta guido guillaume gunnar gunter
    gunther gustav gwen gwendolyn hanna harriet haruki heather hector hedwig heidi heinz helena helene helga helmut
    henning henrietta henrik herve hilda honore horace horacio horst hubert humberto ida ignatius igor ilona ilya
    imogen ina inga inge ingeborg ingri ingrid irina iris irvin isabella isabelle italo ivana jackie jacqueline jake
    jakob jamie jan jana janet janice jared jasmine jasper jeanette jeanne jenna jenny jens jeroen jesse jill jo
    joachim joanna joanne jodi joel johan johanna johannes johnny jojo jonas joost josef josep josephine josh joshua
    josie judy jules juliana juliet juliette julius june jurgen justin justine kai kara karin karina karla katarina
    katharina katharine kathryn kathy katie katrin katrina kazuo kees kenny kerstin khaled kirsten klaus konrad
    konstantin kristen kristin kristina lara larry lars laszlo lauren laurence laurent laurie leah leila lena lenny
    leonardo leonor leopold lev liane lidia lillian lily lionel lois lola lorenzo loretta lori lorna lorraine lorrie
    lotte lou luc luca lucas luciano lucien lucinda lukas lydia maarten mabel madeleine madeline maeve magda magdalena
    maggie magnus maj malcolm manfred manuela marc marcela marcelo marcia marcos marcus margarita marge margery margot
    margret marguerite marian mariana marianne marilyn marilynne marina marisa marissa marjorie markus marlene martina
    marty massimo mateo mathias mathilde matilda mats matteo matthias maud maureen maurice maxim maxime maya meg megan
    mel melanie melinda melissa mercedes meredith mia michaela michal michele mikael mikhail milan mildred millicent
    miranda miriam mitch mohammed mohsin molly mona monica monika monique muhammad muriel nadia nadine nan natalia
    natalie natasha nathalie nathaniel neal ned nell nicci niccolo nicola nicole niels nigel nikki nikolai nikolay nils
    nina noah noam norbert octavia olaf oleg olivia olivier orhan oskar ottessa pam paola pascal pat patrice patrik
    patti patty paulina pauline pavel peg peggy penelope penny per petra phil philippa phillip phoebe phyllis pia
    pieter pietro pilar piotr polly primo priscilla quentin rainer randy raquel regina reginald reinhard remi renata
    rene renee rhonda riccardo rich rick ricky rita rob roberta rod rodrigo roland rolf romain ron rosalind rosamund
    rosario rosemary rosie roxane rudolf rudyard rupert sabine sabrina sal salman salvador salvatore samantha sandra
    sandro santiago saul sean sebastian selma serge sergei sergey sergio seth shaun sheila shel shirley sid sigmund
    sigrid silvia simone sofia sonia sonja sonya sophia soren stacey stacy stan stanislaw stefanie stefano stella
    stephane stephenie stieg sue susana susanna susannah susanne susie suzanne sven svetlana sybil sylvie tamara tamsyn
    tana tania tanya tatiana ted terence tess tessa theo theodor theodora theodore theresa therese thierry tiffany tina
    tobias toby tomas tomasz tommy toni tove trevor trish truman ulf ulrich ulrike umberto ursula uwe val valentina
    valeria valerie vanessa vasily vera veronica veronique vic vicki vikram viktor vincenzo violet vita vittorio vivian
    vivien volker walt wendy werner wes wilfred wilkie will willa willem willy wim winifred xavier yann yasmin yevgeny
    yoko yolanda yukio yuri yuval yves yvonne zachary zadie zoe zora
    """)
}
