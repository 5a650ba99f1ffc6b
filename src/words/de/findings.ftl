finding-line-differs = Zeile { $line }: erwartet "{ $expected }", ausgegeben "{ $actual }"
finding-word-differs = Zeile { $line }: erwartet "{ $expected }", ausgegeben "{ $actual }"
finding-no-output = erwartet "{ $expected }", aber das Programm hat nichts ausgegeben
finding-output-ends-early = Zeile { $line }: erwartet "{ $expected }", aber die Ausgabe endet vorher
finding-extra-output = Zeile { $line }: nichts mehr erwartet, ausgegeben "{ $actual }"
finding-text-missing = die Ausgabe muss "{ $text }" enthalten
finding-text-forbidden = Zeile { $line }: die Ausgabe darf "{ $text }" nicht enthalten
finding-pattern-missing = nichts in der Ausgabe passt zum Muster { $pattern }
finding-line-missing = die Zeile "{ $expected }" fehlt oder kommt nicht oft genug; die Reihenfolge ist frei
finding-line-extra = Zeile { $line }: "{ $actual }" gehört nicht dorthin oder kommt zu oft
finding-stderr-missing = die Fehlerausgabe (stderr) muss "{ $text }" enthalten
finding-file-missing = das Programm muss die Datei { $file } schreiben, aber in seinem Arbeitsordner gibt es keine mit diesem Namen
finding-file-differs = { $inner_kind ->
    [no-output] die Datei { $file } ist leer
   *[other] in der Datei { $file }: { $difference }
}

output-matched = { $output_matched ->
    [true] die Ausgabe stimmt, aber danach ist das Programm
   *[false] das Programm ist
}
finding-crashed = { output-matched } abgestürzt: { $error }
finding-exit-code = { output-matched } mit Exit-Code { $actual } statt { $expected } zu Ende gegangen
finding-signalled = { output-matched } abgestürzt: { $signal ->
    [4] ungültiger Befehl
    [6] es hat abgebrochen
    [8] Rechenfehler, etwa eine Division durch null
    [11] ungültiger Speicherzugriff, etwa ein zu großer Index oder endlose Rekursion
   *[other] es wurde durch ein Signal beendet
} (Signal { $signal })
finding-cpu-time = das Programm hat nach { $seconds } s noch gerechnet; endet eine Schleife nie?
finding-wall-time = das Programm war nach { $seconds } s nicht fertig, hat aber nicht gerechnet; schläft oder wartet es?
finding-waits-for-input = das Programm wartet auf weitere Eingabe, sollte aber schon fertig sein
finding-memory = das Programm hat mehr als { $limit } Speicher gebraucht; ist ein Array zu groß, oder wächst eine Liste immer weiter?
finding-too-much-output = das Programm hat mehr als { $limit } ausgegeben; endet eine Schleife mit Ausgabe nie?
finding-scratch-full = das Programm hat mehr als { $limit } in Dateien geschrieben
finding-too-many-processes = das Programm hat mehr als { $limit } Threads oder Prozesse gestartet

finding-compile-error = das Programm lässt sich nicht übersetzen: { $error }
finding-compiler-limit = der Compiler wurde gestoppt: { $limit ->
    [memory] er hat zu viel Speicher gebraucht
    [output] er hat zu viele Meldungen ausgegeben
    [scratch] er hat zu viel auf die Platte geschrieben
    [tasks] er hat zu viele Prozesse gestartet
   *[cpu] er hat zu lange gebraucht
}
finding-no-source = es gibt keine eigene Quelldatei ({ $expected }); gefunden: { $found }
finding-source-not-text = { $file } ist keine Textdatei; gib den Quelltext als reinen Text ab
finding-no-main = das Programm hat kein `main`, in dem es starten kann
finding-no-main-in-java = (eine Klasse braucht `public static void main(String[] args)`)
finding-several-programs = es ist nicht klar, welches Programm gemeint ist: { $candidates }; gib nur eines davon ab, oder lass von Hand eines auswählen
finding-unsteady = bei derselben Eingabe besteht das Programm in manchen Läufen und in anderen nicht; hängt es von der Uhr, von Threads oder von einer nie gesetzten Variablen ab, oder ist es nah am Zeitlimit?

finding-skipped-after-timeouts = nach { $timeouts ->
    [1] einer Zeitüberschreitung
   *[other] { $timeouts } Zeitüberschreitungen in Folge
} nicht mehr ausgeführt
finding-internal = testat konnte nicht prüfen, das kostet keine Punkte: { $cause }

note-encoding = { $file } wurde als { $encoding } gelesen
note-name-restored = { $file } wurde als { $name } übersetzt, denn so heißt die Klasse darin
note-package = das Programm liegt im Paket { $package }
note-replaced = { $file } wurde durch die Fassung des Kurses ersetzt
note-stood-in = es gibt kein eigenes { $file }, also wurde das des Kurses benutzt
note-left-out = { $file } gehört nicht zum Programm und wurde ausgelassen
note-other-main = das Programm soll in { $expected } starten, startet aber in { $found }; benenne es um, denn die Aufgabe verlangt diesen Namen
note-files-picked = von den abgegebenen Dateien wurden diese bewertet: { $files } ({ $why ->
    [files] die Aufgabe erwartet Dateien mit diesen Namen
    [main] die Aufgabe nennt diesen Start
    [name] benannt wie die Aufgabe
    [part-of-name] der Name enthält den der Aufgabe
    [folder] der Ordner ist nach der Aufgabe benannt
    [number] nummeriert wie die Aufgabe
    [defines] sie definieren, was die Tests verwenden
    [chosen] von Hand ausgewählt
   *[only-task] das Programm und was es verwendet
})
finding-files-unread = mit { $files } wäre das Programm vielleicht besser, aber testat hat das weggelassen oder konnte es nicht lesen; ein Mensch muss nachsehen
finding-start-unclear = ohne { $file } ist das Programm besser, und es findet die Datei nur, wenn es in einem anderen Ordner startet; ein Mensch muss nachsehen
finding-order-unfixed = nur die Reihenfolge der Ausgabe ist falsch, und eine HashMap, ein HashSet oder ein Ordner hat auf jedem Rechner eine andere; sortiere, was du ausgibst
note-main-set-aside = { $file }:{ $line }: dein `main` lief nicht, weil das `main` des Kurses deinen Code aufruft
note-function-set-aside = { $file }:{ $line }: diese Funktion passt nicht zu ihrer Deklaration und gilt deshalb als fehlend ({ $error })
note-functions-missing = eine Funktion, die das Programm braucht, fehlt; nur die Fälle, die sie erreichen, schlagen fehl
note-program-guessed = dem Namen nach wurde { $chosen } für das Programm gehalten, und nicht { $others }
note-waiting-guessed = testat sieht hier nicht, wann ein Programm auf Eingabe wartet, und hat eine kurze Stille als Warten gewertet
note-adapted = { $file }:{ $line }: { $was } geht nicht auf jedem Rechner und wurde { $now ->
    [none] weggelassen
   *[other] als { $now } gelesen
}
