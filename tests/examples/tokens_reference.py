# SPDX-License-Identifier: GPL-2.0-only OR MIT
"""The reference for tokens.c. Reads uniform draws and prints a sentence."""
import math
import sys

LOGITS = {
    ".": {"the": 0},
    "the": {"cat": 1, "dog": 0.5},
    "cat": {".": -1, "sees": 0, "sleeps": 1},
    "dog": {".": -1, "sees": 2, "sleeps": 0},
    "sees": {"the": 0},
    "sleeps": {".": 0},
}

temperature = float(sys.argv[1])
word, log_prob = ".", 0
for draw in sys.stdin.readlines():
    weights = {w: math.exp(x / temperature) for w, x in LOGITS[word].items()}
    total = sum(weights.values())
    remainder = float(draw) * total
    for word, weight in weights.items():
        remainder -= weight
        if remainder < 0:
            break
    log_prob += math.log(weight / total)
    print(word, end=" ")
    if word == ".":
        break
print(f"({log_prob:.3f})")
