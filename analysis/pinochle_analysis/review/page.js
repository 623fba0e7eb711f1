"use strict";
const HANDS = JSON.parse(document.getElementById("hands").textContent);
const SYMBOLS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const SPOTS = { 2: ["bottom", "top"], 3: ["bottom", "left", "right"], 4: ["bottom", "left", "top", "right"] };
const $ = (id) => document.getElementById(id);
let hand, step;

// Strings only ever become text nodes, so nothing in a record can be taken for markup.
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.flat().filter(Boolean));
  return element;
}

function words(text) {
  const parts = text.replace(/(^|[ (])-(?=\d)/g, "$1−").split(/((?:10|[AKQJ9])?[♥♦]| ±[\d.]+)/);
  return parts.map((part, n) => (n % 2 ? make(part[0] == " " ? "small" : "span", /[♥♦]/.test(part) ? "red" : "", part) : part));
}

const named = (card) => card[0].replace("T", "10") + SYMBOLS[card[1]];

function face(card, marks = "") {
  if (card == "?") return make("span", "card back");
  const corner = [named(card).slice(0, -1), SYMBOLS[card[1]]].map((text) => make("i", "", text));
  const element = make("span", `card ${"HD".includes(card[1]) ? "red" : ""} ${marks}`, corner);
  element.dataset.pip = SYMBOLS[card[1]];
  return element;
}

function fans(cards, isSideways, chosen, best) {
  const take = (list, card, mark) => (list.includes(card) && list.splice(list.indexOf(card), 1) ? mark : "");
  const rows = new Map();
  for (const card of cards) {
    const row = isSideways ? card[1] : "";
    const marks = `${take(chosen, card, "chosen")} ${take(best, card, "best")}`;
    rows.set(row, [...(rows.get(row) ?? []), make("span", "", face(card, marks))]);
  }
  return rows.size ? [...rows.values()].map((row) => make("div", "fan", row)) : make("div", "fan");
}

function drawTable(scene, decision) {
  const count = hand.seats.length, middle = Object.assign(make("div", ""), { id: "middle" });
  const seats = hand.seats.map((name, seat) => {
    const spot = SPOTS[count][(seat - hand.viewer + count) % count], acts = seat === scene.seat;
    const classes = spot + (acts ? " acting" : ""), before = scene.middle[seat];
    if (before) middle.append(make("div", classes, /^.[SHDC]$/.test(before) ? face(before) : make("span", "call", before)));
    const about = [hand.players[seat], seat == hand.dealer && !scene.trump && "dealer"].filter(Boolean).map((text) => ` · ${text}`);
    const cards = scene.hands[seat].split(" ").filter(Boolean);
    const marked = acts ? [[...scene.chosen], [...(decision?.best ?? [])]] : [[], []];
    const label = make("div", "name", name, make("small", "", about));
    return make("div", `seat ${classes}`, label, fans(cards, spot == "left" || spot == "right", ...marked));
  });
  const text = scene.upcard ? `Upcard ${named(scene.upcard)}` : scene.trump && `Trump ${SYMBOLS[scene.trump]}`;
  const trump = text ? [Object.assign(make("div", "", words(text)), { id: "trump" })] : [];
  $("felt").replaceChildren(...seats, middle, ...trump);
}

function ranking(decision) {
  const rows = decision.options.map(({ cells, bar, chosen }) => {
    const row = make("tr", chosen ? "chosen" : "", cells.map((cell) => make("td", "", words(cell))));
    row.style.setProperty("--bar", bar);
    if (chosen) row.firstChild.append(make("small", "", " chosen"));
    return row;
  });
  return make("table", "", make("tr", "", decision.columns.map((name) => make("th", "", name))), rows);
}

function drawTurn(scene, decision) {
  const title = scene.said || (decision ? `What should ${hand.seats[scene.seat]} do?` : hand.outcome);
  const parts = [make("p", "when", scene.when), make("h2", "", words(title))];
  parts.push(...[scene.news, scene.taken].filter(Boolean).map((text) => make("p", "note", words(text))));
  if (decision) {
    const tip = decision.tip && make("p", "", make("i", "", "Tip: "), words(decision.tip));
    const label = make("b", "", decision.verdict);
    parts.push(make("div", decision.verdict == "mistake" ? "verdict mistake" : "verdict", label, make("p", "", words(decision.text)), tip), ranking(decision));
  }
  $("turn").replaceChildren(...parts);
}

const stepOf = (place) => hand.scenes.findIndex((scene) => scene.place == place);
const nextChoice = () => hand.scenes.findIndex((scene, n) => n > step && hand.decisions[scene.place]);

function show(wanted) {
  step = Math.max(0, Math.min(wanted, hand.scenes.length - 1));
  const scene = (($("open").checked && hand.open) || hand.scenes)[step], decision = hand.decisions[scene.place];
  drawTable(scene, decision);
  drawTurn(scene, decision);
  [...$("track").children].forEach((tick, n) => tick.classList.toggle("here", n == step));
  $("mistakes").querySelectorAll("button").forEach((button, n) => button.setAttribute("aria-current", hand.mistakes[n] == scene.place));
  $("first").disabled = $("back").disabled = step == 0;
  $("on").disabled = step == hand.scenes.length - 1;
  $("choice").disabled = nextChoice() < 0;
}

function begin(number) {
  hand = HANDS[number];
  $("outcome").replaceChildren(...words(hand.outcome));
  $("game").textContent = hand.game;
  $("cautions").replaceChildren(...hand.cautions.map((text) => make("p", "", text)));
  $("peek").hidden = !hand.open;
  const buttons = hand.mistakes.map((place) => {
    const { where, did, cost } = hand.decisions[place];
    const button = make("button", "", make("span", "note", where), make("span", "", words(did)), make("b", "", `Cost ${cost}`));
    return Object.assign(button, { onclick: () => (show(stepOf(place)), $("felt").scrollIntoView({ block: "nearest" })) });
  });
  const isJudged = Object.values(hand.decisions).some(({ verdict }) => verdict != "now");
  const title = buttons.length ? "What cost most" : isJudged && "No mistake stands out from the noise.";
  $("mistakes").replaceChildren(make("p", "", title), ...buttons);
  $("track").replaceChildren(...hand.scenes.map((scene, n) => {
    const verdict = hand.decisions[scene.place]?.verdict;
    const tick = make("span", verdict == "mistake" ? verdict : verdict ? "judged" : "");
    return Object.assign(tick, { title: scene.when, onclick: () => show(n) });
  }));
  show(stepOf(hand.next ?? hand.mistakes[0]));
}

$("hand").append(...HANDS.map((_, n) => new Option(`Hand ${n + 1} of ${HANDS.length}`)));
$("hand").hidden = HANDS.length == 1;
$("hand").onchange = () => (begin($("hand").selectedIndex), $("hand").blur());
$("open").onchange = () => show(step);
$("first").onclick = () => show(0);
$("back").onclick = () => show(step - 1);
$("on").onclick = () => show(step + 1);
$("choice").onclick = () => show(nextChoice());
addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move && !event.altKey && !event.metaKey && event.target != $("hand")) show(step + move);
});
begin(0);
