const HANDS = data("hands"), SUMMARY = data("summed");
let hand, step;

function ranking(decision) {
  const rows = decision.options.map(({ cells, bar, chosen }) => {
    const line = Object.assign(row("td", cells), { className: chosen ? "chosen" : "" });
    line.style.setProperty("--bar", bar);
    if (chosen) line.firstChild.append(make("small", "", " chosen"));
    return line;
  });
  return [make("table", "ranking", row("th", decision.columns), rows), make("p", "note", decision.key)];
}

function drawTurn(scene, decision) {
  const title = scene.said || (decision ? `What should ${hand.seats[scene.seat]} do?` : hand.outcome);
  const parts = [make("p", "when", scene.when), make("h2", "", words(title))];
  if (decision) {
    const tip = decision.tip && make("p", "", make("i", "", "Tip: "), words(decision.tip));
    const said = [make("b", "", decision.verdict), paragraphs("", [decision.text, decision.reason]), tip];
    parts.push(make("div", decision.verdict == "mistake" ? "verdict mistake" : "verdict", said));
  }
  parts.push(...paragraphs("news", [...scene.news, scene.result]), ...(decision ? ranking(decision) : []));
  $("turn").replaceChildren(...parts, totals(scene));
}

const stepOf = (place) => hand.scenes.findIndex((scene) => scene.place == place);
const nextChoice = () => hand.scenes.findIndex((scene, n) => n > step && hand.decisions[scene.place]);

function show(wanted) {
  step = Math.max(0, Math.min(wanted, hand.scenes.length - 1));
  const scene = (($("open").checked && hand.open) || hand.scenes)[step], decision = hand.decisions[scene.place];
  drawTable(hand, scene, { chosen: scene.raised, best: decision?.best });
  drawTurn(scene, decision);
  [...$("track").children].forEach((tick, n) => tick.classList.toggle("here", n == step));
  $("mistakes").querySelectorAll("button").forEach((each, n) => each.setAttribute("aria-current", hand.mistakes[n] == scene.place));
  $("first").disabled = $("back").disabled = step == 0;
  $("on").disabled = step == hand.scenes.length - 1;
  $("choice").disabled = nextChoice() < 0;
  remember({ hand: HANDS.indexOf(hand) + 1, step: step + 1 });
}

function mistake(number, place, label = "") {
  const { when, did, cost } = HANDS[number].decisions[place];
  const go = () => (begin(number), show(stepOf(place)), scrollTo(0, 0));
  return button("costly", go, make("span", "note", label + when), make("span", "", words(did)), make("b", "", words(`Cost ${cost}`)));
}

function begin(number) {
  hand = HANDS[number];
  $("hand").value = number;
  document.body.className = "";
  $("outcome").replaceChildren(...words(hand.outcome));
  $("cautions").replaceChildren(...paragraphs("", [`${hand.game}.`, ...hand.cautions]));
  $("peek").hidden = !hand.open;
  const isJudged = Object.values(hand.decisions).some(({ verdict }) => verdict != "now");
  const title = hand.mistakes.length ? "What cost most" : isJudged && "No mistake stands out from the noise.";
  $("mistakes").replaceChildren(make("p", "", title), ...hand.mistakes.map((place) => mistake(number, place)));
  $("track").replaceChildren(...hand.scenes.map((scene, n) => {
    const verdict = hand.decisions[scene.place]?.verdict;
    const tick = make("span", verdict == "mistake" ? verdict : verdict ? "judged" : "");
    return Object.assign(tick, { title: scene.when, onclick: () => show(n) });
  }));
  show(stepOf(hand.next ?? hand.mistakes[0]));
}

function sumUp() {
  hand = null;
  $("hand").value = -1;
  document.body.className = "summing";
  const tables = SUMMARY.tables.map(({ title, columns, rows, notes }) =>
    make("div", "", make("h2", "", words(title)), make("table", "", row("th", columns), rows.map((cells) => row("td", cells))), paragraphs("note", notes)));
  const habits = SUMMARY.habits.map(({ tip, cost, examples }) =>
    make("li", "", make("h3", "", words(tip)), make("p", "", words(cost)), make("div", "examples", examples.map((each) => mistake(each.hand, each.place, `Hand ${each.hand + 1} · `)))));
  const list = habits.length ? make("ol", "", habits) : make("p", "", SUMMARY.none);
  $("summary").replaceChildren(...tables, make("div", "habits", make("h2", "", "The tips that it cost most to break"), list));
  remember({});
}

if (SUMMARY) $("hand").append(new Option("Summary", -1));
$("hand").append(...HANDS.map((_, n) => new Option(`Hand ${n + 1} of ${HANDS.length}`, n)));
$("hand").hidden = HANDS.length == 1;
$("hand").onchange = () => ($("hand").value < 0 ? sumUp() : begin(Number($("hand").value)));
$("open").onchange = () => show(step);
$("first").onclick = () => show(0);
$("back").onclick = () => show(step - 1);
$("on").onclick = () => show(step + 1);
$("choice").onclick = () => show(nextChoice());
addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move && hand && !event.altKey && !event.metaKey) (event.preventDefault(), show(step + move));
});

const [number, place] = [remembered("hand"), remembered("step")];
if (HANDS[number - 1]) (begin(number - 1), show(place - 1));
else SUMMARY ? sumUp() : begin(0);
