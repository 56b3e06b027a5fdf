import { expect, test } from "@playwright/test";
import { Axis, Scale, ticksOf } from "../src/tree/axis";
import { Heights } from "../src/widgets/heights";

/** A seeded generator of whole numbers below a limit. */
function numbers(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

test("row offsets agree with adding the heights up", () => {
  const below = numbers(1);
  const plain = Array.from({ length: 300 }, () => 26);
  const heights = new Heights(plain.length, 26);
  for (let turn = 0; turn < 200; turn++) {
    const [changed, height, asked] = [below(plain.length), 1 + below(900), below(plain.length)];
    plain[changed] = height;
    heights.set(changed, height);
    const start = plain.slice(0, asked).reduce((sum, each) => sum + each, 0);
    expect([heights.startOf(asked), heights.indexAt(start)]).toEqual([start, asked]);
  }
});

test("a time survives the trip to a pixel, and no tick lies in a gap", () => {
  const below = numbers(2);
  for (let turn = 0; turn < 100; turn++) {
    let end = 1.8e12;
    const later = () => {
      end += 1 + below(10 ** (2 + below(7)));
      return end;
    };
    const gaps = Array.from({ length: below(5) }, (): [number, number] => [later(), later()]);
    const whole = new Scale(new Axis(1.8e12, later(), gaps), null, 800);
    const scale = new Scale(whole.axis, whole.zoomed(1 + below(20), below(800)), 800);
    const time = 1.8e12 + below(end - 1.8e12);
    expect(scale.timeAt(scale.x(time))).toBeCloseTo(time, -1);
    const ticks = ticksOf(scale).map(({ x }) => scale.timeAt(x));
    expect(ticks.filter((tick) => gaps.some(([from, to]) => tick > from + 1 && tick < to - 1))).toEqual([]);
  }
});
