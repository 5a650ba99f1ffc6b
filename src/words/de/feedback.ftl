verdict-passed = Bestanden
verdict-wrong-output = Falsche Ausgabe
verdict-runtime-error = Fehler beim Ausführen
verdict-timeout = Zu lange gebraucht
verdict-memory-limit = Zu viel Speicher
verdict-output-limit = Zu viel Ausgabe
verdict-compile-error = Lässt sich nicht übersetzen
verdict-bad-submission = Kein Programm zum Prüfen
verdict-rule-violation = Vorgabe nicht eingehalten
verdict-skipped = Nicht ausgeführt
verdict-needs-review = Wird von Hand bewertet
verdict-internal-error = Konnte nicht geprüft werden

feedback-misfit = Fehlt oder ist anders in deinem Code
feedback-wrong-result = Falsches Ergebnis
feedback-waiting = Wartet auf Eingabe
feedback-names = { $names }{ $more ->
        [0] {""}
        [1] {" "}und ein weiterer
       *[other] {" "}und { $more } weitere
    }
feedback-also = Ebenso: { $names }
feedback-hint = Hinweis: { $hint }
feedback-replay = Wiederholen:
feedback-hidden = Verborgene Fälle (du siehst nur ihr Ergebnis)
feedback-case-hidden = Dieser Fall ist verborgen, du siehst nur sein Ergebnis.
feedback-notes = Anmerkungen
feedback-points = { $points } von { $max } { $plural ->
        [1] Punkt
       *[other] Punkten
    }
feedback-cases = bestandene Fälle: { $passed } von { $cases }
feedback-total = { feedback-points } ({ feedback-cases })
feedback-total-open = Noch keine endgültige Bewertung: bisher { feedback-points } ({ feedback-cases })
feedback-manual = Aus den Tests: { feedback-points }{ $bonus ->
        [none] {""}
       *[other] , dazu ein Bonus von { $bonus }
    }. Von Hand kommen bis zu { $most } dazu, für: { $names }.
feedback-bonus = { $name } (Bonus)
feedback-by-tutor = { $name }, von Hand bewertet
feedback-tests = Testfälle
feedback-late = { $days ->
        [none] als verspätet markiert, zählt als 1 Tag
        [1] 1 Tag
       *[other] { $days } Tage
    }
feedback-late-rule = { $time ->
        [none] {""}
       *[other] Abgegeben: { $time }{ $late ->
            [none] {""}
           *[other] , { $late } nach der Frist
        }.{" "}
    }Jeder angefangene Tag kostet { $points }{ $most ->
        [none] {""}
       *[other] , insgesamt höchstens { $most }
    }.
feedback-all-or-nothing = { $group } gibt nur Punkte, wenn alle Fälle darin bestanden sind. Daher entfallen auch die { $points } für die bestandenen.
feedback-by-hand = { $names } { $count ->
        [1] wurde von Hand mit { $points } bewertet.
       *[other] wurden von Hand mit zusammen { $points } bewertet.
    } { $reason }
feedback-not-below-zero = Abzüge enden bei 0 Punkten.
feedback-given = { $points } vergeben, abzüglich:
feedback-deduction = −{ $points } bei { $place }: { $text }
feedback-outcome = { $passed ->
        [true] Die Bestehensgrenze ist erreicht.
       *[false] Die Bestehensgrenze ist nicht erreicht.
    }

listing-input = Eingabe
listing-arguments = Argumente der Kommandozeile
listing-input-file = Eingabedatei { $file }
listing-expected = Erwartete Ausgabe
listing-output = Deine Ausgabe
listing-output-so-far = Deine Ausgabe, bis das Programm gestoppt wurde
listing-transcript = Ablauf (> markiert die Eingabe)
listing-calls = Was aufgerufen wurde (> markiert den Code)
listing-trace = Wo es geworfen wurde
listing-stderr = Deine Fehlerausgabe (stderr)
listing-compiler = Meldungen des Compilers
listing-spaces = (· ist ein Leerzeichen)
listing-nothing = (nichts)
listing-ends = (hier endet sie)
listing-first-error-first = Behebe zuerst den ersten Fehler: Die anderen sind oft nur seine Folge.
listing-omitted = … { $lines } weitere { $lines ->
        [1] Zeile
       *[other] Zeilen
    }

page-cases = Alle Fälle
page-by-hand = Von Hand bewertet
page-hidden = verborgen
page-files = Dateien
page-no-mark = Noch keine endgültige Bewertung
page-pass-mark = Bestanden ist ab { $points }.
page-why = So kommen deine Punkte zustande
page-total = Gesamt
page-still-open = Ein Fragezeichen heißt, dass noch jemand entscheiden muss. Es ist keine Null.
page-mend = Was du zuerst beheben solltest
page-waiting = Das wird noch von Hand angesehen
page-settled = Das wurde von Hand angesehen
page-bonus = Bonus
page-bonus-key = Bonuspunkte kommen obendrauf. Die volle Punktzahl erreichst du auch ohne sie.
page-code = Dein Code
page-comments = Zu deinem Code gibt es { $count ->
        [1] einen Kommentar. Du findest ihn
       *[other] { $count } Kommentare. Du findest sie
    } weiter unten.
page-cost = Das hat dich { $points } { $plural ->
        [1] Punkt
       *[other] Punkte
    } gekostet.
page-group-cost = Dazu entfallen die { $points } für die bestandenen Fälle von { $group }, denn dort gibt es nur Punkte, wenn alle bestanden sind.
page-bonus-cost = Dafür hättest du { $points } mehr bekommen.
page-hidden-failed = { $count ->
        [1] Ein verborgener Fall ist
       *[other] { $count } verborgene Fälle sind
    } nicht bestanden
page-hidden-open = { $count ->
        [1] Ein verborgener Fall ist
       *[other] { $count } verborgene Fälle sind
    } noch nicht entschieden
page-hidden-settled = { $count ->
        [1] Ein verborgener Fall wurde
       *[other] { $count } verborgene Fälle wurden
    } von Hand bewertet
page-hidden-why = Dein Kurs hält Eingabe und Antwort eines verborgenen Falls geheim. Lies die Aufgabe noch einmal, und probiere Eingaben, die sie erlaubt und die in den sichtbaren Fällen fehlen.

watch-waiting = Speichere eine Datei, um neu zu prüfen. Strg-C beendet.
watch-checking = Prüfe …
listing-callers = Aufgerufen von
listing-file = Deine Datei { $file }
listing-expected-file = Erwartet in { $file }
listing-whole-input = (mit --show-input zeigt der Befehl zum Wiederholen die ganze Eingabe)
feedback-more-notes = { $note } (und ebenso bei { $more } weiteren)
page-of-team = Diese Abgabe zählt für dein Team { $team }.
page-not-first = Du hast { $count }-mal abgegeben. Diese Seite zeigt die Abgabe, die zählt.
