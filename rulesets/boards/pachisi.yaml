description: >
  Four arms of 3 x 8. A route runs from the centre down the player's own middle column,
  anticlockwise round the edge, and back up. Pieces that wait in the centre are drawn in a corner.
ring: [i1, i8, h9, a9, a11, h11, i12, i19, k19, k12, l11, s11, s9, l9, k8, k1]
players:
  red:    {yard: [c3, f6],   route: [j8, j1, ring, j1, j9]}
  green:  {yard: [c14, f17], route: [h10, a10, ring, a10, i10]}
  yellow: {yard: [n14, q17], route: [j12, j19, ring, j19, j11]}
  blue:   {yard: [n3, q6],   route: [l10, s10, ring, s10, k10]}
tags:
  castle: [8, 12, 21]
