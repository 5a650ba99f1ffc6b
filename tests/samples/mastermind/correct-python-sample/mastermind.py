"""Sample: Python, random.sample, English number words, "no" for a count of zero."""

import random

WORDS = ["no", "one", "two", "three", "four"]


def letters(count: int) -> str:
    return WORDS[count] + (" letter is" if count == 1 else " letters are")


secret = "".join(random.sample("ABCDEFGH", 4))
for number in range(1, 13):
    guess = input("Guess: ")
    while len(guess) != 4:
        guess = input("Four letters, please. Try again: ")
    if guess == secret:
        print(f"That's it! Number of guesses: {number}")
        break
    right = sum(g == s for g, s in zip(guess, secret, strict=True))
    other = sum(g in secret for g in guess) - right
    print(f"{letters(right).capitalize()} in the right position, and {letters(other)} in a different position.")
else:
    print("You ran out of guesses. My word was", "-".join(secret))
