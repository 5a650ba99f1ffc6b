note-link-ignored = { $file } ist eine Verknüpfung und wurde ausgelassen
finding-empty = die Abgabe enthält keine Dateien
