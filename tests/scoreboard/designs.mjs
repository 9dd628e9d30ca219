// Designs with a known truth, under headings that give nothing away. The first column holds the groups.
import { blocks, cycle, repeat, sum, variance } from "./simulate.mjs";

const two = (a, b) => repeat({ lean: a, rich: b });
const lopsided = (a, b, most, few) => [...repeat({ [a]: most, [b]: few }), ...repeat({ [a]: few, [b]: most })];
const many = (make) => Array.from({ length: 10 }, make).flat();
const day = (count) => new Date(Date.UTC(2024, 0, 1 + count)).toISOString().slice(0, 10);
const fill = (count, value) => Array(count).fill(value);

/** The groups do not differ. */
export const nothing = {
  "two against two": (s) => ({ x: s.noise(4), sheet: { feed: two(2, 2) } }),
  "a small group that is twice as noisy": (s) => ({ x: s.noise(20, fill(4, 2)), sheet: { feed: two(4, 16) } }),
  "the same, in 8,000 items": (s) => ({ x: many(() => s.noise(20, fill(4, 2))), sheet: { feed: two(4, 16) } }),
  "a small group that is quieter": (s) => ({ x: s.noise(20, fill(4, 0.5)), sheet: { feed: two(4, 16) } }),
  "a rare group among wild values": (s) => ({
    x: s.noise(110).map((row) => row.map((value) => value + (s.normal() > 2.6 ? 4 : 0))),
    sheet: { feed: two(3, 107) },
  }),
  "three items": (s) => ({ x: s.noise(16).slice(0, 3), sheet: { feed: two(8, 8) } }),
  "boxes of unequal size"(s) {
    const box = repeat({ k: 2, l: 6, m: 4, n: 5, o: 2, p: 3, q: 2 });
    return { x: sum(s.noise(24), s.effect(box, 0.3)), sheet: { feed: two(12, 12), box } };
  },
  "numbered people, seen twice"(s) {
    const NR = Array.from({ length: 32 }, (_, j) => 1007 + 13 * Math.floor(j / 2));
    return { x: sum(s.noise(32), s.effect(NR, 0.5)), sheet: { feed: two(16, 16), NR } };
  },
  "animals within boxes"(s) {
    const [beast, box] = [blocks("a", 12, 2), blocks("c", 6, 4)];
    return { x: sum(s.noise(24), s.effect(beast, 0.3), s.effect(box, 0.3)), sheet: { feed: two(12, 12), beast, box } };
  },
  "repeats of each side of a pair"(s) {
    const [donor, feed] = [blocks("d", 4, 6), Array.from({ length: 24 }, (_, j) => (j % 6 < 3 ? "lean" : "rich"))];
    return { x: sum(s.noise(24), s.effect(donor, 0.5), s.effect(blocks("t", 8, 3), 0.3)), sheet: { feed, donor } };
  },
  "an uneven oven with gaps in its column"(s) {
    const oven = lopsided("A", "B", 11, 4);
    return {
      x: sum(s.noise(30), s.effect(oven, 0.3)),
      sheet: { feed: two(15, 15), oven: oven.with(2, "").with(20, "") },
    };
  },
  "drift over the dates"(s) {
    const days = Array.from({ length: 24 }, (_, j) => 5 * j + Math.round(25 * s.normal()) + 100);
    return { x: sum(s.noise(24), s.slope(days, 0.008)), sheet: { feed: two(12, 12), taken: days.map(day) } };
  },
  "each group has its own oven"(s) {
    const oven = repeat({ Q: 8, R: 8 });
    return { x: sum(s.noise(16), s.effect(oven, 0.4)), sheet: { feed: two(8, 8), oven } };
  },
  "an uneven oven in a large study"(s) {
    const oven = lopsided("A", "B", 50, 15);
    return { x: sum(s.noise(130), s.effect(oven, 0.3)), sheet: { feed: two(65, 65), oven } };
  },
};

/** The groups differ. */
export const something = {
  "four groups of two"(s) {
    const feed = blocks("f", 4, 2);
    return { x: sum(s.noise(8), s.effect(feed, 0.8, 0.2)), sheet: { feed } };
  },
  "three pairs"(s) {
    const [feed, who] = [cycle(["lean", "rich"], 6), blocks("w", 3, 2)];
    return { x: sum(s.noise(6), s.effect(who, 1), s.effect(feed, 0.8, 0.3)), sheet: { feed, who } };
  },
  "in three items only"(s) {
    const feed = two(10, 10);
    return {
      x: s.noise(20).map((row, i) => row.map((value, j) => value + (i < 3 && j < 10 ? 2 : 0))),
      sheet: { feed },
    };
  },
  "beside a column that spells out two others"(s) {
    const [feed, when] = [two(6, 6), cycle(["early", "late"], 12)];
    const feed_when = feed.map((level, j) => `${level}_${when[j]}`);
    return { x: sum(s.noise(12), s.effect(when, 0.8), s.effect(feed, 0.6, 0.1)), sheet: { feed, when, feed_when } };
  },
  "with subtypes"(s) {
    const [feed, subtype] = [two(8, 8), blocks("t", 4, 4)];
    return { x: sum(s.noise(16), s.effect(subtype, 0.3), s.effect(feed, 0.6, 0.1)), sheet: { feed, subtype } };
  },
  "among forty idle columns"(s) {
    const feed = two(15, 15);
    const idle = Array.from({ length: 40 }, (_, k) => [`v${k}`, feed.map(() => s.normal().toFixed(2))]);
    return { x: sum(s.noise(30), s.effect(feed, 0.6, 0.1)), sheet: { feed, ...Object.fromEntries(idle) } };
  },
  "a small noisy group, with gaps"(s) {
    const feed = two(4, 16);
    return { x: s.gaps(sum(s.noise(20, fill(4, 1.5)), s.effect(feed, 0.8, 0.2)), () => 0.2), sheet: { feed } };
  },
};

const planted = (part, rest, sheet, then = (x) => x) => {
  const x = sum(part, ...rest);
  return { x: then(x), sheet, truth: variance(part) / variance(x) };
};

export const shares = {
  "a slope alone"(s) {
    const mass = Array.from({ length: 40 }, () => (20 + 3 * s.normal()).toFixed(1));
    return planted(s.slope(mass.map(Number), 0.06), [s.noise(40)], { mass });
  },
  "beside a column that half the samples lack"(s) {
    const [feed, oven] = [two(30, 30), cycle(["A", "B", "C"], 60)];
    return planted(s.effect(feed, 0.3), [s.noise(60)], { feed, oven: oven.map((level, j) => (j % 2 ? "" : level)) });
  },
  "half the values of one group are missing"(s) {
    const batch = blocks("b", 6, 10);
    return planted(s.effect(batch, 0.3), [s.noise(60)], { batch }, (x) => s.gaps(x, (j) => (j < 10 ? 0.5 : 0.05)));
  },
};
