import sys


def main() -> None:
    rows = sys.stdin.read().split()
    NAME = len(rows[0])
    if any(len(row) != NAME for row in rows):
        print("INPUT MISMATCH")
        return
    print(NAME, len(rows))


main()
