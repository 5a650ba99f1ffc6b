print(2 * abs(eval(input())))
