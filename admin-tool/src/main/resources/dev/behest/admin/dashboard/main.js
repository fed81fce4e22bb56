"use strict";
// Asks the server once a second, or takes the answers that a report's file holds.

const PERIOD_MILLIS = 1000;
const MOST_CLIENTS_A_SITE = 24;

class App {
  constructor(answers) {
    this.answers = answers;
    this.isLive = answers === null;
    this.token = new URLSearchParams(location.search).get("token");
    this.job = null;
    this.order = null;
    this.traffic = new Map();
    this.timeline = new TimelineChart((id) => this.openOrder(id), () => this.wake?.());
    this.graph = new OrderGraph((id) => this.openOrder(id));
    this.tree = new CallTree(this);
    byId("side").hidden = !this.isLive;
    addEventListener("hashchange", () => this.wake?.());
  }

  async run() {
    do {
      const pause = new Promise((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, PERIOD_MILLIS);
      });
      try {
        if (!document.hidden || !this.isLive) await this.refresh();
        show("problem", null);
      } catch (problem) {
        show("problem", problem.message, (text) => text);
      }
      await pause;
    } while (this.isLive);
  }

  async ask(question, query = {}, method = "GET") {
    if (!this.isLive) {
      return query.skip > 0 ? null : this.answers[query.order ? `${question} ${query.order}` : question] ?? null;
    }
    const given = Object.entries({ job: this.job, ...query }).filter(([, value]) => value !== null);
    const reply = await fetch(`/api/${question}?${new URLSearchParams(given)}`, { method, headers: { Authorization: `Bearer ${this.token}` } })
      .catch(() => {
        throw new Error("The dashboard has stopped, and this is what it last showed. 'behest dashboard' shows jobs that have ended too.");
      });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  }

  async refresh() {
    if (this.isLive) {
      const { jobs, clients } = await this.ask("overview");
      this.choose(location.hash.slice(1) || jobs[0]?.id || null);
      show("jobs", [jobs, this.job], () => jobs.map((job) => this.jobEntry(job)));
      this.drawClients(clients);
      if (this.job === null) return show("verdict", "none", () => "There are no jobs yet. Start one with 'behest run' or 'behest submit'.");
    }
    const job = await this.ask("job");
    document.title = `${job.program} – Behest`;
    drawJob(job, this);
    const [from, to] = this.timeline.window ?? [null, null];
    const view = JSON.stringify([job.id, job.report, from, to]);
    if (view !== this.lastView) {
      this.timeline.draw(job.report && await this.ask("timeline", { from, to }));
      await this.graph.draw(job.dot);
      await this.tree.draw(job.report !== null);
      await this.refreshOrder();
      this.lastView = view;
    }
    this.drawLog((await this.ask("log"))?.text);
  }

  choose(job) {
    if (job !== this.job) {
      this.job = job;
      this.timeline.reset();
      this.tree.reset();
      this.openOrder(null);
    }
  }

  openOrder(id) {
    this.order = id;
    return this.refreshOrder();
  }

  async refreshOrder() {
    const id = this.order;
    const detail = id === null ? null : await this.ask("order", { order: id }) ?? {};
    if (id === this.order) show("order", detail, () => drawOrder(detail, this));
  }

  async cancel(job) {
    if (!confirm(`Cancel job ${job.id}?`)) return;
    await this.ask("cancel", { job: job.id }, "POST").catch((problem) => alert(problem.message));
    this.wake();
  }

  jobEntry(job) {
    const entry = element(job.id === this.job ? "a.entry.chosen" : "a.entry",
      element("div.row", element("span.clip", commandLine(job)), state(job.state)),
      element("div.row", element("small", job.id), element("small", job.seconds !== null && time(job.seconds))),
      job.state === "running" && progressBar(job));
    entry.href = `#${job.id}`;
    return entry;
  }

  drawClients(clients) {
    const now = performance.now() / 1000;
    const before = this.traffic;
    this.traffic = new Map();
    for (const client of clients) {
      client.fetched = client.largeValueBytes.fromClients + client.largeValueBytes.fromServer;
      const last = before.get(client.id);
      client.rate = last ? Math.max(0, client.fetched - last.fetched) / (now - last.now) : 0;
      this.traffic.set(client.id, { fetched: client.fetched, now });
    }
    const sites = Map.groupBy(clients.filter((client) => client.slots > 0), (client) => client.site);
    show("clients", [...sites], () => sites.size === 0
      ? element("div.soft", "None with slots has joined.")
      : [...sites].flatMap(([site, members]) => App.siteEntries(site, members)));
  }

  static siteEntries(site, clients) {
    const sum = (field) => clients.reduce((total, client) => total + client[field], 0);
    return present([
      element("div.row.site", element("span.clip", site), element("small.figure", `${sum("busySlots")} of ${sum("slots")} busy`)),
      clients.slice(0, MOST_CLIENTS_A_SITE).map((client) => element("div.entry",
        element("div.row", element("span.clip", client.id), element("small.figure", `${client.busySlots}/${client.slots}`)),
        bar([[client.busySlots / client.slots, "var(--green)"]]),
        element("small", `${count(client.ordersRun, "order")} · ${bytes(client.fetched)} in`, client.rate > 0 && `, ${bytes(client.rate)}/s`),
        client.devices.map((device) => element("div.clip", element("small", device.name))))),
      clients.length > MOST_CLIENTS_A_SITE && element("div.entry.soft", `and ${clients.length - MOST_CLIENTS_A_SITE} more`),
    ]);
  }

  drawLog(text) {
    const log = byId("log");
    const wasAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 4;
    byId("log-box").hidden = !text;
    show("log", text || null, () => text);
    if (wasAtEnd) log.scrollTop = log.scrollHeight;
  }
}

new App(JSON.parse(byId("answers").textContent)).run();
