note-shrunk = { $case } wird mit der kleinsten Eingabe gemeldet, die testat für diesen Fehler gefunden hat: "{ $input }". Eine Wiederholung nutzt die ganze Eingabe.
