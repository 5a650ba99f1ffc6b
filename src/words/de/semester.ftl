finding-task-missing = diese Aufgabe wurde nicht abgegeben; testat hat nach { $expected } gesucht
finding-task-unclear = testat hat nach { $expected } gesucht und diese Aufgabe dort nicht gefunden; falls sie in { $files } steht, benenne die Datei um oder verschiebe sie
finding-choice-missing = zur Bewertung wurde { $path } gewählt, aber die Abgabe hat keinen Quelltext dieses Namens
note-best-attempt = von { $count } Versuchen zählt der beste; dies ist Versuch { $number }
note-chosen = zur Bewertung wurde { $paths } gewählt
note-attempt-outdated = eine andere Abgabe ({ $version }) muss neu bewertet werden, weil sich die Aufgabe seither geändert hat
note-group-override = { $group } wurde von Hand{ $points ->
    [none] {""}
   *[other] {" "}mit { $points }
} bewertet. { $reason }
note-conflict = die Lehrenden müssen sich noch über { $part ->
    [none] die Gesamtpunktzahl
   *[other] { $part }
} einigen
call-no-task = es gibt keine Aufgabe `{ $name }`; die Aufgaben sind { $tasks }
call-which-task = { $exercise } ist ein Blatt; nenne eine seiner Aufgaben mit --task: { $tasks }
call-no-sheet = { $exercise } ist eine einzelne Aufgabe und kein Blatt

report-copies = Dasselbe Programm
report-copies-key = Diese sind gleich bis auf Kommentare, Layout und Namen. Das ändert keine Bewertung und sagt nicht, wie es dazu kam. Nur die Dateien des Kurses sind nicht dabei. Bis zu { $most } aus einer Gruppe stehen nebeneinander.
report-copies-many = Weit verbreitet ({ $count }):
report-copies-short = Sehr kurz:
report-compare = Nebeneinander

total-title = Gesamtpunkte
total-facts = Nur für Lehrende. Ein Fragezeichen ist eine noch offene Bewertung, ein Strich ein Blatt, in dem die Person nicht vorkommt. Ein nicht bestandenes Blatt ist hinterlegt, ein gestrichenes durchgestrichen. „Bisher“ enthält die Punkte, die sicher sind.
total-result = Ergebnis
total-so-far = Bisher
total-failed = Nicht bestanden
total-rule = Die Regel
total-rule-none = Es wurde keine Regel angegeben, daher ist über niemanden entschieden.
total-rule-share = Für die Zulassung sind mindestens { $percent } % der Punkte nötig.
total-rule-points = Für die Zulassung sind mindestens { $points } Punkte nötig.
total-rule-failed = Für die Zulassung { $most ->
    [0] muss jedes Blatt bestanden sein
    [1] darf höchstens 1 Blatt nicht bestanden sein
   *[other] dürfen höchstens { $most } Blätter nicht bestanden sein
}.
total-rule-dropped = { $count ->
    [1] Das schlechteste Blatt jeder Person wird
   *[other] Die { $count } schlechtesten Blätter jeder Person werden
} aus ihren Punkten und ihrem Maximum gestrichen. Als nicht bestanden zählt ein solches Blatt weiterhin.
total-rule-bonus = Die Punkte von { $sheets } sind ein Bonus und gehören nicht zum Maximum.
total-rule-sheets = Unter seiner Bestehensgrenze gilt ein Blatt als nicht bestanden. Sie liegt bei { $marks }.
total-pass-mark = { $points } Punkten für { $sheets }
total-why-enough = Hat { $final ->
    [true] {""}
   *[false] mindestens{" "}
}{ $points } Punkte und braucht { $needed }.
total-why-short = { $final ->
    [true] Hat nur
   *[false] Erreicht höchstens
} { $points } Punkte und braucht { $needed }.
total-why-so-far = Hat bisher { $points } Punkte.
total-why-failed = { $kept ->
    [none] Bisher nicht
   *[other] Nicht
} bestanden: { $count ->
    [0] keines
   *[other] { $count } ({ $sheets })
}; erlaubt: { $kept ->
    [false] nur{" "}
   *[other] {""}
}{ $most }.
total-why-open = Noch offen: { $sheets }.
total-why-unjoined = Noch offen: { $sheets }; dort ist vielleicht eine andere Zeile diese Person.
total-yes = Zugelassen
total-no = Nicht zugelassen
total-open = Offen

finding-suspect = das muss sich ein Mensch ansehen, denn { $why ->
    [reference-fails] auch die Musterlösung besteht diesen Fall nicht
    [nobody-passes] niemand besteht diesen Fall, mehrere Programme scheitern gleich, und keine Musterlösung zeigt, dass er stimmt
   *[not-installed] das Programm braucht eine Bibliothek, die nicht installiert ist und die der Kurs vielleicht erlaubt
}: { $failure }
note-days-unknown = die Plattform nennt dies verspätet, und es ist noch nicht bekannt, um wie viele Tage
note-rule-of-task = eine Aufgabe hat eine Regel `marks.{ $key }`, die diese Bewertung ändern könnte, und das Blatt hat keine; sie gehört in das [marks] des Blatts
note-unopened = testat kann die Abgabe nicht öffnen, und sie enthält vielleicht ein Programm
finding-not-judged = diese Abgabe wurde nicht neu bewertet, seit sich die Aufgabe oder die Wahl der Dateien geändert hat
note-comments-outdated = Zeilenkommentare wurden zu einer anderen Fassung der Abgabe geschrieben, deshalb muss jemand noch einmal hinsehen
note-version-missing = eine Entscheidung nennt nicht die Fassung der Abgabe, für die sie gilt, deshalb muss jemand noch einmal hinsehen
note-choice-outdated = die zu bewertenden Dateien wurden in einer anderen Fassung der Abgabe gewählt, deshalb muss jemand noch einmal hinsehen
note-time-unknown = Verspätung kostet Punkte, und es ist noch nicht bekannt, wann dies abgegeben wurde
note-order-unclear = es ist unklar, ob Versuch { $other } nach diesem kam
note-not-regraded = dies wurde mit einer früheren Fassung der Aufgabe bewertet
finding-task-left-out = der Nachreichung fehlt diese Aufgabe, und eine frühere Abgabe hatte sie; jemand muss entscheiden, was zählt
