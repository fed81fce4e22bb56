"use strict";
// The timeline, by ECharts, and the order graph, by Graphviz.

const LANE_PIXELS = 22;

class TimelineChart {
  // onZoom is given the window in seconds, or null for all of it.
  constructor(onOrder, onZoom) {
    this.onOrder = onOrder;
    this.onZoom = onZoom;
    this.window = null;
  }

  draw(timeline) {
    byId("timeline-box").hidden = timeline === null;
    if (timeline === null) return;
    this.timeline = timeline;
    const pixels = Math.max(6, Math.min(LANE_PIXELS, 600 / timeline.lanes.length));
    byId("timeline").style.height = `${70 + pixels * timeline.lanes.length}px`;
    byId("timeline-note").replaceChildren(
      key(COLOURS.idle), "idle  ", key(COLOURS.fetch), "fetching  ", key(COLOURS.short), "short orders  ",
      key(COLOURS.failed), "failed", timeline.moreLanes > 0 ? `; ${count(timeline.moreLanes, "more lane")} not shown` : "");
    this.chart ??= this.create();
    this.chart.resize();
    const [startValue, endValue] = this.window ?? [0, timeline.seconds];
    const idle = timeline.lanes.flatMap((lane, row) => lane.present.map((stay) => ({ ...stay, lane: row, use: "idle" })));
    this.chart.setOption({
      xAxis: { max: timeline.seconds },
      yAxis: { data: timeline.lanes.map((lane) => lane.name) },
      dataZoom: [{ startValue, endValue }],
      series: [{ data: [...idle, ...timeline.bars].map(TimelineChart.itemOf) }],
    });
  }

  reset() {
    this.window = null;
  }

  create() {
    const chart = echarts.init(byId("timeline"));
    chart.setOption({
      animation: false,
      grid: { left: 160, right: 24, top: 4, bottom: 62 },
      xAxis: { min: 0, splitLine: { show: false }, axisLabel: { formatter: time, showMaxLabel: false } },
      yAxis: { type: "category", inverse: true, axisTick: { show: false }, axisLabel: { width: 150, overflow: "truncate" } },
      dataZoom: [{ type: "slider", filterMode: "weakFilter", height: 18, bottom: 8, showDataShadow: false, labelFormatter: "" }],
      // A string would be read as HTML.
      tooltip: { formatter: (item) => TimelineChart.describe(item.data.bar) },
      series: [{ type: "custom", renderItem: TimelineChart.shapeOf, progressive: 0, encode: { x: [1, 2], y: 0 } }],
    });
    chart.on("click", (item) => item.data?.bar?.id && this.onOrder(item.data.bar.id));
    chart.on("datazoom", () => {
      const { start, end, startValue, endValue } = chart.getOption().dataZoom[0];
      this.window = start <= 0 && end >= 100 ? null : [startValue, endValue];
      this.onZoom();
    });
    addEventListener("resize", () => chart.resize());
    return chart;
  }

  static itemOf(bar) {
    const color = COLOURS[bar.use] ?? (bar.procedure === null ? COLOURS.short : colourOf(bar.procedure));
    const opacity = bar.use === "idle" || bar.use === "failed" ? 1 : (bar.use === "help" ? 0.6 : 1) * (0.25 + 0.75 * bar.load);
    return { value: [bar.lane, bar.start, bar.end], itemStyle: { color, opacity }, bar };
  }

  static shapeOf({ coordSys }, api) {
    const [left, middle] = api.coord([api.value(1), api.value(0)]);
    const width = api.coord([api.value(2), api.value(0)])[0] - left;
    const height = 0.8 * api.size([0, 1])[1];
    // A hairline parts one order from the next.
    const whole = { x: left, y: middle - height / 2, width: width > 4 ? width - 1 : Math.max(1, width), height };
    const shape = echarts.graphic.clipRectByRect(whole, coordSys);
    return shape && { type: "rect", shape, style: { fill: api.visual("color"), opacity: api.visual("opacity") } };
  }

  static describe(bar) {
    if (bar.use === "idle") return element("div", "idle");
    const use = { fetch: "fetching for ", help: "helping ", failed: "failed: " }[bar.use] ?? "";
    return element("div",
      element("b", use, bar.procedure ?? "short orders"), " ", bar.calledAt,
      element("div", time(bar.end - bar.start), bar.count > 1 && `, with ${count(bar.count - 1, "other")}`));
  }
}

class OrderGraph {
  constructor(onOrder) {
    this.dot = null;
    byId("graph").onclick = (event) => {
      const node = event.target.closest('[id^="order-"]');
      if (node) onOrder(node.id.slice("order-".length));
    };
  }

  async draw(dot) {
    byId("graph-box").hidden = dot === null;
    if (dot === null || dot === this.dot) return;
    this.dot = dot;
    this.viz ??= new Viz();
    try {
      byId("graph").replaceChildren(await this.viz.renderSVGElement(dot));
    } catch (problem) {
      // An instance is of no use after an error.
      this.viz = null;
      byId("graph").replaceChildren(element("p.soft", `The graph cannot be laid out: ${problem.message}`));
    }
  }
}
