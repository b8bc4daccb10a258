/** The helpers for lists agree with the plain ways to do the same. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { countLeading, firstOfEach, lastOfEach, sortedBy } from "../src/workspace/lists.ts";

const rows = fc.array(fc.record({ rank: fc.constantFrom(-Infinity, -1, 0, 2), name: fc.constantFrom("", "B", "a") }));
const check = (...args) => fc.assert(fc.property(...args), { seed: 1 });

Deno.test("sortedBy sorts by each key in turn, and keeps the order of equals", () => {
  check(rows, (items) => {
    const expected = items.toSorted((a, b) => a.rank - b.rank || Number(a.name > b.name) - Number(a.name < b.name));
    assert.ok(sortedBy(items, ({ rank, name }) => [rank, name]).every((item, i) => item === expected[i]));
  });
});

Deno.test("firstOfEach and lastOfEach keep one item for each key, where the key first occurs", () => {
  check(rows, (items) => {
    const names = [...new Set(items.map(({ name }) => name))];
    const nameOf = ({ name }) => name;
    assert.deepEqual(firstOfEach(items, nameOf), names.map((name) => items.find((one) => one.name === name)));
    assert.deepEqual(lastOfEach(items, nameOf), names.map((name) => items.findLast((one) => one.name === name)));
  });
});

Deno.test("countLeading counts what a filter keeps of a sorted list", () => {
  check(fc.array(fc.nat(9)), fc.nat(9), (numbers, limit) => {
    const isBelow = (number) => number < limit;
    assert.equal(countLeading(numbers.toSorted(), isBelow), numbers.filter(isBelow).length);
  });
});
