// Draws the card table, for the review and the drill.
"use strict";
const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const SPOTS = { 2: ["bottom", "top"], 3: ["bottom", "left", "right"], 4: ["bottom", "left", "top", "right"] };
const $ = (id) => document.getElementById(id);
const data = (id) => JSON.parse($(id).textContent);

// Strings only ever become text nodes, so nothing in a record can be taken for markup.
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

const button = (classes, onclick, ...children) => Object.assign(make("button", classes, ...children), { onclick });

function words(text) {
  const parts = text.replace(/(^|[ (])-(?=\d)/g, "$1−").split(/((?:10|[AKQJ9])?[♥♦]| ±[\d.]+)/);
  return parts.map((part, n) => (n % 2 ? make(part[0] == " " ? "small" : "span", /[♥♦]/.test(part) ? "red" : "", part.replace(" ", "\u00a0")) : part));
}

const paragraphs = (classes, texts) => texts.filter(Boolean).map((text) => make("p", classes, words(text)));
const row = (tag, cells) => make("tr", "", cells.map((cell) => make(tag, "", words(String(cell)))));

function face(card, marks = "") {
  if (card == "?") return make("span", "card back");
  const corner = [card[0].replace("T", "10"), SYMBOLS[card[1]]].map((text) => make("i", "", text));
  const element = make("span", `card ${"HD".includes(card[1]) ? "red" : ""} ${marks}`, corner);
  Object.assign(element.dataset, { pip: SYMBOLS[card[1]], card });
  return element;
}

// `marks` has a list of cards for each class. A card that is listed once is marked once.
function fans(cards, isSideways, marks) {
  const lists = Object.entries(marks).map(([mark, list]) => [mark, [...(list ?? [])]]), rows = new Map();
  for (const card of cards) {
    const classes = lists.filter(([, list]) => list.includes(card) && list.splice(list.indexOf(card), 1)).map(([mark]) => mark);
    const suit = isSideways ? card[1] : "";
    rows.set(suit, [...(rows.get(suit) ?? []), make("span", "", face(card, classes.join(" ")))]);
  }
  return rows.size ? [...rows.values()].map((fan) => make("div", "fan", fan)) : make("div", "fan");
}

// `marks` are for the cards of the seat whose turn it is.
function drawTable(hand, scene, marks) {
  const count = hand.seats.length, middle = make("div", "middle");
  const seats = hand.seats.map((name, seat) => {
    const spot = SPOTS[count][(seat - hand.viewer + count) % count], acts = seat === scene.seat;
    const classes = spot + (acts ? " acting" : ""), before = scene.middle[seat];
    if (before) middle.append(make("div", classes, /^.[SHDC]$/.test(before) ? face(before) : make("span", "call", before)));
    const about = [hand.players[seat], seat === hand.dealer && !scene.trump && "dealer"].filter(Boolean).map((text) => ` · ${text}`);
    const cards = fans(scene.hands[seat], spot == "left" || spot == "right", { drawn: scene.drawn[seat], ...(acts ? marks : {}) });
    return make("div", `seat ${classes}`, make("div", "name", name, make("small", "", about)), cards);
  });
  const trump = scene.trump && make("div", "trump", words(`Trump ${SYMBOLS[scene.trump]}`));
  const pile = [face(scene.upcard ?? "?"), scene.stock && face("?")];
  const stock = scene.upcard && make("div", "stock", make("div", "pile", pile), make("div", "name", `Stock: ${scene.stock + 1}`));
  $("felt").replaceChildren(...[...seats, middle, trump, stock].filter(Boolean));
}

function totals(scene) {
  if (!scene.totals.some(([, ...points]) => points.some(Boolean))) return "";
  const columns = ["Points", "Meld", "Tricks", "Score"].slice(0, scene.totals[0].length);
  return make("table", "totals", row("th", columns), scene.totals.map((cells) => row("td", cells)));
}

// Where the reader is stays in the address, so that it survives a reload.
const remembered = (name) => Number(new URLSearchParams(location.hash.slice(1)).get(name)) || 0;
const remember = (places) => history.replaceState(null, "", `#${new URLSearchParams(places)}`);
