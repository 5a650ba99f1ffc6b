"""The Mastermind reference in Python. It draws with the course's helper, so uniformity is checked exactly."""

from zufall import zufallszeichen

LENGTH = 4
MOST_GUESSES = 12


def draw_secret() -> str:
    unused = list("ABCDEFGH")
    secret = ""
    while len(secret) < LENGTH:
        last = chr(ord("A") + len(unused) - 1)
        secret += unused.pop(ord(zufallszeichen(last)) - ord("A"))
    return secret


def read_guess() -> str:
    while len(guess := input("Your guess: ")) != LENGTH:
        print("Please enter exactly four letters.")
    return guess


def play(secret: str) -> None:
    print("Find my word: four different letters from A to H.")
    for guesses in range(1, MOST_GUESSES + 1):
        guess = read_guess()
        if guess == secret:
            print(f"You win! Guesses needed: {guesses}")
            return
        right_place = sum(guess[place] == secret[place] for place in range(LENGTH))
        wrong_place = sum(letter in secret for letter in guess) - right_place
        print(f"Right place: {right_place}, wrong place: {wrong_place}")
    print(f"You lose. The secret was {secret}.")


play(draw_secret())
