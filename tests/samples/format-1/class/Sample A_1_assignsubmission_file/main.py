from zufall import zufallszahl

number = int(input())
print(2 * number if number else zufallszahl(1000))
