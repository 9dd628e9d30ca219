export type Point = [x: number, y: number];

/** The convex hull, closed, by Andrew's monotone chain. */
export function hull(points: Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turnsRight = ([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point) =>
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax) <= 0;
  const chain = (run: Point[]) => {
    const kept: Point[] = [];
    for (const point of run) {
      while (kept.length > 1 && turnsRight(kept.at(-2) as Point, kept.at(-1) as Point, point)) kept.pop();
      kept.push(point);
    }
    return kept;
  };
  return [...chain(sorted), ...chain(sorted.toReversed()).slice(1)];
}

export const middle = (points: Point[]): Point => [
  points.reduce((sum, [x]) => sum + x, 0) / points.length,
  points.reduce((sum, [, y]) => sum + y, 0) / points.length,
];

export const coordinates = (points: Point[]): { x: number[]; y: number[] } => ({
  x: points.map(([x]) => x),
  y: points.map(([, y]) => y),
});
