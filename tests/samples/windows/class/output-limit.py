print("Grüße" * 1_000_000)
