"""Loses: win

It congratulates the player, but never says how many guesses were needed.
"""

from zufall import zufallszeichen

vorrat = list("ABCDEFGH")
geheim = "".join(vorrat.pop(ord(zufallszeichen(bis)) - 65) for bis in "HGFE")
uebrig = 12
while uebrig:
    tipp = input("Dein Tipp: ")
    if len(tipp) != 4:
        print("Ungültige Länge.")
        continue
    if tipp == geheim:
        print("Du hast gewonnen!")
        break
    uebrig -= 1
    schwarz = len([i for i in range(4) if tipp[i] == geheim[i]])
    print("Schwarz:", schwarz, "Weiß:", len(set(tipp) & set(geheim)) - schwarz)
else:
    print("Du hast verloren! Lösung:", geheim)
