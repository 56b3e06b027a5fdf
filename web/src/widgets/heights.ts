/** The heights of a list's rows: an estimate until a row is measured. Lookups take logarithmic time. */
export class Heights {
  /** A Fenwick tree of each row's difference from the estimate. */
  private readonly sums: Float64Array;
  private readonly measured = new Map<number, number>();

  constructor(
    readonly count: number,
    private readonly estimate: number,
  ) {
    this.sums = new Float64Array(count + 1);
  }

  of(index: number): number {
    return this.measured.get(index) ?? this.estimate;
  }

  set(index: number, height: number): void {
    const change = height - this.of(index);
    if (change === 0) return;
    this.measured.set(index, height);
    for (let i = index + 1; i <= this.count; i += i & -i) this.sums[i] = (this.sums[i] ?? 0) + change;
  }

  /** Where a row starts. The row after the last starts at the total height. */
  startOf(index: number): number {
    let start = index * this.estimate;
    for (let i = index; i > 0; i -= i & -i) start += this.sums[i] ?? 0;
    return start;
  }

  /** The row that covers an offset, or the nearest. */
  indexAt(offset: number): number {
    let low = 0;
    let high = this.count - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
