# The same, reading line by line with a blank line after each layer, as BOJ 6593 promises.
while True:
    layers, r, c = map(int, input().split())
    if layers == 0:
        break
    n = 0
    for _ in range(layers):
        n += sum(input().count("#") for _ in range(r))
        input()
    print(n)
