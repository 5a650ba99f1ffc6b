call-order = Zuerst kommt die Aufgabe, dann das Programm oder die Abgaben, etwa so: testat check asciishop AsciiShop.java
call-no-exercise = { $name }: diese Datei oder diesen Ordner gibt es nicht; eingebaut sind die Aufgaben { $bundled }
call-folder-for-exercise = { $name } enthält keine exercise.toml und ist also keine Aufgabe. { call-order }
call-task-for-exercise = { $name } enthält keine exercise.toml, aber dieser Ordner schon. Lass den Namen weg, oder schreibe für eine Aufgabe eines Blatts --task { $name }
call-program-for-exercise = { $name } ist ein Programm, keine Aufgabe. { call-order }
call-archive-for-exercise = { $name } ist ein Archiv ohne exercise.toml und also keine Aufgabe. { call-order }
call-bundled-name = `{ $name }` ist die eingebaute Aufgabe; schreibe ./{ $name } für den Ordner hier
call-no-submission = { $name }: diese Datei oder diesen Ordner gibt es nicht{ $nearest ->
    [none] { "" }
   *[other] ; am ähnlichsten ist { $nearest }
}
call-no-case = { $exercise } hat keinen Fall `{ $name }`; am ähnlichsten ist `{ $nearest }`
call-hidden-case = `{ $name }` ist ein verborgener Fall; mit `--show-hidden` läuft er trotzdem
call-rule-replayed = `{ $name }` ist eine Vorgabe für den Quelltext, da gibt es nichts zu wiederholen
call-too-many-points = --min-points verlangt { $needed }, aber es gibt nur { $max }

notice-no-sandbox = auf diesem Rechner gibt es keine Sandbox, das Programm läuft nur mit Limits; starte nur Code, dem du traust
notice-seed = --seed { $seed } wiederholt diesen Lauf
notice-typing = das Programm läuft; tippe seine Eingabe und beende sie mit { $system ->
    [windows] Strg-Z und Enter
   *[other] Strg-D
}
notice-handouts = mit `testat pack NAME --out ORDNER` bekommst du das Aufgabenblatt und die Hilfsdateien
call-no-bundle = In diesem Ordner liegt keine exercise.toml. Wechsle in den Ordner, in den du das Zip deines Kurses entpackt hast, oder gib die Aufgabe an. { call-order }
call-bundle-above = Die Aufgabe liegt weiter oben. Geh mit `cd { $folder }` dorthin, und versuche es noch einmal.
call-several-cases = `{ $name }` passt auf mehrere Fälle; gib einen davon an: { $cases }
notice-arguments = der Fall gibt dem Programm diese Argumente:
notice-input-file = der Fall gibt dem Programm diese Datei { $file }:
notice-written-file = das Programm hat diese Datei { $file } geschrieben:
notice-bundle = geprüft werden die Dateien in { $name }
list-hidden = verborgen
list-bonus = Bonus
list-by-hand = von Hand vergeben
list-total = insgesamt { $points } { $plural ->
    [1] Punkt
   *[other] Punkte
}
