<?xml version="1.0" encoding="UTF-8"?>
<GoodreadsResponse>
  <reviews start="1" end="18" total="18">
    <review>
      <book>
        <id type="integer">9000000003</id>
        <isbn13>9780141439686</isbn13>
        <title>Persuasion</title>
        <num_pages>249</num_pages>
        <description>Eight years after she was talked out of marrying him, Anne Elliot meets Captain Wentworth again.</description>
        <authors><author><name>Jane Austen</name><role/></author></authors>
        <work><original_publication_year>1817</original_publication_year></work>
      </book>
      <rating>5</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="romance" exclusive="false"/>
        <shelf name="book-club" exclusive="false"/>
      </shelves>
      <started_at>Wed Aug 24 20:15:00 +0000 2022</started_at>
      <read_at>Wed Sep 07 20:15:00 +0000 2022</read_at>
      <date_added>Tue Jan 25 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000102</id>
        <isbn13></isbn13>
        <title>Jane Eyre</title>
        <description>A governess falls in love with her employer, whose house keeps a secret upstairs.</description>
        <authors><author><name>Charlotte Bronte</name><role/></author></authors>
        <work><original_publication_year>1847</original_publication_year></work>
      </book>
      <rating>5</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="gothic" exclusive="false"/>
        <shelf name="romance" exclusive="false"/>
        <shelf name="book-club" exclusive="false"/>
        <shelf name="favorites" exclusive="false"/>
      </shelves>
      <started_at>Mon May 22 20:15:00 +0000 2023</started_at>
      <read_at>Fri Jun 02 20:15:00 +0000 2023</read_at>
      <date_added>Sat Aug 20 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000007</id>
        <isbn13>9780140434248</isbn13>
        <title>North and South</title>
        <description>A parson's daughter moves to a mill town and quarrels with one of its masters.</description>
        <authors><author><name>Elizabeth Gaskell</name><role/></author></authors>
        <work><original_publication_year>1855</original_publication_year></work>
      </book>
      <rating>0</rating>
      <shelves>
        <shelf name="to-read" exclusive="true"/>
        <shelf name="romance" exclusive="false"/>
        <shelf name="book-club" exclusive="false"/>
      </shelves>
      <started_at></started_at>
      <read_at></read_at>
      <date_added>Fri Sep 30 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000010</id>
        <isbn13></isbn13>
        <title>Far from the Madding Crowd</title>
        <num_pages>433</num_pages>
        <description>Bathsheba Everdene inherits a farm, and three very different suitors.</description>
        <authors><author><name>Thomas Hardy</name><role/></author></authors>
        <work><original_publication_year>1874</original_publication_year></work>
      </book>
      <rating>4</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="romance" exclusive="false"/>
      </shelves>
      <started_at>Tue Sep 19 20:15:00 +0000 2023</started_at>
      <read_at>Wed Oct 04 20:15:00 +0000 2023</read_at>
      <date_added>Fri Oct 28 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000013</id>
        <isbn13>9780141439563</isbn13>
        <title>Great Expectations</title>
        <num_pages>505</num_pages>
        <description>An orphan is made a gentleman by a benefactor he has guessed wrong.</description>
        <authors><author><name>Charles Dickens</name><role/></author></authors>
        <work><original_publication_year>1861</original_publication_year></work>
      </book>
      <rating>4</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="book-club" exclusive="false"/>
      </shelves>
      <started_at>Tue Oct 17 20:15:00 +0000 2023</started_at>
      <read_at>Wed Nov 01 20:15:00 +0000 2023</read_at>
      <date_added>Wed Jun 07 20:15:00 +0000 2023</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000101</id>
        <isbn13></isbn13>
        <title>Frankenstein; or, The Modern Prometheus</title>
        <description>A student makes a living creature and runs away from it.</description>
        <authors><author><name>Mary Wollstonecraft Shelley</name><role/></author></authors>
        <work><original_publication_year>1818</original_publication_year></work>
      </book>
      <rating>5</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="gothic" exclusive="false"/>
        <shelf name="science-fiction" exclusive="false"/>
        <shelf name="book-club" exclusive="false"/>
        <shelf name="favorites" exclusive="false"/>
      </shelves>
      <started_at>Wed May 17 20:15:00 +0000 2023</started_at>
      <read_at>Sun Jun 04 20:15:00 +0000 2023</read_at>
      <date_added>Thu Sep 15 20:15:00 +0000 2022</date_added>
      <body>The creature's chapters are the best thing in it, and &lt;i&gt;nobody&lt;/i&gt; warned me.</body>
    </review>
    <review>
      <book>
        <id type="integer">9000000017</id>
        <isbn13>9780141439730</isbn13>
        <title>The Strange Case of Dr Jekyll and Mr Hyde</title>
        <description>A lawyer wonders why his respectable friend protects a brute.</description>
        <authors><author><name>Robert Louis Stevenson</name><role/></author></authors>
        <work><original_publication_year>1886</original_publication_year></work>
      </book>
      <rating>0</rating>
      <shelves>
        <shelf name="to-read" exclusive="true"/>
        <shelf name="gothic" exclusive="false"/>
        <shelf name="mystery" exclusive="false"/>
        <shelf name="science-fiction" exclusive="false"/>
      </shelves>
      <started_at></started_at>
      <read_at></read_at>
      <date_added>Sun Nov 20 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000019</id>
        <isbn13></isbn13>
        <title>The Turn of the Screw</title>
        <num_pages>121</num_pages>
        <description>A governess believes that two dead servants want the children in her care.</description>
        <authors><author><name>Henry James</name><role/></author></authors>
        <work><original_publication_year>1898</original_publication_year></work>
      </book>
      <rating>4</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="gothic" exclusive="false"/>
        <shelf name="mystery" exclusive="false"/>
      </shelves>
      <started_at>Wed Jan 17 20:15:00 +0000 2024</started_at>
      <read_at>Sat Feb 03 20:15:00 +0000 2024</read_at>
      <date_added>Tue Mar 14 20:15:00 +0000 2023</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000023</id>
        <isbn13>9780140434088</isbn13>
        <title>The Moonstone</title>
        <num_pages>528</num_pages>
        <description>A diamond vanishes after a birthday dinner, and each witness tells a part.</description>
        <authors><author><name>Wilkie Collins</name><role/></author></authors>
        <work><original_publication_year>1868</original_publication_year></work>
      </book>
      <rating>4</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="mystery" exclusive="false"/>
        <shelf name="book-club" exclusive="false"/>
      </shelves>
      <started_at>Mon Jul 01 20:15:00 +0000 2024</started_at>
      <read_at>Wed Jul 17 20:15:00 +0000 2024</read_at>
      <date_added>Mon Oct 30 20:15:00 +0000 2023</date_added>
      <body>Miss Clack, "the Christian Hero", and a very good sergeant.</body>
    </review>
    <review>
      <book>
        <id type="integer">9000000026</id>
        <isbn13>9780140437867</isbn13>
        <title>The Hound of the Baskervilles (Sherlock Holmes, #5)</title>
        <description>Holmes and Watson look into a family curse on Dartmoor.</description>
        <authors><author><name>Arthur Conan Doyle</name><role/></author></authors>
        <work><original_publication_year>1902</original_publication_year></work>
      </book>
      <rating>5</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="mystery" exclusive="false"/>
        <shelf name="gothic" exclusive="false"/>
        <shelf name="favorites" exclusive="false"/>
      </shelves>
      <started_at>Fri Jan 20 20:15:00 +0000 2023</started_at>
      <read_at>Sun Feb 05 20:15:00 +0000 2023</read_at>
      <date_added>Fri Oct 14 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000028</id>
        <isbn13></isbn13>
        <title>The Thirty-Nine Steps (Richard Hannay, #1)</title>
        <num_pages>126</num_pages>
        <description>A bored engineer flees across Scotland with a dead spy's notebook.</description>
        <authors><author><name>John Buchan</name><role/></author></authors>
        <work><original_publication_year>1915</original_publication_year></work>
      </book>
      <rating>3</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="mystery" exclusive="false"/>
        <shelf name="adventure" exclusive="false"/>
      </shelves>
      <started_at>Mon Feb 06 20:15:00 +0000 2023</started_at>
      <read_at>Sat Feb 11 20:15:00 +0000 2023</read_at>
      <date_added>Fri Dec 02 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000031</id>
        <isbn13></isbn13>
        <title>The Invisible Man</title>
        <description>A bandaged stranger takes a room at a village inn.</description>
        <authors><author><name>H. G. Wells</name><role/></author></authors>
        <work><original_publication_year>1897</original_publication_year></work>
      </book>
      <rating>0</rating>
      <shelves>
        <shelf name="to-read" exclusive="true"/>
        <shelf name="science-fiction" exclusive="false"/>
      </shelves>
      <started_at></started_at>
      <read_at></read_at>
      <date_added>Tue May 10 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000035</id>
        <isbn13></isbn13>
        <title>The Lost World (Professor Challenger, #1)</title>
        <description>An expedition finds dinosaurs on a South American plateau.</description>
        <authors><author><name>Arthur Conan Doyle</name><role/></author></authors>
        <work><original_publication_year>1912</original_publication_year></work>
      </book>
      <rating>0</rating>
      <shelves>
        <shelf name="to-read" exclusive="true"/>
        <shelf name="science-fiction" exclusive="false"/>
        <shelf name="adventure" exclusive="false"/>
      </shelves>
      <started_at></started_at>
      <read_at></read_at>
      <date_added>Mon Dec 05 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000039</id>
        <isbn13></isbn13>
        <title>The Three Musketeers</title>
        <description>A young Gascon picks three duels in one day and makes three friends.</description>
        <authors><author><name>Alexandre Dumas</name><role/></author></authors>
        <work><original_publication_year>1844</original_publication_year></work>
      </book>
      <rating>0</rating>
      <shelves>
        <shelf name="to-read" exclusive="true"/>
        <shelf name="adventure" exclusive="false"/>
      </shelves>
      <started_at></started_at>
      <read_at></read_at>
      <date_added>Fri Mar 25 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000041</id>
        <isbn13></isbn13>
        <title>Around the World in Eighty Days</title>
        <num_pages>252</num_pages>
        <description>A punctual gentleman bets half his fortune on the timetables.</description>
        <authors><author><name>Jules Verne</name><role/></author></authors>
        <work><original_publication_year>1872</original_publication_year></work>
      </book>
      <rating>4</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="adventure" exclusive="false"/>
      </shelves>
      <started_at>Sun Dec 10 20:15:00 +0000 2023</started_at>
      <read_at>Fri Dec 22 20:15:00 +0000 2023</read_at>
      <date_added>Mon Jan 30 20:15:00 +0000 2023</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000043</id>
        <isbn13>9780141439761</isbn13>
        <title>Alice's Adventures in Wonderland</title>
        <description>A girl follows a rabbit underground, where nothing keeps its size.</description>
        <authors><author><name>Lewis Carroll</name><role/></author></authors>
        <work><original_publication_year>1865</original_publication_year></work>
      </book>
      <rating>5</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="childrens" exclusive="false"/>
        <shelf name="favorites" exclusive="false"/>
      </shelves>
      <started_at>Wed Jul 19 20:15:00 +0000 2023</started_at>
      <read_at>Sun Jul 30 20:15:00 +0000 2023</read_at>
      <date_added>Sat Apr 15 20:15:00 +0000 2023</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000047</id>
        <isbn13></isbn13>
        <title>Anne of Green Gables (Anne of Green Gables, #1)</title>
        <num_pages>320</num_pages>
        <description>A brother and sister send for a boy to help on the farm, and get Anne.</description>
        <authors><author><name>L. M. Montgomery</name><role/></author></authors>
        <work><original_publication_year>1908</original_publication_year></work>
      </book>
      <rating>3</rating>
      <shelves>
        <shelf name="read" exclusive="true"/>
        <shelf name="childrens" exclusive="false"/>
      </shelves>
      <started_at>Thu Apr 27 20:15:00 +0000 2023</started_at>
      <read_at>Wed May 03 20:15:00 +0000 2023</read_at>
      <date_added>Tue Jun 07 20:15:00 +0000 2022</date_added>
      <body></body>
    </review>
    <review>
      <book>
        <id type="integer">9000000053</id>
        <isbn13></isbn13>
        <title>On Liberty</title>
        <description>An argument that power may be used on a person only to prevent harm to others.</description>
        <authors><author><name>John Stuart Mill</name><role/></author></authors>
        <work><original_publication_year>1859</original_publication_year></work>
      </book>
      <rating>0</rating>
      <shelves>
        <shelf name="to-read" exclusive="true"/>
        <shelf name="philosophy" exclusive="false"/>
      </shelves>
      <started_at></started_at>
      <read_at></read_at>
      <date_added>Tue May 09 20:15:00 +0000 2023</date_added>
      <body></body>
    </review>
  </reviews>
</GoodreadsResponse>
