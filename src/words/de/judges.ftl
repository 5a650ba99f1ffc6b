printed-instead = { $actual ->
    [none] das Programm hat nichts mehr ausgegeben
   *[other] ausgegeben wurde "{ $actual }"
}
finding-answer-lacks = Schritt { $step }: erwartet war "{ $text }", aber { printed-instead }
finding-answer-unmatched = Schritt { $step }: erwartet war Text zum Muster { $pattern }, aber { printed-instead }
finding-answer-holds = Schritt { $step }: die Antwort darf "{ $text }" nicht enthalten
finding-ended-early = Schritt { $step }: das Programm war zu Ende, bevor es "{ $line }" gelesen hatte
finding-text-unclear = das muss sich ein Mensch ansehen: die Ausgabe hat "{ $text }" nur als Teil von "{ $within }"; die Aufgabe kann Wortteile mit `whole-words = true` ausschließen oder mit `false` zählen lassen
finding-text-in-prompt = das muss sich ein Mensch ansehen: die Ausgabe hat "{ $text }" nur in einer Aufforderung, bevor die Eingabe gelesen wird
finding-text-in-echo = das muss sich ein Mensch ansehen: die Ausgabe hat "{ $text }" nur dort, wo sie die Eingabe wiederholt
finding-two-answers = das muss sich ein Mensch ansehen: neben "{ $text }" hat die Ausgabe auch die Antwort, die zu einer anderen Eingabe gehört
finding-relatively-close = das muss sich ein Mensch ansehen: { $actual } ist nur dann nah genug an { $expected }, wenn die Toleranz ein Anteil des Werts ist; die Aufgabe kann `absolute` oder `relative` angeben

finding-no-outcome = nichts in der Ausgabe passt zum Muster { $pattern } (testat run mit { $replay })
finding-foreign-outcome = "{ $outcome }" gehört nicht zu den möglichen Ergebnissen (testat run mit { $replay })
finding-too-many-outcomes = es gibt { $expected } mögliche Ergebnisse, aber das Programm hat { $found } verschiedene geliefert
finding-uneven = die Wahrscheinlichkeiten stimmen nicht, exakt gezählt: { $likeliest } hat { $likeliest_amount } statt { $likeliest_due } (testat run mit { $likeliest_replay }), und { $rarest_replay ->
    [none] { never-comes }
   *[other] { $rarest } hat { $rarest_amount } statt { $rarest_due } ({ $rarest_replay })
}
finding-uneven-sample = die Wahrscheinlichkeiten stimmen laut einem statistischen Test nicht: in { $runs } Läufen kam { $likeliest } { $likeliest_amount }-mal statt etwa { $likeliest_due }-mal (testat run mit { $likeliest_replay }), und { $rarest_replay ->
    [none] { never-comes }
   *[other] { $rarest } kam { $rarest_amount }-mal statt etwa { $rarest_due }-mal ({ $rarest_replay })
}
never-comes = { $rarest ->
    [none] manche Ergebnisse kamen nie
   *[other] { $rarest } kam nie
}
note-sampled = { $case } wurde mit einem statistischen Test aus { $runs } Läufen entschieden, weil sich nicht jede Folge von Zufallszahlen durchprobieren ließ

checker-reason = { $reason ->
    [none] { "" }
   *[other] : { $reason }
}
finding-checker-rejects = die Antwort ist falsch{ checker-reason }
finding-partly-accepted = die Antwort bringt { $percent } % der Punkte{ checker-reason }
finding-stalemate = das Programm wartet auf eine Eingabe, während der Schiedsrichter auf seine Antwort wartet; fehlt eine Zeile, ein Zeilenende oder ein flush?
note-judge-message = { $case }, vom Prüfprogramm an die Kursleitung: { $text }

finding-out-of-time = das muss sich ein Mensch ansehen: die Prüfung braucht viele Läufe, und dieses Programm ist zu langsam, um sie in { $seconds } s zu schaffen
finding-wrong-return = { $call } soll { $expected } liefern, lieferte aber { $actual }
finding-wrong-type = { $call } soll einen Wert vom Typ { $expected } liefern, lieferte aber einen vom Typ { $actual }
finding-wrong-text = { $call } soll als Text "{ $expected }" ergeben, ergibt aber "{ $actual }"
finding-not-thrown = { $call } soll { $expected } werfen, { $actual ->
    [none] warf aber nichts
   *[other] warf aber { $actual }
}
finding-exited-in-call = dein Code hat das ganze Programm beendet; eine Methode muss zurückkehren und darf nicht exit aufrufen
finding-function-missing = dieser Fall braucht die Funktion { $name }, die dein Code nicht oder nicht mit den richtigen Typen definiert
finding-memory-fault = { $place ->
    [none] {""}
   *[other] { $place }:{" "}
}{ $fault ->
    [leak] Speicherleck: Speicher wurde angefordert und nie freigegeben
    [use-after-free] Speicher wurde nach seiner Freigabe benutzt
    [use-after-return] hängender Zeiger: eine lokale Variable wurde nach dem Ende ihrer Funktion oder ihres Blocks benutzt
    [out-of-bounds] Speicher außerhalb eines Arrays wurde benutzt
    [double-free] Speicher wurde zweimal freigegeben
    [wrong-free] dieser Speicher wurde nicht oder nicht so angefordert, wie es zu diesem `free` oder `delete` passt (zu `new[]` gehört `delete[]`)
    [overlap] beim Kopieren überlappen sich Quelle und Ziel
    [uninitialised] ein Wert wurde benutzt, bevor er gesetzt war
   *[bad-pointer] ungültiger Zeiger: er ist null oder zeigt auf keinen gültigen Speicher
}{ $allocated ->
    [none] {""}
   *[other] ; angefordert bei { $allocated }
}{ $freed ->
    [none] {""}
   *[other] ; freigegeben bei { $freed }
}
finding-misfit = dieser Fall passt nicht zu deinem Code: { $error }
finding-assertion-failed = der Test ist fehlgeschlagen: { $error }
finding-sandbox-refused = das muss sich ein Mensch ansehen: das Programm ist gescheitert und nutzt etwas, das testats Sandbox verweigert, etwa das Netzwerk oder /tmp ({ $error })
finding-not-passed = der Test wurde für deinen Code übersprungen oder nicht ausgeführt, und Punkte gibt es nur für einen bestandenen Test
finding-fails-among-hidden = der Test besteht für sich allein, schlägt aber fehl, wenn auch die verborgenen Tests laufen; merkt sich dein Code etwas von einem Test zum nächsten?
finding-unlisted-test = das muss sich ein Mensch ansehen: der Test { $name } ist fehlgeschlagen, gehört aber nicht zu den Fällen der Aufgabe
you-have = { $near ->
    [none] { "" }
   *[other] ; du hast { $near }
}
finding-class-missing = es gibt keine Klasse { $class }{ you-have }
finding-member-missing = { $class ->
    [none] im Code
   *[other] in { $class }
} fehlt { $wanted }{ $lacks_body ->
    [true] ; es ist deklariert, hat aber keinen Rumpf
   *[other] { you-have }
}{ $others ->
    [none] { "" }
   *[other] ; außerdem fehlt { $others }
}

finding-undecided = das muss sich ein Mensch ansehen: { $doubt ->
    [unrepeatable] die Zufallszahlen des Programms folgen nicht dem Seed, daher sind seine Läufe nicht vergleichbar
    [test-skipped] der Test hat sich selbst übersprungen und hat daher kein Ergebnis
    [tampered] die Tests liefen mit einer Prüfmethode, die der Code ersetzt hatte
    [equals-everything] der Code hat Objekte, die allem gleich sind; ein Test, der sie vergleicht, besteht also immer
    [runs-cut-short] der Test endete, bevor alle seine Läufe gemacht waren, daher ist sein Anteil an den Punkten unbekannt
    [weight-unknown] der Test hat ein Gewicht, das sich vor seinem Lauf nicht lesen ließ; die Aufgabe braucht eine funktionierende Musterlösung
    [among-hidden] etwas ging schief, als auch die verborgenen Tests liefen
    [imported-elsewhere] der Code importiert ein Modul aus einem Ordner, der nicht im Suchpfad der Tests liegt; schreibe den Import mit seinem Paket, wie die Tests es tun
    [slow-test] der Test besteht, braucht aber länger als das voreingestellte Zeitlimit; die Aufgabe kann `limits` für ihre Suite setzen
    [talkative-test] der Test besteht, aber der Code gibt mehr aus, als das voreingestellte Limit erlaubt; Debug-Ausgaben entfernen, oder die Aufgabe setzt `limits` für ihre Suite
    [no-code-needed] es gibt keine Quelldatei, aber die Tests brauchen vielleicht keine
    [type-unknown] der Wert stimmt nur, wenn seine Reihenfolge oder die Typen seiner Schlüssel egal sind, und die Aufgabe nennt weder `type` noch eine Musterlösung
    [near-zero] der Wert weicht um weniger als 1e-12 vom erwarteten ab, was ein Rundungsfehler sein kann; der Fall kann eine `tolerance` setzen
    [look-alike] die Ausgabe wäre richtig, aber der erwartete Text hat ein Zeichen, das nur wie ein getipptes aussieht, etwa ein typografisches Anführungszeichen
    [typed-input] die Ausgabe stimmt, wenn die erwartete auch die getippte Eingabe zeigt; für einen solchen Beispiellauf kann die Aufgabe `echo = true` setzen
    [other-draws] die erwartete Ausgabe ist das, was die Musterlösung zufällig zieht, und dieses Programm zieht seine Zufallszahlen vielleicht nur anders
    [may-have-crashed] der Exit-Code ist der erwartete, aber die Fehlerausgabe nennt eine Zeile des Programms, es ist also vielleicht abgestürzt
    [nothing-expected] kein Fall erwartet eine Ausgabe, also besteht auch ein Programm, das nichts tut
    [other-number-type] der Wert stimmt, aber die Musterlösung liefert einen anderen Zahlentyp
    [other-compiler] clang übersetzt das Programm nicht, gcc aber vielleicht: es hat eine Funktion in einer anderen, eine Deklaration direkt nach einer Marke oder Anfangswerte für ein Array, dessen Länge eine Variable ist
    [memory-unchecked] der Speicher des Programms ließ sich auf diesem Rechner nicht oder nicht bis zum Programmende prüfen
    [other-language] dieser Fall ist für eine andere Programmiersprache geschrieben
    [waiting-guessed] etwas sah falsch aus, aber testat sieht hier nicht, wann das Programm auf eine Eingabe wartet
   *[other] { game-doubt }
}
