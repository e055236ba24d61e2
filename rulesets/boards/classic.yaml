description: The 15 x 15 cross, with a track of 52 squares and a home column for each player.
ring: [b7, f7, g6, g1, i1, i6, j7, o7, o9, j9, i10, i15, g15, g10, f9, a9, a7]
players:
  red:    {yard: [a1, f6],   route: [b7, ring, a8, g8]}
  green:  {yard: [j1, o6],   route: [i2, ring, h1, h7]}
  yellow: {yard: [j10, o15], route: [n9, ring, o8, i8]}
  blue:   {yard: [a10, f15], route: [g14, ring, h15, h9]}
tags:
  start: [1]
  star: [g3, m7, i13, c9]
  safe: [start, star]
