/// Common given names, which tell "Conan Doyle, Arthur Ignatius" from two people. They add to those of `NameWords`.
enum GivenNames {
  /// Whether every word is an initial or a given name.
  static func has(_ text: String) -> Bool {
    let words = text.folded.pieces(between: " ")
    return !words.isEmpty
      && words.allSatisfy { plain.contains($0) || alsoSurnames.contains($0) || NameWords.areGivenNames($0) }
  }

  /// The same, and the last word is hardly ever a surname, so the text is no whole name.
  static func areOnly(_ text: String) -> Bool {
    guard has(text), let last = text.folded.pieces(between: " ").last else { return false }
    return !alsoSurnames.contains(last) && !NameWords.isAlsoSurname(last)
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

  private static let plain: Set<String> = wordSet(
    """
    aaron abby abigail ada adele adolf adolfo adrian adriana adrienne agnes agnieszka agustin aimee akira alain alastair
    aldous aleksandr aleksandra alessandro alexandra alexandre alexei alexis alfonso algernon alicia alison allison
    almudena alphonse alvaro alyssa amelia amelie amos anais anders andres andrzej angelo angie anita anja annette annie
    antoine antonia april arkady arne arturo astrid audrey august auguste augustus aurora axel beatrice beatrix beatriz
    becky belinda benito benoit bernadette bernardo bernhard bertolt bertrand bettina beverly bianca billy birgit bjorn
    bonnie boris brad bram brenda brendan bridget brigitte bruno bryan caitlin caleb camilla camille carla carolina
    carolyn carrie cassandra cathy cecilia celeste celia celine cesar cesare chad charlie chiara chloe christa christian
    christie christina christoph christophe chuck cindy clara clarice claudia claudio clement colleen colm connie
    constance cora cormac cornelia courtney cynthia dag daisy damian dana daniela danielle danny daphne dario darren
    dashiell dawn debbie debra delia delphine denis denise derek desmond dick didier dieter dirk dmitri dmitry dolores
    domenico dominic dominique don dora doris dorothea doug edmond edmund edna edouard edwin eileen elaine eleanor elfriede
    elif elin elinor elisa elisabet elise eliza ella eloise elsa elvira emil emile emilie emilio emmanuel enid enrico
    erica erika erin erwin esteban estelle esther ethan ethel etienne eugene eugenio eve evelyn fabio fanny fatima
    fernanda ferdinand fiona flannery flora florence frances francesca francoise frederic fredrik frida fritz gabriela
    gabriele gabrielle gail garth gaston gavin genevieve geoff geoffrey georgette georgia georgina gerard geraldine gerhard
    gertrude giacomo gianni gilles gillian gina giorgio giulia gloria gonzalo graeme greta guido guillaume gunnar gunter
    gunther gustav gwen gwendolyn hanna harriet haruki hector heather hedwig heidi heinz helena helene helga helmut
    henning henrietta henrik hilda honore horace horacio horst hubert humberto ida ignatius igor ilona ilya imogen ina
    inga inge ingeborg ingrid irina iris irvin isabella isabelle italo ivana jackie jacqueline jake jakob jamie jana janice
    jared jasmine jasper jeanette jeanne jenna jenny jens jesse jo joachim joanna joanne jodi joel johan johanna johannes
    johnny jojo jonas josef josep josephine josh joshua josie juliana juliet juliette julius june jurgen justin
    justine kai kara karin karina karla katarina katharina katharine kathryn kathy katie katrin katrina kazuo kerstin
    khaled kirsten klaus konrad konstantin kristen kristin kristina lara lars laszlo lauren laurence laurent laurie leah
    leila lena leonardo leonor leopold lev liane lidia lillian lily lionel lola lorenzo loretta lori lorna lorraine lorrie
    lotte luc luca lucas luciano lucien lucinda lukas lydia mabel madeleine madeline maeve magda magdalena maggie magnus
    maj malcolm manuela marc marcela marcelo marcia marcos marcus margarita margery margot marguerite marian mariana
    marianne marilyn marilynne marina marisa marissa marjorie markus marlene martina mateo mathias mathilde
    matilda matteo matthias maud maureen maurice maxim maxime maya meg megan melanie melinda melissa mercedes meredith
    mia michaela michal michele mikael mikhail milan mildred millicent miranda miriam mitch mohammed mohsin molly mona
    monica monika monique muhammad muriel nadia nadine natalia natalie natasha nathalie nathaniel neal nell nicola nicole
    niccolo niels nigel nikki nikolai nikolay nils nina noah noam norbert octavia olaf olivia olivier orhan oskar
    ottessa pam paola pascal pat patrice patrik patti paulina pauline peggy penelope penny per petra phil philippa phillip
    phoebe phyllis pia pieter pietro pilar piotr polly primo priscilla quentin rainer randy raquel regina reginald
    reinhard renata rene renee rhonda riccardo rita rob roberta rodrigo roland rolf romain ron rosalind rosamund rosario
    rosemary rosie roxane rudolf rudyard rupert sabine sabrina salman salvador salvatore samantha sandro santiago saul
    sean sebastian selma serge sergei sergey seth shaun sheila shel shirley sigmund sigrid silvia simone sofia
    sonia sonja sonya sophia soren stacey stacy stan stanislaw stefano stefanie stella stephane stephenie stieg susana
    susanna susannah susanne suzanne sven svetlana sybil sylvie tamara tamsyn tana tania tanya tatiana ted terence tessa
    theo theodor theodora theodore theresa therese thierry tiffany tina tobias toby tomas tomasz tommy toni tove trevor
    truman ulf ulrich ulrike umberto uwe val valentina valeria valerie vanessa vera veronica veronique vicki vikram
    viktor vincenzo violet vita vittorio vivian vivien wendy wilfred wilkie will willa willem willy winifred xavier
    yann yasmin yoko yolanda yukio yuri yuval yves yvonne zachary zadie zoe zora
    """)
}
