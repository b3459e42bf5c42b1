// Where the rows stand along a column of any kind. See core/tables/scatter.py.
import { clamp, extent, ticks } from "../../../toolkit/js/axes.js";

/**
 * @typedef {import("../../../toolkit/js/axes.js").Tick} Tick
 *
 * @typedef {object} Axis
 * @property {(number | null)[]} values
 * @property {number[]} offsets
 * @property {string[]} lanes The name of each; none for numbers and dates.
 * @property {boolean} isDate Its values are then seconds since 1970.
 */

const MISSING_LANE = 0.22; // its width, as a share of the numbers' range
const DAY = 86_400;
const MONTH = (365.25 * DAY) / 12;
const SECONDS = [1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, DAY, 2 * DAY, 7 * DAY, 14 * DAY];
const MONTHS = [1, 2, 3, 6, ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].map((years) => 12 * years)];

/** At most about `count` round moments, written no more finely than they differ. @type {(domain: number[], count: number) => Tick[]} */
export function dateTicks([low, high], count) {
  /** @type {(from: number, to: number, step: number) => number[]} */
  const multiples = (from, to, step) => Array.from({ length: Math.floor(to / step) - Math.ceil(from / step) + 1 }, (_, at) => (Math.ceil(from / step) + at) * step);
  /** @type {(value: number, length: number) => Tick} */
  const tick = (value, length) => ({ value, label: new Date(1000 * value).toISOString().slice(0, length).replace("T", " ") });
  const rough = (high - low) / count;
  const seconds = SECONDS.find((step) => step >= rough);
  if (seconds) return multiples(low, high, seconds).map((value) => tick(value, seconds < 60 ? 19 : seconds < DAY ? 16 : 10));
  const months = MONTHS.find((step) => step * MONTH >= rough) ?? MONTHS[MONTHS.length - 1];
  const starts = multiples(12 * 1970 + low / MONTH - 1, 12 * 1970 + high / MONTH + 1, months).map((month) => Date.UTC(1970, month - 12 * 1970) / 1000);
  return starts.filter((value) => value >= low && value <= high).map((value) => tick(value, months < 12 ? 7 : 4));
}

/**
 * Missing values get a lane at the axis's end.
 * @param {Axis} axis
 * @param {string} missing That lane's name.
 */
export function placed({ values, offsets, lanes, isDate }, missing) {
  const [low, high] = lanes.length ? [-0.5, lanes.length - 0.5] : extent(values, 0.05);
  const lane = lanes.length ? 1 : high * MISSING_LANE - low * MISSING_LANE;
  const [middle, hasGaps] = [high + lane * (lanes.length ? 0.5 : 0.9), values.includes(null)];
  const whole = [low, hasGaps ? middle + lane / 2 : high];
  return {
    at: values.map((value, row) => (value ?? middle) + offsets[row] * lane),
    /** The axis's options for a chart. @type {(count: number, domain?: number[]) => import("../../../toolkit/js/axes.js").Axis} */
    axis(count, domain = whole) {
      if (!lanes.length && !isDate && !hasGaps) return { domain };
      const known = domain.map((end) => clamp(end, low, hasGaps ? high - lane / 4 : high));
      const round = () => (known[0] === known[1] ? [] : isDate ? dateTicks(known, count) : ticks(known, count));
      const own = lanes.length ? lanes.map((label, value) => ({ value, label })) : round();
      const marked = hasGaps ? [...own, { value: middle, label: missing }] : own;
      return { domain, ticks: marked.filter(({ value }) => value >= domain[0] && value <= domain[1]) };
    },
  };
}
