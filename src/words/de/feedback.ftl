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
feedback-outcome = { $passed ->
        [true] Die Bestehensgrenze ist erreicht.
       *[false] Die Bestehensgrenze ist nicht erreicht.
    }

listing-input = Eingabe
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

watch-waiting = Speichere eine Datei, um neu zu prüfen. Strg-C beendet.
watch-checking = Prüfe …
listing-callers = Aufgerufen von
listing-file = Deine Datei { $file }
listing-expected-file = Erwartet in { $file }
listing-whole-input = (mit --show-input zeigt der Befehl zum Wiederholen die ganze Eingabe)
feedback-more-notes = { $note } (und ebenso bei { $more } weiteren)
