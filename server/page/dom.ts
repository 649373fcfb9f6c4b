export type Child = Node | string;

/** The only way that the page makes markup. A string always becomes a text node. */
export function element(tag: string, className: string, ...children: readonly Child[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) made.append(child);
  return made;
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function table(heading: readonly string[], rows: readonly (readonly (Child | number)[])[]): HTMLElement {
  const row = (tag: string, cells: readonly (Child | number)[]): HTMLElement =>
    element("tr", "", ...cells.map((cell) => element(tag, "", typeof cell === "number" ? count(cell) : cell)));
  return element("table", "", row("th", heading), ...rows.map((cells) => row("td", cells)));
}

/** The parts lie end to end, the second one paler. */
export function bar(whole: number, ...parts: readonly number[]): HTMLElement {
  const segments = parts.map((part) => {
    const segment = element("span", "");
    segment.style.width = `${(100 * part) / whole}%`;
    return segment;
  });
  return element("div", "bar", ...segments);
}

export function count(value: number): string {
  return value.toLocaleString("en-US");
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function showProblem(problem: unknown): void {
  byId("problem").textContent = problem instanceof Error ? problem.message : String(problem);
}
