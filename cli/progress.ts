import { SingleBar } from "cli-progress";
import type { Progress } from "../model/job.js";

const logIntervalMs = 10_000;

/** One bar on a terminal. In a log or a notebook, a line for each stage and one every few seconds. */
export class ProgressDisplay {
  private bar?: SingleBar;
  private readonly loggedAt = new Map<string, number>();

  constructor(private readonly stream: NodeJS.WriteStream) {}

  readonly report = ({ stage, done, total }: Progress): void => {
    const count = total !== undefined ? `${done}/${total}` : done > 0 ? String(done) : "";
    if (this.stream.isTTY) {
      this.bar ??= this.startBar();
      this.bar.update(total ? done / total : 0, { stage, count });
    } else if (Date.now() - (this.loggedAt.get(stage) ?? 0) >= logIntervalMs) {
      this.loggedAt.set(stage, Date.now());
      this.stream.write(`${`${stage} ${count}`.trimEnd()}\n`);
    }
  };

  readonly notify = (message: string): void => {
    this.clearBar();
    this.stream.write(`${message}\n`);
  };

  readonly finish = (): void => {
    this.clearBar();
    this.loggedAt.clear();
  };

  private startBar(): SingleBar {
    const bar = new SingleBar({
      stream: this.stream,
      format: "{bar} {stage} {count}",
      barsize: 24,
      barCompleteChar: "█",
      barIncompleteChar: "░",
      clearOnComplete: true,
      linewrap: true,
    });
    bar.start(1, 0, { stage: "", count: "" });
    return bar;
  }

  private clearBar(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
