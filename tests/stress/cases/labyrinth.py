from collections import deque

n, m = map(int, input().split())
g = [input() for _ in range(n)]
s = [(r, c) for r in range(n) for c in range(m) if g[r][c] == "A"][0]
d = {s: 0}
q = deque([s])
ans = "NO"
while q:
    r, c = q.popleft()
    if g[r][c] == "B":
        ans = f"YES\n{d[r, c]}"
        break
    for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= a < n and 0 <= b < m and g[a][b] != "#" and (a, b) not in d:
            d[a, b] = d[r, c] + 1
            q.append((a, b))
print(ans)
