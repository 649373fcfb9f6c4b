/** A run of small numbers and a table of strings. On it, 0 always means "absent". */
type Tape = readonly [strings: readonly string[], numbers: readonly number[]];

/** Ids start at -1, for an opaque expression. */
const NUMBER_SHIFT = 2;

export class TapeWriter {
  private readonly strings = new Map<string, number>();
  private readonly numbers: number[] = [];

  number(value: number | undefined): this {
    this.numbers.push(value === undefined ? 0 : value + NUMBER_SHIFT);
    return this;
  }

  flag(value: true | undefined): this {
    this.numbers.push(value ? 1 : 0);
    return this;
  }

  text(value: string | undefined): this {
    let index = value === undefined ? 0 : this.strings.get(value);
    if (index === undefined) this.strings.set(value as string, (index = this.strings.size + 1));
    this.numbers.push(index);
    return this;
  }

  list<T>(items: readonly T[] | undefined, write: (tape: TapeWriter, item: T) => void): this {
    this.numbers.push(items === undefined ? 0 : items.length + 1);
    if (items !== undefined) for (const item of items) write(this, item);
    return this;
  }

  ids(items: readonly number[] | undefined): this {
    return this.list(items, (tape, item) => tape.number(item));
  }

  texts(items: readonly string[] | undefined): this {
    return this.list(items, (tape, item) => tape.text(item));
  }

  toString(): string {
    return JSON.stringify([[...this.strings.keys()], this.numbers] satisfies Tape);
  }
}

/** Each method reads what the writer's method of its name wrote. An absent value comes back as undefined. */
export class TapeReader {
  private readonly strings: readonly string[];
  private readonly numbers: readonly number[];
  private position = 0;

  constructor(packed: string) {
    [this.strings, this.numbers] = JSON.parse(packed) as Tape;
  }

  number(): number {
    const value = this.next();
    return (value === 0 ? undefined : value - NUMBER_SHIFT) as number;
  }

  flag(): true | undefined {
    return this.next() === 0 ? undefined : true;
  }

  text<T extends string = string>(): T {
    const index = this.next();
    return (index === 0 ? undefined : this.strings[index - 1]) as T;
  }

  list<T>(read: (tape: TapeReader) => T): T[] | undefined {
    const length = this.next() - 1;
    if (length < 0) return undefined;
    // Pushing would leave spare room in each of a great many short lists.
    const items = Array<T>(length);
    for (let at = 0; at < length; at++) items[at] = read(this);
    return items;
  }

  ids(): number[] | undefined {
    return this.list((tape) => tape.number());
  }

  texts<T extends string = string>(): T[] | undefined {
    return this.list((tape) => tape.text<T>());
  }

  private next(): number {
    return this.numbers[this.position++] as number;
  }
}
