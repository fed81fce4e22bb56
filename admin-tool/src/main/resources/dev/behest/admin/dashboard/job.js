"use strict";
// The sections about one job, and the panel about one order.

const MOST_LINES = 6;

function progressOf(job) {
  if (job.state === "finished") return 1;
  return job.progress ?? (job.ordersMade > 0 ? job.ordersRun / job.ordersMade : 0);
}

function progressBar(job) {
  const colour = { finished: "var(--green)", failed: "var(--red)", cancelled: "var(--soft)" }[job.state] ?? "var(--blue)";
  return bar([[progressOf(job), colour]]);
}

function commandLine(job) {
  return [job.program, ...job.arguments].join(" ");
}

function orderLink(order, app) {
  return button("button.link", order.procedure, () => app.openOrder(order.id));
}

function drawJob(job, app) {
  const report = job.report;
  const isLive = job.state === "running" || job.state === "queued";
  drawHead(job, isLive && app.isLive, app);
  byId("verdict").className = report?.verdict.kind === "slots_busy" && !job.waitingFor ? "good" : "";
  show("verdict", [job.waitingFor, report?.verdict, isLive], ([waitingFor, verdict]) => {
    if (waitingFor) return `Waiting for ${waitingFor}.`;
    if (!verdict) return isLive ? "The job has not started." : "This job has no trace.";
    const [first, ...rest] = verdict.text.split(/(?<=\.) /);
    return [element("b", isLive ? "So far: " : "", first), " ", rest.join(" "), " ", element("span.soft", verdict.devices)];
  });
  show("tiles", report, drawTiles);
  const hasFailures = job.failures.length > 0 || job.failure !== null;
  show("failures", hasFailures ? [job.failures, job.failure] : null, () => drawFailures(job, app));
  show("running", isLive && app.isLive ? [job.running, job.runningCount] : null, () => drawRunning(job, app));
  show("lines", report, drawLines);
  show("shares", report, drawShares);
  show("path", report, drawPath);
}

function drawHead(job, mayCancel, app) {
  // The button stays in place while the figures beside it change, or a click could miss it.
  show("head", [job.id, job.state, mayCancel], () => [
    element("div.row",
      element("h1.clip", commandLine(job)), state(job.state), Object.assign(element("span.soft.figure"), { id: "counts" }),
      mayCancel && Object.assign(button("button", "Cancel job", () => app.cancel(job)), { id: "cancel" })),
    Object.assign(element("div"), { id: "progress" }),
  ]);
  byId("counts").textContent = present([
    job.id,
    job.seconds !== null && time(job.seconds),
    job.progress !== null && `${percent(job.progress)} done`,
    `${figure(job.ordersRun)} of ${count(job.ordersMade, "order")} run`,
  ]).join(" · ");
  byId("progress").replaceChildren(progressBar(job));
}

function drawTiles(report) {
  return [
    [time(report.seconds), "time in main"],
    [time(report.workSeconds), "total work"],
    [time(report.criticalPathSeconds), "critical path"],
    [`${figure(report.speedUp)} ×`, `speed-up, of ${figure(report.speedUpAllowed)} allowed`],
    [bytes(report.bytesMoved), `moved, ${count(report.cacheHits.values + report.cacheHits.results, "cache hit")}`],
  ].map(([value, meaning]) => element("div.tile", element("b", value), element("span.soft", meaning)));
}

function drawFailures(job, app) {
  const firstLine = (text) => text.split("\n")[0];
  return [
    element("h2", job.failures.length > 0 ? "Failed orders" : "Failure"),
    job.failures.length === 0
      ? element("pre", job.failure)
      : table([], job.failures.slice(0, MOST_LINES).map((order) =>
        [orderLink(order, app), order.calledAt, order.client, firstLine(order.failure)])),
    job.failures.length > MOST_LINES && element("div.soft", "'behest orders' lists the rest."),
  ];
}

function drawRunning(job, app) {
  const rows = job.running.map((order) => [
    [key(colourOf(order.procedure)), orderLink(order, app)],
    order.calledAt,
    nowrap(order.client),
    nowrap(time(order.seconds)),
    order.progress !== null
      ? element("div.row", bar([[order.progress, "var(--blue)"]]), nowrap(percent(order.progress)))
      : order.fetching && "fetching",
  ]);
  return [
    element("h2", "Running now ", element("small", `${count(job.runningCount, "order")}, longest first`)),
    element("div.scroll", table(["Procedure", "Called at", "Client", "For", ""], rows)),
  ];
}

function shareRow(line, whole, cells) {
  const colour = colourOf(line.procedure);
  return [
    [key(colour), line.procedure], ...cells, nowrap(time(line.seconds)),
    element("div.row", bar([[line.seconds / whole, colour]]), nowrap(percent(line.seconds / whole))),
  ];
}

function drawLines(report) {
  return [
    element("h2", "Where the work is"),
    table(["Procedure", "Called at", "Orders", "Longest", "Total", ""], report.lines.slice(0, MOST_LINES).map((line) =>
      shareRow(line, report.workSeconds, [line.calledAt, nowrap(figure(line.orders + line.folded)), nowrap(time(line.longestSeconds))]))),
  ];
}

function drawPath(report) {
  return [
    element("h2", "Critical path ", element("small", "no cluster can shorten this")),
    table(["Procedure", "Called at", "Up to", "Time", ""], report.criticalLines.slice(0, MOST_LINES).map((line) =>
      shareRow(line, report.criticalPathSeconds, [line.calledAt, line.upTo]))),
  ];
}

function drawShares({ slotSeconds: slots, periodSeconds: periods }) {
  const stack = (title, parts) => {
    const whole = parts.reduce((sum, [, seconds]) => sum + seconds, 0);
    return [
      element("h2", title),
      bar(parts.map(([, seconds, colour]) => [seconds / whole, colour]), "div.bar.thick"),
      element("div.legend", parts.map(([name, seconds, colour]) => element("span", key(colour), `${name} ${percent(seconds / whole)}`))),
    ];
  };
  return [
    ...stack("The slots' time", [
      ["compute", slots.compute, "var(--green)"], ["transfer", slots.transfer, COLOURS.fetch],
      ["overhead", slots.overhead, COLOURS.short], ["waiting", slots.waiting, COLOURS.idle]]),
    ...stack("Periods", [
      ["fully parallel", periods.fullyParallel, "var(--green)"], ["partly parallel", periods.partlyParallel, "#a6d6b9"],
      ["serial", periods.serial, COLOURS.idle]]),
  ];
}

// Asks for an order's calls when it is opened. An order that is open stays so as the job goes on.
class CallTree {
  constructor(app) {
    this.app = app;
    this.reset();
  }

  reset() {
    this.pagesOpen = new Map();
  }

  async draw(hasTrace) {
    const top = hasTrace ? await this.load(null) : null;
    byId("tree-box").hidden = top === null;
    show("tree", top, () => this.list(top, null));
  }

  async load(parent) {
    const level = { orders: [], more: 0 };
    for (let page = 0; page < (this.pagesOpen.get(parent) ?? 1); page++) {
      const next = await this.app.ask("tree", { order: parent, skip: level.orders.length });
      if (next === null) return { ...level, isCut: true };
      level.orders.push(...next.orders.map((order) => ({ ...order })));
      level.more = next.more;
    }
    for (const order of level.orders) {
      if (parent === null && !this.pagesOpen.has(order.id)) this.pagesOpen.set(order.id, 1);
      order.below = this.pagesOpen.get(order.id) > 0 ? await this.load(order.id) : null;
    }
    return level;
  }

  list(level, parent) {
    const open = (id, pages) => () => {
      this.pagesOpen.set(id, pages);
      this.draw(true);
    };
    const items = level.orders.map((order) => element("li",
      element("div",
        order.calls > 0 ? button("button.link.opener", order.below ? "▾" : "▸", open(order.id, order.below ? 0 : 1)) : element("span.opener"),
        orderLink(order, this.app), element("span.soft", order.calledAt), nowrap(time(order.seconds)),
        order.calls > 0 && element("span.soft", count(order.calls, "call")),
        order.folded > 0 && element("span.soft", `${figure(order.folded)} folded in`),
        order.state !== "finished" && state(order.state)),
      order.below && this.list(order.below, order.id)));
    const rest = level.isCut
      ? element("span.soft", "The rest is in 'behest dashboard'.")
      : level.more > 0 && button("button.link", `${figure(level.more)} more`, open(parent, this.pagesOpen.get(parent) + 1));
    return element("ul", items, rest && element("li", rest));
  }
}

function drawOrder({ traced, record }, app) {
  const order = traced ?? record;
  const head = element("div.row",
    element("h1.clip", order?.procedure ?? "Order"), order && state((record ?? traced).state),
    button("button.link", "Close", () => app.openOrder(null)));
  if (!order) return [head, element("p.soft", "Nothing more is kept of this order here.")];
  const facts = [["id", order.id], ["called at", order.calledAt], ["client", order.client], ["attempts", record?.attempts]];
  const history = [];
  if (traced) {
    facts.push(["own work", time(traced.ownSeconds)], ["with its calls", time(traced.seconds)], ["fetching", time(traced.fetchSeconds)],
      ["inputs", bytes(traced.inputBytes)], ["outputs", bytes(traced.outputBytes)]);
    history.push(...[["made", traced.made], ["ready", traced.ready], ["started", traced.start], [traced.state, traced.end]]
      .map(([event, seconds]) => [event, `${time(Math.max(0, seconds))} into the job`]));
  } else {
    history.push(...["recorded", "started", "ended"].map((event) => [event, record[event]]));
  }
  const section = (title, content) => (content ? [element("h2", title), content] : []);
  const rows = (all) => table([], all.filter(([, value]) => value).map(([name, value]) => [element("span.soft.figure", name), String(value)]));
  return [
    head, rows(facts),
    ...section("History", rows(history)),
    ...section("Portions", traced?.portions.length > 0 && table([], traced.portions.map((portion) =>
      [portion.kind, portion.place, portion.device, nowrap(time(portion.seconds))]))),
    ...section("Failure", record?.failure && element("pre", record.failure)),
    ...section("Log", traced?.output && element("pre", traced.output)),
  ];
}
