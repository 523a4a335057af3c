n, m = map(int, input().split())
g = [list(map(int, input().split())) for _ in range(n)]
d = [[0] * m for _ in g]
d[0][0] = 1
for h, r, c in sorted(((g[r][c], r, c) for r in range(n) for c in range(m)), reverse=True):
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= a < n and 0 <= b < m and g[a][b] < h:
            d[a][b] += d[r][c]
print(d[-1][-1])
