// The replay page: fills in the lists, and connects them and the keys to the map.

import { button, byId, element, fillList, markCurrent } from "./elements.js";
import { EventList } from "./event_list.js";
import { listenToGestures } from "./gestures.js";
import { Grid } from "./grid.js";
import { MapView } from "./map_view.js";
import { contentsOf, describeCell, findPlace, placeName } from "./places.js";
import { Replay } from "./replay.js";
import { Transport } from "./transport.js";

/** @import { Note, PageData } from "./data.d.ts" */
/** @import { ReplayEvent } from "./replay.js" */

const MOST_PLACES = 100;
const FIRST_NOTES = 5;

/** @type {PageData} */
const page = JSON.parse(byId("data", HTMLScriptElement).text);
const canvas = byId("map", HTMLCanvasElement);
const cellLabel = byId("cell", HTMLElement);
const placeInput = byId("place", HTMLInputElement);
const grid = new Grid(page.map);
const view = new MapView(canvas, grid);
const { markers, viewport } = view;
const transport = new Transport(view, Math.max(0, ...page.plays.map((play) => play.steps)), onStep);

/** @type {EventList | undefined} */
let eventList;
let eventsShown = -1;
/** @type {[number, number] | undefined} Where the mouse is over the map. */
let mouse;
/** @type {number | string | undefined} The cell last tapped or gone to, or why there is none. */
let picked;

/**
 * @param {number[]} sprites
 * @param {string} text
 */
function chip(sprites, text) {
  const icons = sprites.map((sprite) => view.sprites.image(page.map.sprites[sprite], 72));
  return element("li", "", ...icons, text);
}

/** @param {Replay} replay */
function onStep(replay) {
  if (page.hasLayers || replay.done === eventsShown) return;
  eventsShown = replay.done;
  eventList?.follow();
  const chips = page.map.counters.flatMap(({ sprite, text, isAlwaysShown }, index) =>
    isAlwaysShown || grid.counters[index] > 0 ? [chip([sprite], text.join(`${grid.counters[index]}`))] : []);
  fillList("inventory", chips.length > 0 ? chips : [element("li", "faint", "nothing")]);
}

/** @param {number} index */
function choosePlay(index) {
  if (view.replay?.data === page.plays[index]) return;
  const replay = new Replay(grid, page.plays[index]);
  transport.load(replay);
  if (!page.hasLayers) eventList = new EventList(replay, chooseEvent);
  eventsShown = -1;
}

/**
 * Zooms to some cells and names the first. On a narrow screen the map may be scrolled away.
 * @param {number[]} cells
 */
function showCells(cells) {
  picked = cells[0];
  mouse = undefined;
  viewport.frame(cells);
  view.redraw();
  byId("viewer", HTMLElement).scrollIntoView({ block: "nearest" });
}

/** @param {ReplayEvent} event */
function chooseEvent(event) {
  transport.jumpTo(event.step);
  showCells([event.cell]);
}

/**
 * @param {Note} note
 * @param {number} index
 */
function chooseNote(note, index) {
  markers.chosenNote = note;
  markCurrent(noteRows, index);
  if (note.play === null) {
    transport.pause();
  } else {
    choosePlay(note.play);
    transport.jumpTo(Infinity);
  }
  const cells = [note.cell, ...note.blamed, ...note.also];
  const places = cells.slice(0, MOST_PLACES).map((cell) =>
    button("", () => showCells([cell]), `${contentsOf(grid, cell)[0]} at ${placeName(grid, cell)}`));
  if (cells.length > MOST_PLACES) {
    places.push(element("span", "faint", `and ${cells.length - MOST_PLACES} more, ringed on the map`));
  }
  document.querySelector(".places")?.remove();
  if (places.length > 1) noteRows[index].after(element("div", "places", ...places));
  showCells([note.cell, ...note.blamed]);
}

/** Runs with each frame, so that the label follows every step, pan and zoom. */
function nameCell() {
  const event = mouse && markers.eventAt(mouse);
  const place = event?.cell ?? (mouse && viewport.cellAt(...mouse)) ?? picked;
  const cell = typeof place === "number" && viewport.shows(place, viewport.scale) ? place : undefined;
  const problem = typeof place === "string" ? place : undefined;
  markers.chosenCell = cell;
  canvas.classList.toggle("on-event", event !== undefined);
  cellLabel.className = problem ? "fatal" : cell === undefined ? "faint" : "";
  const text = cell === undefined
    ? problem ?? "Point at a cell to name it."
    : `${describeCell(grid, cell)}${event ? ` · step ${event.step}: ${event.text}` : ""}`;
  if (cellLabel.textContent !== text) cellLabel.textContent = text;
}

/** @type {Record<string, ((event: KeyboardEvent) => void) | undefined>} */
const keys = {
  "+": () => viewport.zoom(1.5),
  "=": () => viewport.zoom(1.5),
  "-": () => viewport.zoom(1 / 1.5),
  0: () => viewport.fit(),
  g: () => placeInput.select(),
  ...(page.plays.length > 0 && {
    " ": () => transport.toggle(),
    ArrowLeft: (event) => transport.nudge(-1, event.shiftKey),
    ArrowRight: (event) => transport.nudge(1, event.shiftKey),
    ArrowUp: () => transport.nudge(-1, true),
    ArrowDown: () => transport.nudge(1, true),
    Home: () => transport.jumpTo(0),
    End: () => transport.jumpTo(Infinity),
  }),
};

/** A control reached by Tab keeps its own keys. One that was clicked hands them back to the map. */
function listenToKeys() {
  const focusMap = () => canvas.focus({ preventScroll: true });
  let usingKeys = false;
  document.addEventListener("pointerdown", () => (usingKeys = false));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") usingKeys = true;
    if (key === "Escape") focusMap();
    if (event.ctrlKey || event.metaKey || event.altKey || target === placeInput) return;
    const menuKey = target instanceof HTMLSelectElement && !/^Arrow(Left|Right)$/.test(key);
    if (usingKeys && (menuKey || (key === " " && target instanceof HTMLButtonElement))) return;
    const action = keys[key];
    if (!action) return;
    event.preventDefault();
    if (!usingKeys) focusMap();
    action(event);
  });
  // A row that turns the page of events is gone once pressed, and the focus must not go with it.
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("button")) return;
    if (!usingKeys) focusMap();
    else if (document.activeElement === document.body) eventList?.rows[0].focus();
  });
  transport.speedMenu.addEventListener("change", () => usingKeys || focusMap());
  byId("go", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    if (placeInput.value.trim() === "") return placeInput.focus();
    picked = findPlace(grid, placeInput.value);
    mouse = undefined;
    view.redraw();
    if (typeof picked === "string") return;
    showCells([picked]);
    focusMap();
  });
}

const noteRows = page.notes.map((note, index) => {
  const tag = Object.assign(element("span", "tag", note.tag), { title: note.tone });
  tag.style.background = note.colour;
  return button("row", () => chooseNote(note, index), tag, element("span", "", note.message));
});

function fillPage() {
  const headline = byId("headline", HTMLElement);
  headline.textContent = page.headline;
  headline.style.color = page.verdictColour;
  byId("about", HTMLElement).textContent = [page.title, ...page.remarks].join(" · ");
  byId("transport", HTMLElement).hidden = page.plays.length === 0;
  if (page.map.areas.length > 1) placeInput.placeholder = "level:x,y";

  const leftOut = page.noteCount - page.notes.length;
  const rest = leftOut > 0 ? [element("div", "row faint", `and ${leftOut} more; --json lists all`)] : [];
  const titles = new Map([["unreached", "Out of reach"], ["repair", "Repairs"]]);
  const title = titles.get(page.notes.at(0)?.tone ?? "") ?? "Findings";
  byId("findings-title", HTMLElement).textContent = `${title} (${page.noteCount})`;
  /** @param {HTMLElement[]} rows */
  const list = (rows) => fillList("findings", rows.map((row) => element("li", "", row)));
  const more = button("row more", () => {
    list([...noteRows, ...rest]);
    noteRows[FIRST_NOTES].focus();
  }, `Show ${noteRows.length - FIRST_NOTES} more`);
  list(noteRows.length > FIRST_NOTES + 1 ? [...noteRows.slice(0, FIRST_NOTES), more] : noteRows);
  fillList("legend", page.legend.map(({ sprites, text }) => chip(sprites, text)));
  fillList("order", page.order.map((text, index) =>
    element("li", "row", element("span", "tag", `Round ${index + 1}`), element("span", "", text))));
  fillList("inventory", []);
  fillList("events", []);
}

fillPage();
markers.notes = page.notes;
view.onFrame = nameCell;
listenToKeys();
listenToGestures(viewport, {
  onHover(spot) {
    mouse = spot;
    view.redraw();
  },
  onTap(spot) {
    const event = markers.eventAt(spot);
    if (event) return chooseEvent(event);
    picked = viewport.cellAt(...spot);
    view.redraw();
  },
});
byId("zoom-in", HTMLElement).addEventListener("click", () => viewport.zoom(1.5));
byId("zoom-out", HTMLElement).addEventListener("click", () => viewport.zoom(1 / 1.5));
byId("zoom-fit", HTMLElement).addEventListener("click", () => viewport.fit());
viewport.resize();
if (page.plays.length > 0) {
  choosePlay(0);
  transport.show(page.hasLayers ? Infinity : 0);
}
