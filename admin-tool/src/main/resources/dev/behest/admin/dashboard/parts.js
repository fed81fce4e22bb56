"use strict";
// Small parts that every section uses. Text reaches the page only as text nodes.

const PALETTE = ["#2f6fde", "#2ca58d", "#8e5bd9", "#1b9ec9", "#d65fa6", "#7aa620", "#35478c", "#8a6d4b"];
const COLOURS = { fetch: "#f08c2e", failed: "#d1453b", short: "#8793a1", idle: "#e4e8ee" };
const colourByProcedure = new Map();

function colourOf(procedure) {
  if (!colourByProcedure.has(procedure)) {
    colourByProcedure.set(procedure, PALETTE[colourByProcedure.size % PALETTE.length]);
  }
  return colourByProcedure.get(procedure);
}

function byId(id) {
  return document.getElementById(id);
}

// A name such as "div.row" gives the tag and its classes.
function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...present(children));
  return made;
}

function present(children) {
  return children.flat().filter((child) => child !== null && child !== undefined && child !== false);
}

function button(name, text, action) {
  return Object.assign(element(name, text), { type: "button", onclick: action });
}

const lastShown = new Map();

// Draws a part of the page again only if its data has changed. It is hidden if the data is null.
function show(id, data, draw) {
  const text = JSON.stringify(data);
  if (lastShown.get(id) !== text) {
    lastShown.set(id, text);
    const scrolled = byId(id).querySelector(".scroll")?.scrollTop;
    byId(id).hidden = data === null;
    byId(id).replaceChildren(...(data === null ? [] : present([draw(data)])));
    byId(id).querySelector(".scroll")?.scrollTo(0, scrolled ?? 0);
  }
}

function figure(value) {
  return value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

function count(value, noun) {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}

function time(seconds) {
  if (seconds >= 600) return seconds >= 7200 ? `${figure(seconds / 3600)} h` : `${figure(seconds / 60)} min`;
  if (seconds >= 1 || seconds === 0) return `${figure(seconds)} s`;
  return seconds >= 1e-3 ? `${figure(seconds * 1e3)} ms` : `${figure(seconds * 1e6)} µs`;
}

function bytes(value) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, value)) / 3));
  return `${figure(value / 1000 ** power)} ${["B", "KB", "MB", "GB"][power]}`;
}

function percent(fraction) {
  return `${Math.round(100 * (fraction || 0))}%`;
}

function state(name) {
  return element(`span.state.${name}`, name);
}

function key(colour) {
  const swatch = element("span.key");
  swatch.style.background = colour;
  return swatch;
}

// Each part is a fraction and a colour.
function bar(parts, name = "div.bar") {
  return element(name, parts.map(([fraction, colour]) => {
    const part = element("span");
    Object.assign(part.style, { width: `${100 * (fraction || 0)}%`, background: colour });
    return part;
  }));
}

function table(headings, rows) {
  return element("table",
    headings.length > 0 && element("tr", headings.map((heading) => element("th", heading))),
    rows.map((row) => element("tr", row.map((cell) => element("td", cell)))));
}

function nowrap(text) {
  return element("span.figure", text);
}
