finding-no-game = the program ended without waiting for a guess
finding-wrong-counts = secret { $secret }, guess { $guess }: expected { $right } and { $elsewhere }, you printed { $printed_right } and { $printed_elsewhere } (in the right place, and in another place)
finding-counts-missing = secret { $secret }, guess { $guess }: expected { $right } in the right place and { $elsewhere } in another place, but the answer does not give both counts
finding-negative-count = secret { $secret }, guess { $guess }: one of the counts is { $count }, but you printed -{ $count }
finding-win-not-said = guess { $guesses } was the secret { $secret }, but the program prints only a number, and does not say that the game is won
finding-win-ignored = guess { $guesses } was the secret { $secret }, but the game went on
finding-win-called-loss = guess { $guesses } was the secret { $secret }, but the program says that the game is lost
finding-win-count = the game was won with guess { $guesses }, but the program { $printed ->
    [none] does not say how many guesses it took
   *[other] says { $printed }
}
finding-wrong-guess-ends = secret { $secret }, guess { $guess }: the game ended, though the guess is wrong and tries were left
finding-loss-mistimed = the game must end after { $tries } wrong guesses, but it { $guesses ->
    [none] went on and on
   *[other] ended after { $guesses }
}
finding-loss-not-said = after { $tries } wrong guesses the program ends, but does not say that the game is lost
finding-loss-called-win = after { $tries } wrong guesses the program says that the game is won
finding-not-revealed = the game was lost, but the program does not show the secret { $secret }{ $shown ->
    [none] { "" }
   *[other] ; the last word that it shows is { $shown }
}
finding-bad-line-ends = the line "{ $text }" has the wrong length and must be refused, but it ended the game
finding-bad-line-scored = the line "{ $text }" has the wrong length and must be refused, but it was scored like a guess
finding-bad-line-counted = the line "{ $text }" has the wrong length, but it changed the number of guesses
finding-invalid-secret = the secret was "{ $secret }", which is not { $length } { $repeats ->
    [true] characters
   *[false] different characters
} from { $alphabet } (testat run with { $replay })
finding-too-many-draws = the program drew more than { $most } times (testat run with { $replay })
finding-draws-again = if the random generator gives the same number each time, the game never starts; does the program draw again after a repeat?

finding-no-guess = the program waits for an answer, but has not printed a guess; is its output flushed?
finding-games-left = the program ended after { $games } of { $codes } games; it must play on until the input ends
finding-not-a-guess = expected one line of { $length } characters from { $alphabet }, got "{ $text }"
finding-guess-changed = { $answers ->
    [none] one game began with { $before } and another with { $now }
   *[other] after the answers { $answers }, the program guessed { $before } in one game and { $now } in another
}; the same answers must lead to the same guess
finding-code-not-found = the code { $code } was still not found after { $guesses } guesses
finding-too-many-guesses = { $late } of { $codes } codes took more than { $tries } guesses; { $code } took { $guesses }
note-guesses-needed = codes found with 1 to { $most } guesses: { $codes }; { $total } guesses in all

game-doubt = { $doubt ->
    [counts] testat could not find the two counts in the program's answers
    [which-count] the counts are right, but testat can't tell from the words which is which
    [win-count] testat can't tell whether the program says how many guesses a win took
    [win-words] the program speaks of winning and of losing after a win
    [loss-words] the game ends at the right time, but testat can't tell whether the program says that it is lost
    [first-line] the program asks for something other than a guess, and testat may not have given the right answer
    [generator] testat can't see whether the program's own generator draws again after a repeat
    [game-too-short] the game ends too early to check it
    [game-never-lost] the game is never lost, which hides it
    [game-breaks-off] the program breaks off before it can be checked
   *[secret] testat could not work out the program's secret
}
