diagnosis-no-output = Nothing was printed at all. Check that the program gets to the line that prints: a method has to be called, and a condition has to be true.
diagnosis-wrong-stream = The right text went to the error output (stderr). Print it to the normal output; in Java that is System.out, not System.err.
diagnosis-letter-case = Only upper and lower case differ. Copy the text from the task exactly.
diagnosis-spacing = Only the spacing differs. Look for a missing or extra space, or a tab.
diagnosis-empty-lines = Only empty lines differ. Look for a line break that is missing or printed twice.
diagnosis-line-breaks = The text is right, but its lines break in other places. Check after which parts you print a line break.
diagnosis-final-line-break = Only the line break at the very end differs, and in this exercise it counts.
diagnosis-colour-codes = The output holds codes that colour or clear the terminal. Print plain text.
diagnosis-umlauts = Only umlauts differ. Write them as the task does, and save your file as UTF-8.
diagnosis-punctuation = Only punctuation differs. Compare full stops, commas, colons and the like with the task.
diagnosis-typo = This looks like a typo: you wrote "{ $actual }" for "{ $expected }".
diagnosis-printed-twice = The right text is printed more than once. Print it after the loop, or leave the loop once it is printed.
diagnosis-echoed-input = The program prints its input again. Print only what the task asks for.
diagnosis-prompt = The answer is right, but "{ $text }" counts as output too. Remove prompts and labels that the task does not ask for.
diagnosis-extra-line = The expected lines are all there, but so is "{ $text }". Don't print it here; lines for debugging can go to stderr (System.err in Java).
diagnosis-extra-words = The answer is there, but with more words around it. Print only what the task asks for.
diagnosis-lines-swapped = The right lines are there, but in another order.
diagnosis-object-printed = Text such as [I@1b6d3586 appears when an array or object is printed as a whole. Print its elements one by one, or use Arrays.toString.
diagnosis-numbers-swapped = The right numbers are there, but in another order.
diagnosis-decimal-comma = The numbers are right, but their decimal separator is not: a comma and a point are mixed up. In Java, the Locale given to printf decides it.
diagnosis-decimal-places = The value is right, but not the number of decimal places. A format such as %.2f sets it.
diagnosis-integer-division = The part after the decimal point is lost. Dividing two whole numbers drops it, so make one of them a floating-point number first.
diagnosis-overflow = The result is too large for an int, and has overflowed. Calculate with a larger type, such as long.
diagnosis-off-by-one = A number is off by exactly one. Check where you start counting, whether the first and the last item count, and < against <=.

diagnosis-several-scanners = The program makes more than one Scanner or reader for System.in. That works while you type, but here the first one takes all the input and leaves none for the next. Make one, and use it everywhere.
diagnosis-closed-scanner = The program reads after a Scanner was closed. Closing one closes System.in for all, so close it only at the very end.
diagnosis-read-past-end = The program reads on after the input has ended. Before each read, check that there is more; in Java with hasNextLine() or hasNext(). In Python, loop with `for line in sys.stdin`.
diagnosis-leftover-line-break = After nextInt() or next(), the rest of that line is still unread, so the next nextLine() returns an empty text. Call nextLine() once more to skip it.
diagnosis-not-a-number = The program reads a number where the input has something else. Compare the input with what you read, and in which order.
diagnosis-arguments-for-input = The program looks for command-line arguments, but gets none. Its data comes on standard input; in Java, read it with a Scanner.
diagnosis-index-out-of-range = An index lies outside its array, list or text. With n items, indexes go from 0 to n - 1, and an empty one has none.
diagnosis-null-value = The program uses a variable that holds nothing (null or None). Check where it gets its value; readLine(), for example, returns null at the end of the input.
diagnosis-division-by-zero = The program divides by zero. Check the divisor before using / or %.
diagnosis-endless-recursion = A method keeps calling itself. It needs a case in which it stops, and each call has to get closer to that case.
diagnosis-error-exit = Any exit code but 0 means "something went wrong". Let the program end normally, also after it has printed an error message.
diagnosis-top-level-talk = Your file reads input or ends the program as soon as it is imported, so its functions can't be called. Put that part under `if __name__ == "__main__":`.

diagnosis-string-identity = Your code compares a String with == or !=, which asks whether two are the same object. To compare their text, use equals().
diagnosis-main-signature = Your main method is not declared as Java needs it. Write exactly: public static void main(String[] args)
diagnosis-missing-semicolon = A semicolon is missing, in this line or at the end of the one before.
diagnosis-missing-brace = The file ends too early: a { "{" } has no matching { "}" }. Indenting the code shows where.
diagnosis-missing-import = Java does not know { $class } yet. Add this at the top of the file: import { $package }.{ $class };
diagnosis-unknown-name = The name { $name } is not known here. Check its spelling, upper and lower case too, and that it is declared before this line and not inside another block.
diagnosis-unknown-class = { $name } is not known here. Check its spelling. If it is a class in another file, that file has to be part of the submission: check the whole folder, and not one file.
diagnosis-missing-parentheses = For a String, write length() with parentheses. Only an array has length without them.
diagnosis-typographic-quotes = The line holds curly quotes or a long dash, as text copied from a document often does. Type them again as plain " or -.
diagnosis-not-static = A static method such as main can only use what is static too. Add static to that method or variable, or use it through an object.
diagnosis-unassigned = The variable may have no value yet when this line runs. Give it one where you declare it.
diagnosis-indentation = The lines of one block must be indented alike. Don't mix tabs and spaces.
