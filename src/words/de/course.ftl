note-free-days-unknown = die Abgabe ist verspätet, und es steht noch nicht fest, wie viele freie Tage dafür gelten
note-free-days = Freie Verspätungstage: { $used ->
    [none] bis zu { $most }
   *[other] { $used }
} für dieses Blatt verbraucht, danach { $left ->
    [none] noch unklar, wie viele
   *[other] { $left }
} übrig.{ $is_shared ->
    [true] {" "}Das gilt für die Gruppe, die nur die Tage hat, die jedes Mitglied hat. Du hast vielleicht mehr.
   *[other] {""}
}
note-extra-days = Die Frist wurde um { $days } { $days ->
    [1] Tag
   *[other] Tage
} verschoben.
note-commit = bewertet wurde der Commit { $hash }{ $time ->
    [none] {""}
   *[other] {" "}vom { $time }
}
note-team-repositories = die Mitglieder dieses Teams haben verschiedene Repositorys; ziehe die Versuche zurück, die nicht die Arbeit des Teams sind
note-commit-absent = der Commit ist vor der Frist datiert, war aber am { $time } noch nicht gepusht
feedback-excused = Dieses Blatt ist entschuldigt. Es zählt weder für deine Punkte noch für dein Maximum.

total-rule-excused = Ein entschuldigtes Blatt zählt weder für die Punkte einer Person noch für ihr Maximum. Was sie braucht, sinkt im selben Verhältnis.
total-rule-free-days = Jede Person hat { $count } { $count ->
    [1] freien Verspätungstag
   *[other] freie Verspätungstage
}. Sie werden in der Reihenfolge der Fristen verbraucht, wo sie Punkte bringen.
total-why-needs = Braucht noch mindestens { $points } der { $possible } Punkte, die offen oder noch nicht fällig sind.
total-why-not-due = Noch nicht fällig: { $sheets }.
total-why-maybe-excused = Noch offen: { $sheets }. In Canvas ist die Person für etwas entschuldigt, und es ist unklar, wofür.
total-why-all-excused = Ist für jedes Blatt entschuldigt, daher entscheidet keine Regel.
total-free-days-left = Übrige freie Verspätungstage: { $count }.
total-excused = entschuldigt
total-not-due = noch nicht fällig
total-absent = nicht auf der Liste dieses Blatts
total-dropped = als eines der schlechtesten gestrichen
total-is-failed = nicht bestanden
total-nothing = nichts abgegeben
total-days-late = { $days } { $days ->
    [1] Tag
   *[other] Tage
} zu spät
total-free-days = { $days } { $days ->
    [1] freier Tag
   *[other] freie Tage
} verbraucht
total-extra-days = { $days } { $days ->
    [1] zusätzlicher Tag
   *[other] zusätzliche Tage
}
total-penalty = { $points } für die Verspätung
total-shared-days = die Gruppe hatte nur die freien Tage, die alle Mitglieder hatten
