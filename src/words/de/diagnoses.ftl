diagnosis-no-output = Es wurde gar nichts ausgegeben. Prüfe, ob das Programm die Zeile mit der Ausgabe erreicht: Eine Methode muss aufgerufen werden, eine Bedingung muss zutreffen.
diagnosis-wrong-stream = Der richtige Text steht in der Fehlerausgabe (stderr). Schreibe ihn in die normale Ausgabe.
diagnosis-wrong-stream-in-java = Das ist System.out, nicht System.err.
diagnosis-printed-not-written = Der richtige Text ging auf den Bildschirm. Schreibe ihn in die Datei.
diagnosis-letter-case = Nur die Groß- und Kleinschreibung weicht ab. Übernimm den Text genau aus der Aufgabe.
diagnosis-spacing = Nur die Abstände weichen ab. Suche nach einem fehlenden oder überzähligen Leerzeichen oder einem Tabulator.
diagnosis-empty-lines = Nur Leerzeilen weichen ab. Suche nach einem Zeilenumbruch, der fehlt oder doppelt ausgegeben wird.
diagnosis-line-breaks = Der Text stimmt, aber die Zeilen enden an anderen Stellen. Prüfe, nach welchen Teilen du einen Zeilenumbruch ausgibst.
diagnosis-final-line-break = Nur der Zeilenumbruch ganz am Ende weicht ab, und in dieser Aufgabe zählt er.
diagnosis-colour-codes = Die Ausgabe enthält Steuerzeichen, die das Terminal färben oder leeren. Gib reinen Text aus.
diagnosis-umlauts = Nur Umlaute weichen ab. Schreibe sie wie in der Aufgabe, und speichere deine Datei als UTF-8.
diagnosis-punctuation = Nur Satzzeichen weichen ab. Vergleiche Punkte, Kommas, Doppelpunkte und Ähnliches mit der Aufgabe.
diagnosis-typo = Das sieht nach einem Tippfehler aus: Du schreibst "{ $actual }" statt "{ $expected }".
diagnosis-printed-twice = Der richtige Text wird mehrmals ausgegeben. Gib ihn nach der Schleife aus, oder verlasse die Schleife nach der Ausgabe.
diagnosis-echoed-input = Das Programm gibt seine Eingabe noch einmal aus. Gib nur aus, was die Aufgabe verlangt.
diagnosis-prompt = Die Antwort stimmt, aber auch "{ $text }" zählt als Ausgabe. Entferne Aufforderungen und Beschriftungen, die die Aufgabe nicht verlangt.
diagnosis-extra-line = Die erwarteten Zeilen sind alle da, aber auch "{ $text }". Gib das hier nicht aus; Zeilen zur Fehlersuche kannst du nach stderr schreiben.
diagnosis-extra-line-in-java = Das ist System.err.
diagnosis-extra-words = Die Antwort ist da, aber mit weiteren Wörtern. Gib nur aus, was die Aufgabe verlangt.
diagnosis-lines-swapped = Die richtigen Zeilen sind da, aber in anderer Reihenfolge.
diagnosis-object-printed = Text wie [I@1b6d3586 entsteht, wenn ein Array oder Objekt als Ganzes ausgegeben wird. Gib die Elemente einzeln aus, oder nimm Arrays.toString.
diagnosis-numbers-swapped = Die richtigen Zahlen sind da, aber in anderer Reihenfolge.
diagnosis-decimal-comma = Die Zahlen stimmen, aber Komma und Punkt sind verwechselt.
diagnosis-decimal-comma-in-java = Darüber entscheidet die Locale, die printf bekommt.
diagnosis-decimal-places = Der Wert stimmt, aber nicht die Zahl der Nachkommastellen. Ein Format wie %.2f legt sie fest.
diagnosis-integer-division = Die Nachkommastellen gehen verloren. Beim ganzzahligen Teilen fallen sie weg.
diagnosis-integer-division-in-java = Mache vorher aus einer der Zahlen eine Gleitkommazahl.
diagnosis-integer-division-in-c = { diagnosis-integer-division-in-java }
diagnosis-integer-division-in-cpp = { diagnosis-integer-division-in-java }
diagnosis-integer-division-in-python = Schreibe / statt //.
diagnosis-overflow = Das Ergebnis ist zu groß für ein int und ist übergelaufen. Rechne mit einem größeren Typ wie long.
diagnosis-off-by-one = Eine Zahl liegt um genau eins daneben. Prüfe, wo du zu zählen beginnst, ob das erste und das letzte Element mitzählen, und ob < oder <= richtig ist.

diagnosis-several-scanners = Das Programm erzeugt mehr als einen Scanner oder Reader für System.in. Beim Eintippen klappt das, aber hier nimmt der erste die ganze Eingabe, und für den nächsten bleibt nichts. Erzeuge einen und benutze ihn überall.
diagnosis-closed-scanner = Das Programm liest, nachdem ein Scanner geschlossen wurde. Das schließt System.in für alle; schließe ihn erst ganz am Ende.
diagnosis-read-past-end = Das Programm liest weiter, obwohl die Eingabe zu Ende ist. Prüfe vor jedem Lesen, ob noch etwas kommt.
diagnosis-read-past-end-in-java = Nimm dafür hasNextLine() oder hasNext().
diagnosis-read-past-end-in-python = Oder nimm `for line in sys.stdin`.
diagnosis-leftover-line-break = Nach nextInt() oder next() ist der Rest der Zeile noch ungelesen, deshalb liefert das nächste nextLine() einen leeren Text. Überspringe ihn mit einem weiteren nextLine().
diagnosis-not-a-number = Das Programm liest eine Zahl, wo in der Eingabe etwas anderes steht. Vergleiche die Eingabe damit, was du liest und in welcher Reihenfolge.
diagnosis-arguments-for-input = Das Programm erwartet Argumente von der Kommandozeile, bekommt aber keine. Seine Daten kommen über die Standardeingabe; lies sie mit einem Scanner.
diagnosis-input-for-arguments = Das Programm liest eine Eingabe, aber hier wird nichts eingetippt. Seine Daten kommen als Argumente der Kommandozeile.
diagnosis-input-for-arguments-in-java = Sie stehen in args.
diagnosis-input-for-arguments-in-python = Sie stehen in sys.argv, ab sys.argv[1].
diagnosis-index-out-of-range = Ein Index liegt außerhalb seines Arrays, seiner Liste oder seines Texts. Bei n Elementen geht er von 0 bis n - 1, und ohne Elemente gibt es keinen.
diagnosis-null-value = Das Programm benutzt eine Variable, in der nichts steht (null oder None). Prüfe, wo sie ihren Wert bekommt; readLine() etwa liefert am Ende der Eingabe null.
diagnosis-text-and-number = Diese Zeile mischt einen Text und eine Zahl. Was du einliest, ist ein Text, bis int() oder float() eine Zahl daraus macht, und str() macht aus einer Zahl einen Text.
diagnosis-format-mismatch = Ein Format passt nicht zu seinem Wert. %d nimmt eine ganze Zahl, %f ein double und %s alles.
diagnosis-undefined-name = { $name ->
    [main] Das Programm beginnt bei main
   *[other] { $name } wird verwendet
}, aber keine Datei definiert es. Prüfe die Schreibweise, und ob die Datei mit der Definition zur Abgabe gehört.
diagnosis-not-opened-for-writing = Das Programm muss die Datei { $path } anlegen, öffnet sie aber zum Lesen. Schreibe open("{ $path }", "w").
diagnosis-division-by-zero = Das Programm teilt durch null. Prüfe den Teiler, bevor du / oder % benutzt.
diagnosis-endless-recursion = Eine Methode ruft sich immer wieder selbst auf. Sie braucht einen Fall, in dem sie aufhört, und jeder Aufruf muss diesem Fall näher kommen.
diagnosis-error-exit = Jeder Exit-Code außer 0 bedeutet "etwas ist schiefgegangen". Lass das Programm normal enden, auch nachdem es eine Fehlermeldung ausgegeben hat.
diagnosis-printed-not-returned = Deine Funktion gibt ihr Ergebnis aus, soll es aber zurückgeben. Schreibe `return` statt der Ausgabe.
diagnosis-printed-not-returned-in-java = Schreibe in ihrem Kopf den Typ des Ergebnisses statt `void`.
diagnosis-top-level-talk = Deine Datei liest Eingaben oder Argumente oder beendet das Programm, sobald sie importiert wird; so lassen sich ihre Funktionen nicht aufrufen. Stelle diesen Teil unter `if __name__ == "__main__":`.

diagnosis-string-identity = Dein Code vergleicht einen String mit == oder !=. Das fragt, ob zwei dasselbe Objekt sind. Ihren Text vergleichst du mit equals().
diagnosis-main-signature = Deine main-Methode ist nicht so deklariert, wie Java sie braucht. Schreibe genau: public static void main(String[] args)
diagnosis-missing-semicolon = Ein Semikolon fehlt, in dieser Zeile oder am Ende der vorigen.
diagnosis-missing-brace = Die Datei endet zu früh: Zu einer { "{" } fehlt die passende { "}" }. Wenn du den Code einrückst, siehst du, wo.
diagnosis-missing-import = Java kennt { $class } noch nicht. Schreibe an den Anfang der Datei: import { $package }.{ $class };
diagnosis-unknown-name = Der Name { $name } ist hier unbekannt. Prüfe die Schreibweise, auch groß und klein, und ob er vor dieser Zeile und nicht in einem anderen Block deklariert ist.
diagnosis-unknown-class = { $name } ist hier unbekannt. Prüfe die Schreibweise. Wenn das eine Klasse in einer anderen Datei ist, muss diese Datei zur Abgabe gehören: Prüfe den ganzen Ordner, nicht nur eine Datei.
diagnosis-missing-parentheses = Bei einem String schreibst du length() mit Klammern. Nur ein Array hat length ohne Klammern.
diagnosis-typographic-quotes = Die Zeile enthält typografische Anführungszeichen oder einen langen Strich, wie oft bei kopiertem Text. Tippe sie neu als einfaches " oder -.
diagnosis-not-static = Eine statische Methode wie main kann nur benutzen, was auch static ist. Schreibe static vor diese Methode oder Variable, oder benutze sie über ein Objekt.
diagnosis-unassigned = Die Variable hat in dieser Zeile vielleicht noch keinen Wert. Gib ihr einen, wo du sie deklarierst.
diagnosis-indentation = Die Zeilen eines Blocks müssen gleich eingerückt sein. Mische nicht Tabulatoren und Leerzeichen.
diagnosis-missing-line = Nur Zeile { $line } fehlt: "{ $text }". Alle anderen Zeilen stimmen.
diagnosis-look-alike = Beide Texte sehen gleich aus, aber einer enthält das Sonderzeichen { $character }, wie oft bei Text aus einer Textverarbeitung. Steht es in der erwarteten Ausgabe, sag der Übungsleitung Bescheid.
diagnosis-sample-run = Deiner Ausgabe fehlt nur, was eingetippt wird. Die erwartete Ausgabe scheint ein Beispiellauf zu sein. Sag der Übungsleitung Bescheid: Dem Fall fehlt vielleicht `echo = true`.
diagnosis-no-console = System.console() ist hier null, weil die Eingabe nicht von einem Terminal kommt. Lies mit new Scanner(System.in).
diagnosis-other-path = Die Datei { $path } gibt es hier nicht. Dieser Fall legt diese Dateien in den Arbeitsordner: { $files }. Öffne sie genau unter diesen Namen.
diagnosis-long-loop = Die Schleife in dieser Zeile lief noch, als das Programm gestoppt wurde. Prüfe, ob jede Runde sie dem Ende näher bringt, auch wenn die Eingabe zu Ende ist. Wenn ja, ist sie zu langsam.
diagnosis-bad-pointer = Diese Zeile verwendet einen Zeiger, der null ist oder keine gültige Adresse hat. Prüfe, woher er seinen Wert bekommt; fopen und malloc können NULL liefern. Ein Text in Anführungszeichen lässt sich lesen, aber nicht ändern.
diagnosis-used-after-free = Diese Zeile verwendet Speicher, der schon freigegeben ist, oder gibt ihn noch einmal frei.
diagnosis-large-local-array = Die lokalen Variablen dieser Funktion sind zu groß für den Stack. Mach ein großes Array static oder global, oder lege es dynamisch an.
diagnosis-undefined-behaviour = Diese Zeile tut etwas, das die Sprache nicht festlegt, also kann alles passieren: { $what }.
diagnosis-windows-only = { $name } gibt es nur unter Windows, und das Programm wird auf einem anderen System bewertet. Nimm es heraus, oder verwende, was die Sprache selbst bietet.
here-version = { $here ->
    [none] einer älteren Version
   *[other] { $here }
}
diagnosis-newer-language = Diese Zeile braucht { $needs ->
    [none] eine neuere Version der Sprache
   *[other] { $needs }
}, und geprüft wurde mit { here-version }. Schreib sie auf die ältere Art, und stell deine IDE auf die Version des Kurses ein.
diagnosis-compact-main = Eine main-Methode außerhalb einer Klasse braucht Java 25, und geprüft wurde mit { here-version }. Setze sie als public static void main(String[] args) in eine Klasse, und gib mit System.out aus.
diagnosis-declaration-in-for = Im C dieser Aufgabe (C90) lässt sich in for keine Variable deklarieren. Deklariere sie am Anfang des Blocks, und schreib for (i = 0; …).
diagnosis-late-declaration = Im C dieser Aufgabe (C90) stehen Deklarationen am Anfang eines Blocks. Verschiebe diese vor die erste Anweisung.
diagnosis-line-comment = Das C dieser Aufgabe (C90) kennt keine Kommentare mit //. Schreib /* … */.
diagnosis-variable-length-array = Die Größe eines Arrays muss hier eine Konstante sein. Verwende ein #define, oder lege das Array dynamisch an.
diagnosis-missing-return = Diese Funktion verspricht ein Ergebnis, kann aber ohne eines enden. Auf deinem Rechner geht das vielleicht zufällig gut. Gib auf jedem Weg einen Wert zurück (in main 0), oder deklariere sie als void.
diagnosis-unused = { $name } wird nie verwendet, und in dieser Aufgabe gelten Warnungen als Fehler. Entferne es.
diagnosis-missing-include = { $name } ist noch nicht bekannt. Ergänze oben in der Datei: #include <{ $header }>
diagnosis-undeclared-function = Die Funktion { $name } ist in dieser Zeile nicht bekannt. Prüfe die Schreibweise, und definiere oder deklariere sie weiter oben.
diagnosis-missing-address = scanf braucht die Adresse einer Variablen, um einen Wert darin zu speichern. Setze & vor ihren Namen.
diagnosis-wrong-format = Das Format { $format } passt nicht zu einem Wert vom Typ { $given }. Zu int gehört %d, zu long %ld, zu char %c, zu Text %s, und zu double %f in printf und %lf in scanf.
diagnosis-ignored-result = { $name } meldet, ob es geklappt hat, und in dieser Aufgabe muss das geprüft werden. Verwende sein Ergebnis in einem if.
