import assert from "node:assert/strict";
import { test } from "node:test";
import { dateTicks, placed } from "../../pages/data/components/against/placing.js";

const seconds = (text) => Date.parse(`${text}Z`) / 1000;
const labels = (ticks) => ticks.map((tick) => tick.label);
const between = (from, to, count) => labels(dateTicks([seconds(from), seconds(to)], count));

test("dates are marked at round moments, as finely as they differ", () => {
  assert.deepEqual(between("1948-03-01T00:00", "2003-01-01T00:00", 3), ["1960", "1980", "2000"]);
  assert.deepEqual(between("2019-12-20T00:00", "2020-08-01T00:00", 3), ["2020-01", "2020-04", "2020-07"]);
  assert.deepEqual(between("2020-02-27T12:00", "2020-03-01T06:00", 3), ["2020-02-28", "2020-02-29", "2020-03-01"]);
  assert.deepEqual(between("2020-01-01T09:50", "2020-01-01T11:10", 2), ["2020-01-01 10:00", "2020-01-01 11:00"]);
});

test("a missing value has a lane of its own, which a zoom can leave out", () => {
  const { at, axis } = placed({ values: [0, 1, null], offsets: [0, 0.25, 0], lanes: ["a", "b"], isDate: false }, "NA");
  assert.deepEqual(at, [0, 1.25, 2]);
  assert.deepEqual(labels(axis(3).ticks), ["a", "b", "NA"]);
  assert.deepEqual(labels(axis(3, [0.5, 1.5]).ticks), ["b"]);
});

test("the largest numbers and a lone gap still have places", () => {
  for (const values of [[1e308, -1e308, 0], [1e-320, 0, null], [null, null, null]]) {
    assert.ok(placed({ values, offsets: [0, 0, 0], lanes: [], isDate: false }, "NA").at.every(Number.isFinite));
  }
});
