review-facts = Du bewertest als { $tutor }{ $part ->
    [none] {""}
   *[other] , Teil { $part } der Abgaben
}. Jede Änderung wird in { $file } gespeichert.
review-begin = Bewerten
review-undo = Rückgängig
review-save = Speichern
review-edit = Ändern
review-remove = Entfernen
review-total = Gesamt
review-reason = Grund
review-further = Andere Fälle und die Gesamtpunktzahl
review-keys = Enter speichern und weiter · j k Zeile · c Kommentar · e ändern · x entfernen · u rückgängig · n p Abgabe · o nächste offene
review-deducted = −{ $points } an Zeilen
review-given = { $tutor }: { $amount }{ $outdated ->
    [true] {" "}für eine frühere Fassung
   *[false] {""}
} { $reason }
review-conflict = Widerspruch:
review-overrule = Meins gilt
review-new-attempt = Dies ist ein anderer Versuch als der bewertete. Was wird aus den früheren Entscheidungen?
review-carry = Übernehmen
review-drop = Verwerfen
review-old-comment = Zu einer früheren Fassung, bei { $file }:{ $line }: { $text }

review-comment = Schreibe einen Kommentar, oder suche in den vorhandenen
review-comment-keys = ↓ nimmt einen vorhandenen · Umschalt+Enter neue Zeile · Esc bricht ab
review-for-everyone = Das ändert ihn für alle, die ihn haben.
review-deduct = Abzug
review-criterion = Kriterium
review-together = Allen Angehakten geben
review-together-points = Punkte oder 50%

review-saved = Gespeichert
review-undone = Rückgängig gemacht
review-left = noch zu bewerten
review-nothing-to-undo = Es gibt nichts rückgängig zu machen.
review-not-saved = Nicht gespeichert. Was du getippt hast, steht noch da.
review-no-server = `testat review` antwortet nicht. Starte es neu und öffne seine neue Adresse.
review-bad-points = "{ $value }" ist keine Punktzahl von 0 bis { $max }.
review-no-text = Der Kommentar hat keinen Text.
review-too-long = Der Text hat mehr als { $most } Zeichen.
review-changed-meanwhile = Das wurde inzwischen anderswo geändert. Sieh es dir an, und speichere noch einmal, wenn du dabei bleibst.
review-resubmitted = Die Abgabe hat sich geändert, seit du sie geöffnet hast. Sieh sie dir noch einmal an.
