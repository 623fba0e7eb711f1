const QUESTIONS = data("questions");
let round = QUESTIONS.map((_, n) => n), done = 0, missed = [];

const heading = (question) => [make("p", "when", question.scene.when), make("h2", "", question.question)];
const onward = (id, label, onclick) => Object.assign(button("main", onclick, label), { id });

function keepScore(asked) {
  $("progress").textContent = `Position ${asked} of ${round.length}` + (done ? ` · ${done - missed.length} of ${done} right` : "");
  remember({ round: round.join("."), done, missed: missed.join(".") });
}

function ask() {
  if (done >= round.length) return finish();
  const question = QUESTIONS[round[done]], byCard = new Map();
  for (const option of question.options) if (option.cards.length == 1) byCard.set(option.cards[0], option);
  drawTable(question, question.scene, { legal: question.scene.hands[question.viewer].filter((card) => byCard.has(card)) });
  $("felt").className = byCard.size ? "asking" : "";
  $("felt").querySelectorAll(".legal").forEach((card) => (card.onclick = () => answer(question, byCard.get(card.dataset.card))));
  const options = make("div", "options", question.options.map((option) => button("", () => answer(question, option), words(option.label))));
  const memory = question.memory.length ? make("details", "note", make("summary", "", "The hand so far"), paragraphs("", question.memory)) : "";
  $("turn").replaceChildren(...heading(question), options, ...paragraphs("", question.facts), totals(question.scene), memory);
  keepScore(done + 1);
  scrollTo(0, 0);
}

function answer(question, option) {
  if (!option.right) missed.push(round[done]);
  keepScore(++done);
  drawTable(question, question.scene, { chosen: option.cards, best: question.options.find((each) => each.best).cards });
  $("felt").className = "";
  const tip = option.tip ?? question.tip, label = make("b", "", option.right ? "Right: " : "Wrong: ", words(option.label));
  const verdict = make("div", option.right ? "verdict" : "verdict mistake", label, paragraphs("", option.text), tip && make("p", "tip", make("i", "", "Tip: "), words(tip)));
  $("turn").replaceChildren(...heading(question), verdict, onward("next", done < round.length ? "Next position ›" : "See how you did ›", ask));
  $("next").focus({ preventScroll: true });
  $("next").scrollIntoView({ block: "nearest" });
}

function finish() {
  const tips = [...new Set(missed.map((n) => QUESTIONS[n].tip).filter(Boolean))];
  const again = missed.length ? missed : QUESTIONS.map((_, n) => n);
  const restart = () => (([round, done, missed] = [again, 0, []]), ($("felt").hidden = false), ask());
  $("felt").hidden = true;
  $("turn").replaceChildren(
    make("h2", "", `${done - missed.length} of ${done} right`),
    ...(tips.length ? [make("p", "", "Tips to go over:"), make("ul", "", tips.map((tip) => make("li", "", words(tip))))] : [make("p", "")]),
    onward("again", missed.length ? "Try the missed ones again" : "Start again", restart),
  );
  keepScore(done);
  $("again").focus();
}

addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key], options = [...document.querySelectorAll(".options button")];
  if (!move || event.altKey || event.metaKey || !options.length) return;
  const from = options.indexOf(document.activeElement);
  options.at(from < 0 ? Math.min(move, 0) : (from + move) % options.length).focus();
});

const listed = (name) => (new URLSearchParams(location.hash.slice(1)).get(name)?.match(/\d+/g) ?? []).map(Number).filter((n) => QUESTIONS[n]);
if (listed("round").length) [round, done, missed] = [listed("round"), remembered("done"), listed("missed")];
ask();
