description: The 19 x 19 cross, played anticlockwise, with a track of 68 squares.
ring: [i1, i8, h9, a9, a11, h11, i12, i19, k19, k12, l11, s11, s9, l9, k8, k1]
players:
  red:    {yard: [a1, h8],   route: [i5, ring, j1, j9]}
  green:  {yard: [a12, h19], route: [e11, ring, a10, i10]}
  yellow: {yard: [l12, s19], route: [k15, ring, j19, j11]}
  blue:   {yard: [l1, s8],   route: [o9, ring, s10, k10]}
tags:
  start: [1]
  safe: [start, 8, 13]
