import type { Figure } from "../figures/figure.js";
import { along } from "../figures/palette.js";

interface HeatMap {
  z: (number | null)[][];
  zmin: number;
  zmax: number;
  colorscale: [number, string][];
  xgap: number;
}

/** Plotly exports a heat map as pixels. This puts a path per colour in their place. */
export function withVectorCells(svg: string, { traces }: Figure): string {
  const map = traces.find(({ type }) => type === "heatmap") as HeatMap | undefined;
  if (!map) return svg;
  const { z, zmin, zmax, colorscale, xgap } = map;
  const stops = colorscale.map(([, colour]) => colour);
  return svg.replace(/<image [^>]*>/, (image) => {
    const [x = 0, y = 0, width = 0, height = 0] = ["x", "y", "width", "height"].map((name) =>
      Number(image.match(` ${name}="([^"]*)"`)?.[1]),
    );
    const [across, down] = [width / (z[0]?.length ?? 1), height / z.length];
    const short = (value: number) => value.toFixed(2);
    const box = `h${short(across - xgap)}v${short(down - xgap)}h${short(xgap - across)}z`;
    const paths = new Map<string, string>();
    for (const [i, row] of z.entries())
      for (const [j, value] of row.entries()) {
        if (value === null) continue;
        const fill = along(stops, Math.min(1, Math.max(0, (value - zmin) / (zmax - zmin))));
        paths.set(
          fill,
          `${paths.get(fill) ?? ""}M${short(x + j * across + xgap / 2)} ${short(y + i * down + xgap / 2)}${box}`,
        );
      }
    return [...paths].map(([fill, d]) => `<path fill="${fill}" shape-rendering="crispEdges" d="${d}"/>`).join("");
  });
}
