# Counts the walls, reading word by word.
import sys

t = iter(sys.stdin.read().split())
while layers := int(next(t)):
    r, _ = int(next(t)), next(t)
    print(sum(next(t).count("#") for _ in range(layers * r)))
