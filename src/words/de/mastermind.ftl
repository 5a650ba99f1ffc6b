finding-no-game = das Programm war zu Ende, ohne auf einen Versuch zu warten
finding-wrong-counts = Geheimwort { $secret }, Versuch { $guess }: erwartet waren { $right } und { $elsewhere }, ausgegeben hast du { $printed_right } und { $printed_elsewhere } (an der richtigen Stelle und an einer anderen)
finding-counts-missing = Geheimwort { $secret }, Versuch { $guess }: erwartet waren { $right } an der richtigen Stelle und { $elsewhere } an einer anderen, aber die Antwort nennt nicht beide Anzahlen
finding-negative-count = Geheimwort { $secret }, Versuch { $guess }: eine der Anzahlen ist { $count }, aber du hast -{ $count } ausgegeben
finding-win-not-said = Versuch { $guesses } war das Geheimwort { $secret }, aber das Programm gibt nur eine Zahl aus und sagt nicht, dass das Spiel gewonnen ist
finding-win-ignored = Versuch { $guesses } war das Geheimwort { $secret }, aber das Spiel ging weiter
finding-win-called-loss = Versuch { $guesses } war das Geheimwort { $secret }, aber das Programm sagt, das Spiel sei verloren
finding-win-count = das Spiel wurde mit Versuch { $guesses } gewonnen, aber das Programm nennt { $printed ->
    [none] die Zahl der Versuche nicht
   *[other] die Zahl { $printed }
}
finding-wrong-guess-ends = Geheimwort { $secret }, Versuch { $guess }: das Spiel war zu Ende, obwohl der Versuch falsch ist und noch Versuche übrig waren
finding-loss-mistimed = das Spiel muss nach { $tries } falschen Versuchen enden, aber es { $guesses ->
    [none] ging immer weiter
   *[other] endete nach { $guesses }
}
finding-loss-not-said = nach { $tries } falschen Versuchen endet das Programm, sagt aber nicht, dass das Spiel verloren ist
finding-loss-called-win = nach { $tries } falschen Versuchen sagt das Programm, das Spiel sei gewonnen
finding-not-revealed = das Spiel war verloren, aber das Programm zeigt das Geheimwort { $secret } nicht{ $shown ->
    [none] { "" }
   *[other] ; als letztes Wort zeigt es { $shown }
}
finding-bad-line-ends = die Zeile "{ $text }" hat die falsche Länge und muss abgelehnt werden, hat aber das Spiel beendet
finding-bad-line-scored = die Zeile "{ $text }" hat die falsche Länge und muss abgelehnt werden, wurde aber wie ein Versuch bewertet
finding-bad-line-counted = die Zeile "{ $text }" hat die falsche Länge, hat aber die Zahl der Versuche verändert
finding-invalid-secret = das Geheimwort war "{ $secret }"; das sind nicht { $length } { $repeats ->
    [true] Zeichen
   *[false] verschiedene Zeichen
} aus { $alphabet } (testat run mit { $replay })
finding-too-many-draws = das Programm hat öfter als { $most }-mal gezogen (testat run mit { $replay })
finding-draws-again = wenn der Zufallsgenerator immer dieselbe Zahl liefert, beginnt das Spiel nie; zieht das Programm nach einer Wiederholung neu?

finding-no-guess = das Programm wartet auf eine Antwort, hat aber keinen Versuch ausgegeben; fehlt ein flush?
finding-games-left = das Programm war nach { $games } von { $codes } Spielen zu Ende; es muss weiterspielen, bis die Eingabe endet
finding-not-a-guess = erwartet war eine Zeile mit { $length } Zeichen aus { $alphabet }, ausgegeben wurde "{ $text }"
finding-guess-changed = { $answers ->
    [none] ein Spiel begann mit { $before } und ein anderes mit { $now }
   *[other] nach den Antworten { $answers } riet das Programm in einem Spiel { $before } und in einem anderen { $now }
}; dieselben Antworten müssen zum selben Versuch führen
finding-code-not-found = der Code { $code } war nach { $guesses } Versuchen noch nicht gefunden
finding-too-many-guesses = { $late } von { $codes } Codes brauchten mehr als { $tries } Versuche; { $code } brauchte { $guesses }
note-guesses-needed = mit 1 bis { $most } Versuchen gefundene Codes: { $codes }; insgesamt { $total } Versuche

game-doubt = { $doubt ->
    [counts] testat hat die beiden Anzahlen in den Antworten des Programms nicht gefunden
    [which-count] die Anzahlen stimmen, aber testat erkennt an den Worten nicht, welche welche ist
    [win-count] testat erkennt nicht, ob das Programm nach einem Sieg die Zahl der Versuche nennt
    [win-words] das Programm spricht nach einem Sieg vom Gewinnen und vom Verlieren
    [loss-words] das Spiel endet rechtzeitig, aber testat erkennt nicht, ob das Programm sagt, dass es verloren ist
    [first-line] das Programm fragt nach etwas anderem als einem Versuch, und testat hat vielleicht nicht passend geantwortet
    [generator] testat sieht nicht, ob der eigene Zufallsgenerator des Programms nach einer Wiederholung neu zieht
    [game-too-short] das Spiel endet zu früh, um es zu prüfen
    [game-never-lost] das Spiel geht nie verloren, und das verdeckt es
    [game-breaks-off] das Programm bricht ab, bevor es sich prüfen lässt
   *[secret] testat konnte das Geheimwort des Programms nicht herausfinden
}
